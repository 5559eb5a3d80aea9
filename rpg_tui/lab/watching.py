"""Learning that is watched: a blank AI learns from the method's own file, one episode after another."""

from rpg_tui.exact.graph import graph_of
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import Rules
from rpg_tui.lab.run import Run
from rpg_tui.lab.worker import Worker
from rpg_tui.learning.settings import Settings

MOST_STATES = 5_000


def watched_settings(rules: Rules, method: str, seed: int) -> Settings:
    states = graph_of(rules).states
    if states > MOST_STATES:
        raise InputError(
            f"These rules have {states:,} states, too many to learn one game at a time while you watch "
            f"(the limit is {MOST_STATES:,}). Use --agent q for an AI that is trained on them."
        )
    return Settings(method, textbook=True, episodes=100_000, seed=seed % 2**64)


def background_learner(rules: Rules, method: str, seed: int) -> Worker:
    """A blank AI that learns while the player plays. It starts paused."""
    run = Run(rules, watched_settings(rules, method, seed), points=60)
    return Worker([run], seconds_per_point=0.5)

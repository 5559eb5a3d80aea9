"""The lab's ready experiments."""

from collections.abc import Callable
from typing import NamedTuple

from rpg_tui.agents.graph import graph_of
from rpg_tui.agents.settings import Settings
from rpg_tui.game.rules import Rules

SEEDS = 7


class Experiment(NamedTuple):
    question: str
    arms: Callable[[Rules], tuple[Settings, Settings]]


def _textbook(method: str = "q", decay: float = Settings.decay, initial_q: float = 0) -> Settings:
    return Settings(method, textbook=True, decay=decay, initial_q=initial_q)


def optimistic_value(rules: Rules) -> float:
    """A value above what a game is likely to pay: 120 under the classic rules."""
    if rules.target is not None:
        return 100.0
    return float(min(graph_of(rules).payoffs.max(), 10**12))


EXPERIMENTS = (
    Experiment("Q-learning or Monte Carlo?", lambda rules: (_textbook("q"), _textbook("mc"))),
    Experiment("Does a fast decay stall learning?", lambda rules: (_textbook(), _textbook(decay=0.99))),
    Experiment(
        "Do optimistic values cure the stall?",
        lambda rules: (_textbook(decay=0.99), _textbook(decay=0.99, initial_q=optimistic_value(rules))),
    ),
)

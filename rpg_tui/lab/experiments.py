"""The lab's ready experiments."""

from collections.abc import Callable
from typing import NamedTuple

from rpg_tui.exact.graph import graph_of
from rpg_tui.game.rules import Rules
from rpg_tui.learning.settings import Settings

SEEDS = 7


class Experiment(NamedTuple):
    name: str
    question: str
    what_to_watch: str
    arms: Callable[[Rules], tuple[Settings, Settings]]


def _textbook(method: str = "q", decay: float = Settings.decay, initial_q: float = 0) -> Settings:
    return Settings(method, textbook=True, decay=decay, initial_q=initial_q)


def optimistic_value(rules: Rules) -> float:
    """The most that a game can pay."""
    if rules.target is not None:
        return 100.0
    return float(graph_of(rules).payoffs.max())


EXPERIMENTS = (
    Experiment(
        "Q or Monte Carlo",
        "Q-learning or Monte Carlo?",
        "Monte Carlo carries the reward to round 1 at once, but noisily. Q-learning's is steady, but moves "
        "back one round per visit.",
        lambda rules: (_textbook("q"), _textbook("mc")),
    ),
    Experiment(
        "Fast decay",
        "Does a fast decay stall learning?",
        "Run 2 stops exploring after a few hundred episodes. From then on it repeats the first line of play "
        "that paid anything.",
        lambda rules: (_textbook(), _textbook(decay=0.99)),
    ),
    Experiment(
        "Optimism",
        "Do optimistic values cure the stall?",
        "Both stop exploring early, but to run 2 an untried move looks better than any tried one, so it goes "
        "on trying them.",
        lambda rules: (_textbook(decay=0.99), _textbook(decay=0.99, initial_q=optimistic_value(rules))),
    ),
)

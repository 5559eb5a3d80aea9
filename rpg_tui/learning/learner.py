"""What every learning method builds on. A method adds `episode`, and that is all it must do."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from inspect import cleandoc
from math import isfinite
from random import Random
from typing import ClassVar

from rpg_tui.game.rules import ACTIONS, TIE_TOLERANCE, Action, Rules, State
from rpg_tui.learning.settings import ONE_OVER_N, Settings
from rpg_tui.learning.simulator import Simulator

Table = dict[State, list[float]]


class Learner:
    title: ClassVar[str] = ""  # the name to show; without one, the class's own

    def __init__(self, rules: Rules, settings: Settings) -> None:
        self.alpha = (
            1.0 if isinstance(settings.alpha, str) else settings.alpha
        )  # with 1/n: the latest step size
        self.gamma = settings.gamma
        self.epsilon = settings.epsilon
        self.rng = Random(settings.seed)
        self._initial_q = settings.initial_q
        self._updates: Counter[tuple[int, State, Action]] | None = (
            Counter() if settings.alpha == ONE_OVER_N else None
        )
        self.q = self.new_table()
        self.visits: dict[State, list[int]] = defaultdict(lambda: [0, 0, 0])  # how often each move was made
        self.game = Simulator(rules, self.rng, self.visits)
        self.setup()

    def setup(self) -> None:
        """Called once, for a method's own tables."""

    def episode(self) -> None:
        """Plays one game and learns from it."""
        raise NotImplementedError("a Learner needs an episode() method")

    def new_table(self) -> Table:
        """Three values for any state, all at the initial value."""
        row = [self._initial_q] * len(ACTIONS)
        return defaultdict(row.copy)

    def values(self, state: State) -> Sequence[float]:
        """What `choose` and the saved agent go by."""
        return self.q[state]

    def choose(self, state: State) -> Action:
        """ε-greedy: any action with chance ε, otherwise one of the best."""
        if self.rng.random() < self.epsilon:
            return ACTIONS[int(self.rng.random() * 3)]
        return self.greedy(self.values(state))

    def greedy(self, values: Sequence[float]) -> Action:
        """The action with the highest value. Ties are broken at random."""
        adventure, investment, save = values
        _, runner_up, top = sorted(values)
        tied = top - TIE_TOLERANCE * abs(top)
        if runner_up < tied:
            return ACTIONS[(adventure, investment, save).index(top)]
        return self.rng.choice(best_actions(values))

    def update(self, state: State, action: Action, target: float, table: Table | None = None) -> None:
        """Moves one value towards a target, by α."""
        if not isfinite(target):
            raise ValueError(
                f"the target for {action} in {state} is {target}: NaN and infinity cannot be learned"
            )
        if action not in ACTIONS:
            raise ValueError(f"{action!r} is not an action: use 0 (adventure), 1 (investment) or 2 (save)")
        if table is None:
            table = self.q
        if self._updates is not None:
            self._updates[id(table), state, action] += 1
            self.alpha = 1 / self._updates[id(table), state, action]
        values = table[state]
        values[action] += self.alpha * (target - values[action])


def best_actions(values: Sequence[float]) -> list[Action]:
    """Those that tie for the highest value."""
    if not isfinite(sum(values)):
        raise ValueError(f"NaN or infinity among the values {values}")
    top = max(values)
    return [action for action in ACTIONS if values[action] >= top - TIE_TOLERANCE * abs(top)]


def title_of(method: type[Learner]) -> str:
    return vars(method).get("title") or method.__name__


def formula_and_idea(method: type[Learner]) -> tuple[str, str]:
    """The first paragraph of a method's docstring, and the rest."""
    formula, _, idea = cleandoc(method.__doc__ or "").partition("\n\n")
    return " ".join(formula.split()), " ".join(idea.split())

"""What every learning method builds on. A method adds `episode`, and that is all it must do."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from inspect import cleandoc
from math import floor, isfinite, isnan
from random import Random
from typing import ClassVar

from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, ADVENTURE, INVESTMENT, SAVE, TIE_TOLERANCE, Action, Rules, State
from rpg_tui.learning.settings import ONE_OVER_N, Settings
from rpg_tui.learning.simulator import Simulator, not_an_action

Table = dict[State, list[float]]


class Learner:
    """A class attribute that holds a number, such as `lam = 0.8`, is a parameter that can be set."""

    title: ClassVar[str] = ""  # the name to show; without one, the class's own
    has_values: ClassVar[bool] = True  # False if `values` are only preferences, and not gold

    def __init__(self, rules: Rules, settings: Settings) -> None:
        self._update_counts: Counter[tuple[int, State, Action]] = Counter()  # the n of α = 1/n
        self._is_averaging = settings.alpha == ONE_OVER_N
        if settings.alpha != ONE_OVER_N:
            self.alpha = settings.alpha
        self.gamma = settings.gamma
        self.epsilon = settings.epsilon
        self.rng = Random(settings.seed)
        for name, number in settings.parameters.items():
            setattr(self, name, number)
        self._initial_q = settings.initial_q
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
            return self._explore(state)
        return self.greedy(self.values(state))

    def _explore(self, state: State) -> Action:
        """Any action, each as likely as the others."""
        return ACTIONS[floor(self.rng.random() * 3)]

    def greedy(self, values: Sequence[float]) -> Action:
        """The action with the highest value. Ties are broken at random."""
        # One value nearly always leads. Finding it like this makes training much faster.
        adventure = values[ADVENTURE]
        investment = values[INVESTMENT]
        save = values[SAVE]
        lead = TIE_TOLERANCE * (abs(adventure) + abs(investment) + abs(save))  # more than rounding can give
        if adventure > investment + lead and adventure > save + lead:
            return ADVENTURE
        if investment > adventure + lead and investment > save + lead:
            return INVESTMENT
        if save > adventure + lead and save > investment + lead:
            return SAVE
        best = best_actions([adventure, investment, save])
        return self.rng.choice(best) if len(best) > 1 else best[0]

    def update(self, state: State, action: Action, target: float, table: Table | None = None) -> None:
        """Moves one value towards a target, by α."""
        if not isfinite(target):
            raise ValueError(f"the target for {action} in {state} is {target}, which cannot be learned")
        if action not in ACTIONS:
            raise not_an_action(action)
        if table is None:
            table = self.q
        if self._is_averaging:
            self._update_counts[id(table), state, action] += 1
            self.alpha = 1 / self._update_counts[id(table), state, action]
        values = table[state]
        values[action] += self.alpha * (target - values[action])

    @cached_property
    def alpha(self) -> float:
        """Reached only with α = 1/n, until `update` sets the step size."""
        raise InputError(
            "with α = 1/n, self.alpha is no one number: n counts the calls of self.update() for each value. "
            "Call self.update(), or give α as a number."
        )


def best_actions(values: Sequence[float]) -> list[Action]:
    """Those that tie for the highest value, which may be infinite, as UCB's is for an untried move."""
    if any(map(isnan, values)):
        raise ValueError(f"NaN among the values {values}")
    top = max(values)
    tied = top - TIE_TOLERANCE * abs(top) if isfinite(top) else top
    return [action for action in ACTIONS if values[action] >= tied]


def title_of(method: type[Learner]) -> str:
    return vars(method).get("title") or method.__name__


def formula_and_idea(method: type[Learner]) -> tuple[str, str]:
    """The first paragraph of a method's docstring, and the rest."""
    formula, _, idea = cleandoc(method.__doc__ or "").partition("\n\n")
    return " ".join(formula.split()), " ".join(idea.split())

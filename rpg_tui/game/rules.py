"""What the game is: its numbers, and what each action does.

As a Markov decision process: a `State` holds all that matters, `Rules.outcomes` lists the equally likely
next states of an action, and the only reward is `Rules.payoff`, at the end.
"""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from rpg_tui.game.errors import MAX_NUMBER, InputError, whole_number
from rpg_tui.game.terms import Terms, checked_terms

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Whole = TypeVar("Whole", int, "NDArray[np.int64]")
Changes = tuple[tuple[str, Any], ...]

MAX_ROUNDS = 1_000
MAX_GOLD = MAX_NUMBER
MAX_WOUNDS = 8_000_000
NO_ROLL = 0
# Values this close are tied. It is relative: wider than float rounding, yet narrower than one coin.
TIE_TOLERANCE = 1e-13


class Action(IntEnum):
    ADVENTURE = 0
    INVESTMENT = 1
    SAVE = 2

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


ACTIONS = ADVENTURE, INVESTMENT, SAVE = Action.ADVENTURE, Action.INVESTMENT, Action.SAVE


class State(NamedTuple):
    round: int  # from 1; one past the last round once the game is played out
    health: int
    gold: int


@dataclass(frozen=True)
class Rules:
    """The defaults are the classic rules. `road` holds what differs by round: {3: {"save_cost": -2}}."""

    health: int = 12
    rounds: int = 5
    gold: int = 0
    target: int | None = None
    min_damage: int = 1
    max_damage: int = 5
    gold_per_damage: int = 10
    investment_cost: int = 3
    multiplier: Decimal | float = Decimal("1.5")
    save_cost: int = 1
    road: Mapping[int, Mapping[str, Any]] | tuple[tuple[int, Changes], ...] = ()

    def effect(
        self, terms: Terms, health: Whole, gold: Whole, action: Action, roll: int
    ) -> tuple[Whole, Whole]:
        """Health and gold after an action, for one player or for arrays of them.

        Nothing else says what an action does: the game, the solver and the learners all ask it.
        """
        if action == ADVENTURE:
            return health - roll, gold + terms.gold_per_damage * roll
        if action == INVESTMENT:
            numerator, denominator = terms.multiplier.as_integer_ratio()  # so that gold stays exact
            return health - terms.investment_cost, gold * numerator // denominator
        health = health - terms.save_cost
        if terms.save_cost < 0:  # healing stops at the starting health
            excess = health - self.health
            return health - excess * (excess > 0), gold  # unlike `min`, this works on arrays too
        return health, gold

    def after(self, state: State, action: Action, roll: int) -> State:
        """The dead have no health and no gold."""
        health, gold = self.effect(self.terms(state.round), state.health, state.gold, action, roll)
        if health <= 0:
            return State(state.round + 1, 0, 0)
        return State(state.round + 1, health, gold)

    def rolls(self, round_: int, action: Action) -> range:
        """Each is as likely as the others. Only an adventure throws the die."""
        return self.terms(round_).die if action == ADVENTURE else range(NO_ROLL, NO_ROLL + 1)

    def outcomes(self, state: State, action: Action) -> list[State]:
        return [self.after(state, action, roll) for roll in self.rolls(state.round, action)]

    def payoff(self, gold: Whole) -> Whole:
        """What ending with this gold is worth: the gold, or 100 percent for reaching the target."""
        if self.target is None:
            return gold
        return (gold >= self.target) * 100

    def is_over(self, state: State) -> bool:
        return state.health == 0 or state.round > self.rounds

    @property
    def start(self) -> State:
        return State(1, self.health, self.gold)

    def terms(self, round_: int) -> Terms:
        return self._terms_on_road.get(round_) or self.usual_terms

    @cached_property
    def usual_terms(self) -> Terms:
        return checked_terms({term: getattr(self, term) for term in Terms._fields if term != "place"})

    def changes(self, round_: int) -> Changes:
        """The terms in which a round differs from the usual ones."""
        compared = zip(Terms._fields, self.terms(round_), self.usual_terms, strict=True)
        return tuple((term, value) for term, value, usual in compared if value != usual)

    # That is the whole game. The rest checks the numbers, and lets rules serve as keys.

    def __post_init__(self) -> None:
        """Refuses bad values, and stores the rest in one form, so that equal games are equal rules."""
        self._store(
            health=whole_number("health", self.health, 1),
            rounds=whole_number("rounds", self.rounds, 1, MAX_ROUNDS),
            gold=whole_number("gold", self.gold, 0),
            target=None if self.target is None else whole_number("target", self.target, 1),
            **{term: value for term, value in self.usual_terms._asdict().items() if term != "place"},
        )
        self._store(road=tuple((n, self.changes(n)) for n in sorted(self._terms_on_road) if self.changes(n)))
        every = (self.usual_terms, *self._terms_on_road.values())
        dearest = max(max(terms.max_damage, terms.investment_cost, terms.save_cost) for terms in every)
        if min(self.health, self.rounds * dearest) > MAX_WOUNDS:
            raise InputError(f"One game could take more than the limit of {MAX_WOUNDS:,} health.")

    @cached_property
    def _terms_on_road(self) -> dict[int, Terms]:
        found = {}
        for round_, changes in dict(self.road).items():
            if round_ not in range(1, self.rounds + 1):
                raise InputError(f"round.{round_} does not exist: rounds run from 1 to {self.rounds}.")
            found[int(round_)] = checked_terms(self.usual_terms._asdict() | dict(changes), f"round.{round_}.")
        return found

    def with_target(self, target: int) -> "Rules":
        """Quicker than `replace`, which would check every term again."""
        rules = copy(self)
        rules._store(target=whole_number("target", target, 1))
        return rules

    def _store(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Rules key many caches.

        Names are left out because their hash differs between processes, and the target for `with_target`.
        """
        numbers = [self.terms(round_)[:-1] for round_ in (0, *dict(self.road))]  # round 0 has the usual terms
        return hash((self.start, self.rounds, *numbers))


CLASSIC = Rules()

"""What the game is: its numbers, and what each action does."""

from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from numbers import Integral, Real
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from rpg_tui.game.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Whole = TypeVar("Whole", int, "NDArray[np.int64]")

MAX_ROUNDS = 1_000
MAX_FACES = 100
MAX_GOLD = 10**12
MAX_WOUNDS = 8_000_000
MAX_DECIMALS = 100

# The keys of a rules file, which is also how errors name the fields of Rules.
FIELD_OF_KEY = {
    "health": "health",
    "rounds": "rounds",
    "gold": "gold",
    "target": "target",
    "adventure.min_damage": "min_damage",
    "adventure.max_damage": "max_damage",
    "adventure.gold_per_damage": "gold_per_damage",
    "investment.cost": "investment_cost",
    "investment.multiplier": "multiplier",
    "save.cost": "save_cost",
}


class Action(IntEnum):
    ADVENTURE = 0
    INVESTMENT = 1
    SAVE = 2

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


ACTIONS = tuple(Action)


class State(NamedTuple):
    round: int  # from 1; one past the last round once the game is played out
    health: int
    gold: int


@dataclass(frozen=True)
class Rules:
    """The defaults are the classic rules."""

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

    def __post_init__(self) -> None:
        for key, field in FIELD_OF_KEY.items():
            value = getattr(self, field)
            if field != "multiplier" and (field, value) != ("target", None):
                lowest = 1 if field in ("health", "rounds", "target") else 0
                highest = MAX_ROUNDS if field == "rounds" else MAX_GOLD
                object.__setattr__(self, field, whole_number(key, value, lowest, highest))
        object.__setattr__(self, "multiplier", _exact_multiplier(self.multiplier))
        if self.min_damage > self.max_damage:
            raise InputError(
                f"adventure.min_damage ({self.min_damage}) is above adventure.max_damage ({self.max_damage})."
            )
        if len(self.die) > MAX_FACES:
            raise InputError(
                f"adventure.min_damage to max_damage makes a die of {len(self.die):,} faces; "
                f"the limit is {MAX_FACES}."
            )
        dearest = max(self.max_damage, self.investment_cost, self.save_cost)
        if min(self.health, self.rounds * dearest) > MAX_WOUNDS:
            raise InputError(f"One game could take more than the limit of {MAX_WOUNDS:,} health.")

    @property
    def start(self) -> State:
        return State(1, self.health, self.gold)

    @property
    def die(self) -> range:
        return range(self.min_damage, self.max_damage + 1)

    @cached_property
    def growth(self) -> tuple[int, int]:
        """The multiplier as numerator and denominator, so that gold stays exact."""
        return self.multiplier.as_integer_ratio()

    def apply(self, health: Whole, gold: Whole, action: Action, roll: int) -> tuple[Whole, Whole]:
        """Health and gold after an action, for one player or for arrays of them. The dead have 0 and 0."""
        if action == Action.ADVENTURE:
            health, gold = health - roll, gold + self.gold_per_damage * roll
        elif action == Action.INVESTMENT:
            health, gold = health - self.investment_cost, gold * self.growth[0] // self.growth[1]
        else:
            health = health - self.save_cost
        alive = health > 0
        return health * alive, gold * alive

    def payoff(self, gold: Whole) -> Whole:
        """What ending with this gold is worth: the gold, or 100 percent for reaching the target."""
        if self.target is None:
            return gold
        return (gold >= self.target) * 100

    def after(self, state: State, action: Action, roll: int) -> State:
        return State(state.round + 1, *self.apply(state.health, state.gold, action, roll))

    def outcomes(self, state: State, action: Action) -> list[State]:
        """Everything that the action can lead to, each as likely as the others."""
        rolls = self.die if action == Action.ADVENTURE else self.die[:1]
        return [self.after(state, action, roll) for roll in rolls]

    def death_chance(self, state: State, action: Action) -> float:
        outcomes = self.outcomes(state, action)
        return sum(outcome.health == 0 for outcome in outcomes) / len(outcomes)

    def mean_gold(self, state: State, action: Action) -> float:
        outcomes = self.outcomes(state, action)
        return sum(outcome.gold for outcome in outcomes) / len(outcomes)

    def is_over(self, state: State) -> bool:
        return state.health == 0 or state.round > self.rounds


def whole_number(name: str, value: object, lowest: int, highest: int = MAX_GOLD) -> int:
    """The value as a plain int, which numpy's integers are not."""
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise InputError(f"{name} must be a whole number, not {_shown(value)}.")
    if int(value) < lowest:
        raise InputError(f"{name} must be at least {lowest}, not {value}.")
    if int(value) > highest:
        raise InputError(f"{name} is past the limit of {highest:,}.")
    return int(value)


def decimal_number(name: str, value: object) -> Decimal:
    """The value as it is written: the float 1.15 means the decimal 1.15."""
    if not isinstance(value, Real | Decimal) or isinstance(value, bool | Fraction):
        raise InputError(f"{name} must be a decimal number, not {_shown(value)}.")
    return Decimal(str(value))


def _exact_multiplier(value: object) -> Decimal:
    exact = decimal_number("investment.multiplier", value)
    if not exact.is_finite() or not 0 < exact <= MAX_GOLD:
        raise InputError(f"investment.multiplier must be above 0 and at most {MAX_GOLD:,}, not {value}.")
    if -int(exact.as_tuple().exponent) > MAX_DECIMALS:
        raise InputError(f"investment.multiplier is past the limit of {MAX_DECIMALS} decimal places.")
    return exact


def _shown(value: object) -> str:
    return f"the text {value!r}" if isinstance(value, str) else str(value)


CLASSIC = Rules()

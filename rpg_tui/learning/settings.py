"""How an agent is trained."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from math import ulp
from numbers import Integral
from pathlib import Path
from typing import Literal

from rpg_tui.game.errors import MAX_NUMBER, InputError, decimal_number, whole_number

ONE_OVER_N: Literal["1/n"] = "1/n"
HAS_DEFAULT_TRAINING = ("q", "mc")
KNOWN_RULES = ("q", "mc", "sarsa", "expected-sarsa")  # those that a learner can be checked against
TEXTBOOK_EPISODES = 30_000
JUST_ABOVE_0 = ulp(0)
# The settings that only textbook training has: the symbol and the meaning of each.
TEXTBOOK_ONLY = {
    "alpha": ("α", "How far a value moves towards each target; 1/n makes it their mean"),
    "gamma": ("γ", "The discount on later reward"),
    "epsilon": ("ε", "The chance of a random move, at first"),
    "decay": ("decay", "The factor on ε after each episode"),
    "initial_q": ("initial Q", "What an untried move is taken to be worth"),
}


@dataclass(frozen=True)
class Settings:
    method: str | Path | type = "q"  # a built-in method's name, a Python file, or a Learner class
    textbook: bool = False
    episodes: int | None = None  # None lets the training choose
    seed: int = 0
    from_start: bool = False  # textbook episodes always start in round 1
    alpha: float | Literal["1/n"] = 0.1
    gamma: float = 1.0
    epsilon: float = 1.0
    decay: float = 0.9999
    initial_q: float = 0.0
    parameters: Mapping[str, float] = field(default_factory=dict, hash=False)  # a learner's own, by name

    def __post_init__(self) -> None:
        """Refuses bad values, and stores the rest as plain Python values, which an agent file can hold."""
        store = partial(object.__setattr__, self)
        if isinstance(self.method, Path):
            store("method", str(self.method))
        if self.method not in HAS_DEFAULT_TRAINING:
            store("textbook", True)
        if self.episodes is not None:
            store("episodes", whole_number("episodes", self.episodes, 0))
        store("seed", whole_number("seed", self.seed, 0, 2**64))
        store("parameters", {name: _parameter(name, value) for name, value in self.parameters.items()})
        if self.alpha != ONE_OVER_N:
            self._store_number("alpha", JUST_ABOVE_0, 1, "above 0 and at most 1, or 1/n")
        self._store_number("decay", JUST_ABOVE_0, 1, "above 0 and at most 1")
        self._store_number("gamma", 0, 1, "from 0 to 1")
        self._store_number("epsilon", 0, 1, "from 0 to 1")
        self._store_number("initial_q", -MAX_NUMBER, MAX_NUMBER, "from -10^12 to 10^12")
        if not self.textbook and (names := [*self.changes, *self.parameters]):
            raise InputError(f"{names[0]} is a setting of textbook training only.")

    @property
    def changes(self) -> dict[str, str]:
        """The textbook settings that differ from their defaults, as text."""
        values = {name: getattr(self, name) for name in TEXTBOOK_ONLY}
        return {name: as_text(value) for name, value in values.items() if value != getattr(Settings, name)}

    @property
    def assignments(self) -> list[str]:
        """The parameters, as `--set` takes them."""
        return [f"{name}={as_text(number)}" for name, number in self.parameters.items()]

    def _store_number(self, name: str, lowest: float, highest: float, allowed: str) -> None:
        number = float(decimal_number(name, getattr(self, name)))
        if not lowest <= number <= highest:  # NaN fails this too
            raise InputError(f"{name} must be {allowed}, not {number:g}.")
        object.__setattr__(self, name, number)


def as_text(setting: float | str) -> str:
    return setting if isinstance(setting, str) else f"{setting:.10g}"


def _parameter(name: str, value: object) -> float:
    """A whole number stays whole, since a learner may count with it."""
    number = decimal_number(name, value)
    if name in TEXTBOOK_ONLY:
        raise InputError(f"{name} is a setting of its own, not one of a learner's parameters.")
    if not number.is_finite():
        raise InputError(f"{name} must be a finite number, not {value}.")
    return int(number) if isinstance(value, Integral) else float(number)

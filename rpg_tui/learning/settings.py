"""How an agent is trained."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rpg_tui.game.errors import MAX_NUMBER, InputError, decimal_number, whole_number

ONE_OVER_N: Literal["1/n"] = "1/n"
HAS_DEFAULT_TRAINING = ("q", "mc")
TEXTBOOK_EPISODES = 30_000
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

    def __post_init__(self) -> None:
        if isinstance(self.method, Path):
            object.__setattr__(self, "method", str(self.method))
        if self.method not in HAS_DEFAULT_TRAINING:
            object.__setattr__(self, "textbook", True)
        if self.episodes is not None:
            object.__setattr__(self, "episodes", whole_number("episodes", self.episodes, 0))
        object.__setattr__(self, "seed", whole_number("seed", self.seed, 0, 2**64))
        for name in TEXTBOOK_ONLY:
            if (name, getattr(self, name)) != ("alpha", ONE_OVER_N):
                object.__setattr__(self, name, float(decimal_number(name, getattr(self, name))))
        # Each test is written so that NaN fails it.
        self._require(
            "alpha", isinstance(self.alpha, str) or 0 < self.alpha <= 1, "above 0 and at most 1, or 1/n"
        )
        self._require("decay", 0 < self.decay <= 1, "above 0 and at most 1")
        for name in ("gamma", "epsilon"):
            self._require(name, 0 <= getattr(self, name) <= 1, "from 0 to 1")
        self._require("initial_q", abs(self.initial_q) <= MAX_NUMBER, "from -10^12 to 10^12")
        if not self.textbook and self.changes:
            raise InputError(f"{next(iter(self.changes))} is a setting of textbook training only.")

    @property
    def changes(self) -> dict[str, str]:
        """The textbook settings that differ from their defaults, as text."""
        values = {name: getattr(self, name) for name in TEXTBOOK_ONLY}
        return {name: as_text(value) for name, value in values.items() if value != getattr(Settings, name)}

    def _require(self, name: str, holds: bool, allowed: str) -> None:
        if not holds:
            raise InputError(f"{name} must be {allowed}, not {getattr(self, name):g}.")


def as_text(setting: float | str) -> str:
    return setting if isinstance(setting, str) else f"{setting:.10g}"

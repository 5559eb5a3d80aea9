"""How an agent is trained."""

from dataclasses import dataclass

from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import MAX_GOLD, decimal_number, whole_number

METHODS = {"q": "Q-learning", "mc": "Monte Carlo"}
TEXTBOOK_ONLY = ("alpha", "gamma", "epsilon", "decay", "initial_q")
TEXTBOOK_EPISODES = 30_000


@dataclass(frozen=True)
class Settings:
    method: str = "q"
    textbook: bool = False
    episodes: int | None = None  # None lets the training choose
    seed: int = 0
    from_start: bool = False  # textbook episodes always start in round 1
    alpha: float = 0.1
    gamma: float = 1.0
    epsilon: float = 1.0
    decay: float = 0.9999
    initial_q: float = 0.0

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"method must be q or mc, not {self.method!r}.")
        if self.episodes is not None:
            object.__setattr__(self, "episodes", whole_number("episodes", self.episodes, 0))
        object.__setattr__(self, "seed", whole_number("seed", self.seed, 0, 2**64))
        for name in TEXTBOOK_ONLY:
            object.__setattr__(self, name, float(decimal_number(name, getattr(self, name))))
        # Each test is written so that NaN fails it.
        for name in ("alpha", "decay"):
            self._require(name, 0 < getattr(self, name) <= 1, "above 0 and at most 1")
        for name in ("gamma", "epsilon"):
            self._require(name, 0 <= getattr(self, name) <= 1, "from 0 to 1")
        self._require("initial_q", abs(self.initial_q) <= MAX_GOLD, "from -10^12 to 10^12")
        for name in TEXTBOOK_ONLY:
            if not self.textbook and getattr(self, name) != getattr(Settings, name):
                raise InputError(f"{name} is a setting of textbook training only.")

    def _require(self, name: str, holds: bool, allowed: str) -> None:
        if not holds:
            raise InputError(f"{name} must be {allowed}, not {getattr(self, name):g}.")

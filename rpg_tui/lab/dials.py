"""The lab's settings, each a short list of values to step through."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.experiments import optimistic_value
from rpg_tui.learning.catalog import METHODS, method_title
from rpg_tui.learning.settings import HAS_DEFAULT_TRAINING, ONE_OVER_N, TEXTBOOK_ONLY, Settings, as_text

Value = TypeVar("Value")

EPISODES = (None, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 10**6, 10**7, 10**8)


class Dial(NamedTuple):
    label: str
    meaning: str
    values: Iterable[Any]
    reading: Callable[[Any], str] = as_text


class Dials:
    selected = "method"

    def __init__(self, rules: Rules, first: Settings) -> None:
        self._first = first
        self._all = _dials(rules, first)
        self.chosen: dict[str, Any] = vars(first) | {"runs": 1}

    @property
    def shown(self) -> dict[str, Dial]:
        """The dials that the chosen method and kind of training have."""
        if self.chosen["method"] not in HAS_DEFAULT_TRAINING:
            hidden = {"from_start", "textbook"}
        elif self.chosen["textbook"]:
            hidden = {"from_start"}
        else:
            hidden = set(TEXTBOOK_ONLY)
        return {field: dial for field, dial in self._all.items() if field not in hidden}

    @property
    def settings(self) -> Settings:
        """Parameters belong to the learner that the lab was opened with."""
        values = {field: self.chosen[field] for field in self.shown if field != "runs"}
        has_them = values["method"] == self._first.method
        return replace(self._first if has_them else Settings(), **values)

    def select(self, by: int) -> None:
        self.selected = _step(self.shown, self.selected, by)

    def turn(self, by: int) -> None:
        field = self.selected
        self.chosen[field] = _step(self._all[field].values, self.chosen[field], by)


def _step(values: Iterable[Value], value: Value, by: int) -> Value:
    """After the last comes the first."""
    ring = list(values)
    return ring[(ring.index(value) + by) % len(ring)]


def _dials(rules: Rules, first: Settings) -> dict[str, Dial]:
    """By the field of `Settings` that each sets."""
    initial_values = [round(optimistic_value(rules) * quarters / 4) for quarters in range(5)]
    return {
        "method": Dial("method", "The update rule", dict.fromkeys([*METHODS, first.method]), method_title),
        "textbook": Dial(
            "training",
            "Textbook: game by game. Default: backward passes over every state",
            (True, False),
            lambda textbook: "textbook" if textbook else "default",
        ),
        "from_start": Dial(
            "starts",
            "Where an episode begins",
            (False, True),
            lambda from_start: "round 1" if from_start else "anywhere",
        ),
        "alpha": Dial(*TEXTBOOK_ONLY["alpha"], (ONE_OVER_N, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1)),
        "gamma": Dial(*TEXTBOOK_ONLY["gamma"], (0, 0.5, 0.8, 0.9, 0.95, 0.99, 1)),
        "epsilon": Dial(*TEXTBOOK_ONLY["epsilon"], (0, 0.05, 0.1, 0.2, 0.3, 0.5, 1)),
        "decay": Dial(*TEXTBOOK_ONLY["decay"], (0.9, 0.99, 0.995, 0.999, 0.9995, 0.9999, 0.99999, 1)),
        "initial_q": Dial(*TEXTBOOK_ONLY["initial_q"], dict.fromkeys(initial_values)),
        "episodes": Dial(
            "episodes", "How long a run is", EPISODES, lambda count: words.short(count) if count else "auto"
        ),
        "seed": Dial("seed", "The luck of the run", range(first.seed, first.seed + 100)),
        "runs": Dial("runs", "How many seeds to run; the lab shows the median one", (1, 3, 7, 15)),
    }

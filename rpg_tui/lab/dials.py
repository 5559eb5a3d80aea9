"""The lab's settings, each a short list of values to step through."""

from dataclasses import replace
from typing import Any, NamedTuple

from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.experiments import optimistic_value
from rpg_tui.learning.catalog import METHODS, method_title
from rpg_tui.learning.settings import HAS_DEFAULT_TRAINING, ONE_OVER_N, TEXTBOOK_ONLY, Settings, as_text

EPISODES = (100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 10**6, 10**7, 10**8)


class Dial(NamedTuple):
    label: str
    meaning: str
    readings: dict[Any, str]  # each value, and how it is written


class Dials:
    def __init__(self, rules: Rules, first: Settings) -> None:
        self._first = first
        self._all = _dials(rules, first)
        self.chosen: dict[str, Any] = vars(first) | {"runs": 1}
        self.selected = 0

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

    @property
    def field(self) -> str:
        """Of the selected dial."""
        return list(self.shown)[self.selected]

    def select(self, by: int) -> None:
        self.selected = (self.selected + by) % len(self.shown)

    def turn(self, by: int) -> None:
        field = self.field
        values = list(self._all[field].readings)
        self.chosen[field] = values[(values.index(self.chosen[field]) + by) % len(values)]


def _dials(rules: Rules, first: Settings) -> dict[str, Dial]:
    """By the field of `Settings` that each sets."""

    def numbers(label: str, meaning: str, *values: float | str) -> Dial:
        return Dial(label, meaning, {value: as_text(value) for value in values})

    def textbook(field: str, *values: float | str) -> dict[str, Dial]:
        return {field: numbers(*TEXTBOOK_ONLY[field], *values)}

    methods = {method: method_title(method) for method in (*METHODS, first.method)}
    episodes = {None: "auto"} | {count: words.short(count) for count in EPISODES}
    return {
        "method": Dial("method", "The update rule", methods),
        "textbook": Dial(
            "training",
            "Textbook: game by game. Default: backward passes over every state",
            {True: "textbook", False: "default"},
        ),
        "from_start": Dial("starts", "Where an episode begins", {False: "anywhere", True: "round 1"}),
        **textbook("alpha", ONE_OVER_N, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1),
        **textbook("gamma", 0, 0.5, 0.8, 0.9, 0.95, 0.99, 1),
        **textbook("epsilon", 0, 0.05, 0.1, 0.2, 0.3, 0.5, 1),
        **textbook("decay", 0.9, 0.99, 0.995, 0.999, 0.9995, 0.9999, 0.99999, 1),
        **textbook("initial_q", *(round(optimistic_value(rules) * quarters / 4) for quarters in range(5))),
        "episodes": Dial("episodes", "How long a run is", episodes),
        "seed": numbers("seed", "The luck of the run", *range(first.seed, first.seed + 100)),
        "runs": numbers("runs", "How many seeds to run; the lab shows the median one", 1, 3, 7, 15),
    }

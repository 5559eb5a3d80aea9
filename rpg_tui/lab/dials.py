"""The lab's settings, each a short list of values to step through."""

from typing import Any, NamedTuple

from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.experiments import optimistic_value
from rpg_tui.learning.catalog import METHODS, method_title
from rpg_tui.learning.settings import HAS_DEFAULT_TRAINING, ONE_OVER_N, TEXTBOOK_ONLY, Settings, as_text

EPISODES = (None, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 10**6, 10**7, 10**8)
NAMED = {"textbook": {True: "textbook", False: "default"}, "from_start": {False: "anywhere", True: "round 1"}}


class Dial(NamedTuple):
    field: str
    label: str
    meaning: str
    values: tuple[Any, ...]


class Dials:
    def __init__(self, rules: Rules, seed: int, method: str) -> None:
        top = optimistic_value(rules)
        textbook_values = {
            "alpha": (ONE_OVER_N, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1.0),
            "gamma": (0.0, 0.5, 0.8, 0.9, 0.95, 0.99, 1.0),
            "epsilon": (0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0),
            "decay": (0.9, 0.99, 0.995, 0.999, 0.9995, 0.9999, 0.99999, 1.0),
            "initial_q": tuple(sorted({float(round(top * share)) for share in (0, 0.25, 0.5, 0.75, 1)})),
        }
        self._all = (
            Dial("method", "method", "The update rule", tuple(dict.fromkeys([*METHODS, method]))),
            Dial(
                "textbook",
                "training",
                "One game at a time, or the quick training of the advisor",
                (True, False),
            ),
            Dial("from_start", "starts", "Where an episode begins", (False, True)),
            *(Dial(name, *TEXTBOOK_ONLY[name], values) for name, values in textbook_values.items()),
            Dial("episodes", "episodes", "How long a run is", EPISODES),
            Dial("seed", "seed", "The luck of the run", tuple(range(seed, seed + 100))),
            Dial(
                "runs",
                "runs",
                "How many seeds to run; the curves show their median and quartiles",
                (1, 3, 7, 15),
            ),
        )
        self._chosen: dict[str, Any] = vars(Settings(method, textbook=True, seed=seed)) | {"runs": 1}
        self.place = 0

    @property
    def shown(self) -> list[Dial]:
        """The dials that the chosen method and kind of training have."""
        hidden = {"from_start"} if self._chosen["textbook"] else set(TEXTBOOK_ONLY)
        if self._chosen["method"] not in HAS_DEFAULT_TRAINING:
            hidden = {"from_start", "textbook"}
        return [dial for dial in self._all if dial.field not in hidden]

    @property
    def settings(self) -> Settings:
        return Settings(
            **{dial.field: self._chosen[dial.field] for dial in self.shown if dial.field != "runs"}
        )

    @property
    def runs(self) -> int:
        return int(self._chosen["runs"])

    def reading(self, dial: Dial) -> str:
        value = self._chosen[dial.field]
        if dial.field == "method":
            return method_title(value)
        if dial.field in NAMED:
            return NAMED[dial.field][value]
        if dial.field in ("episodes", "initial_q"):
            return "auto" if value is None else words.short(value)
        return as_text(value)

    def select(self, by: int) -> None:
        self.place = (self.place + by) % len(self.shown)

    def turn(self, by: int) -> None:
        dial = self.shown[self.place]
        self._chosen[dial.field] = dial.values[
            (dial.values.index(self._chosen[dial.field]) + by) % len(dial.values)
        ]

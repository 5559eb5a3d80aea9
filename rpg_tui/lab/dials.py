"""The lab's settings, each a short list of values to step through."""

from dataclasses import replace
from typing import Any, NamedTuple

from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.experiments import optimistic_value
from rpg_tui.learning.settings import METHODS, TEXTBOOK_ONLY, Settings

EPISODES = (None, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 10**6, 10**7, 10**8)
NAMED: dict[str, dict[Any, str]] = {
    "method": METHODS,
    "textbook": {True: "textbook", False: "default"},
    "from_start": {False: "anywhere", True: "round 1"},
}


class Dial(NamedTuple):
    field: str
    label: str
    values: tuple[Any, ...]


class Dials:
    def __init__(self, rules: Rules, seed: int) -> None:
        top = optimistic_value(rules)
        starts = tuple(sorted({0.0, *(float(round(top * share)) for share in (0.25, 0.5, 0.75, 1))}))
        self._all = (
            Dial("method", "method", tuple(METHODS)),
            Dial("textbook", "training", (True, False)),
            Dial("from_start", "starts", (False, True)),
            Dial("alpha", "α", (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1.0)),
            Dial("gamma", "γ", (0.0, 0.5, 0.8, 0.9, 0.95, 0.99, 1.0)),
            Dial("epsilon", "ε", (0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0)),
            Dial("decay", "decay", (0.9, 0.99, 0.995, 0.999, 0.9995, 0.9999, 0.99999, 1.0)),
            Dial("initial_q", "initial Q", starts),
            Dial("episodes", "episodes", EPISODES),
            Dial("seed", "seed", tuple(range(seed, seed + 100))),
        )
        defaults = Settings(textbook=True, seed=seed)
        self._chosen = {dial.field: getattr(defaults, dial.field) for dial in self._all}
        self.place = 0

    @property
    def shown(self) -> list[Dial]:
        """The dials that the chosen kind of training has."""
        hidden = ("from_start",) if self._chosen["textbook"] else TEXTBOOK_ONLY
        return [dial for dial in self._all if dial.field not in hidden]

    @property
    def settings(self) -> Settings:
        return replace(Settings(), **{dial.field: self._chosen[dial.field] for dial in self.shown})

    def reading(self, dial: Dial) -> str:
        value = self._chosen[dial.field]
        if dial.field in NAMED:
            return NAMED[dial.field][value]
        if dial.field in ("episodes", "initial_q"):
            return "auto" if value is None else words.short(value)
        return str(value).removesuffix(".0")

    def select(self, by: int) -> None:
        self.place = (self.place + by) % len(self.shown)

    def turn(self, by: int) -> None:
        dial = self.shown[self.place]
        self._chosen[dial.field] = dial.values[
            (dial.values.index(self._chosen[dial.field]) + by) % len(dial.values)
        ]

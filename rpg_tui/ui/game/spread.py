"""How games end from here, if best play follows one move."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, log10
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import Action, Rules, State
from rpg_tui.ui.common.text import ACTION_COLOURS, MUTED, Part, bar, line
from rpg_tui.ui.common.widgets import View


class Opening(NamedTuple):
    rules: Rules
    state: State
    action: Action


class Spread(View[Opening]):
    DEFAULT_CLASSES = "panel"

    def changed(self, before: Opening | None, data: Opening) -> None:
        self.border_title = line("Final gold: ", (words.VERBS[data.action], ACTION_COLOURS[data.action]))
        self.border_subtitle = "then best play"

    def draw(self, data: Opening) -> Iterator[Part]:
        rows = _rows(data, self.size.height)
        top = max(chance for _, chance in rows)
        margin = max(len(label) for label, _ in rows)
        for label, chance in rows:
            colour = "$error" if label == "dead" else ACTION_COLOURS[data.action]
            yield line(
                (f"{label:>{margin}} ", MUTED),
                (bar(chance / top, max(0, self.size.width - margin - 8)), colour),
                (f"{words.percent(chance):>7}", MUTED),
            )
            yield from [""] * (2 * len(rows) <= self.size.height + 1)


@lru_cache(maxsize=64)
def _rows(opening: Opening, room: int) -> list[tuple[str, float]]:
    """Richest first: each amount if there is room, and otherwise ranges of a round size."""
    score = Score(solve(opening.rules), opening=opening[1:])
    golds, chances = score.gold_chances
    chances = chances - score.death_rate * (golds == 0)
    golds = golds[chances > 1e-12]
    chances = chances[chances > 1e-12]
    dead = [("dead", score.death_rate)] * (score.death_rate > 0)
    room = max(2, room - len(dead))
    if len(golds) <= room:
        return [(f"{gold:,}", chance) for gold, chance in zip(golds.tolist(), chances.tolist(), strict=True)][
            ::-1
        ] + dead
    unit = 10 ** max(0, ceil(log10((golds[-1] - golds[0]) / room)) - 1)
    origin = opening.rules.target or 0  # so that no range straddles the target
    for step in (unit * size for size in (1, 2, 3, 5, 10, 15, 20, 25, 30, 50, 100)):
        if (
            len(shares := np.bincount((golds - origin) // step - (golds[0] - origin) // step, chances))
            <= room
        ):
            break
    lows = golds[0] - (golds[0] - origin) % step + step * np.arange(len(shares))
    labels = (words.span(max(0, low), low + step - 1) for low in lows.tolist())
    return list(zip(labels, shares.tolist(), strict=True))[::-1] + dead

"""How games end from here, if best play follows one move."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import Action, Rules, State
from rpg_tui.ui.common.text import ACTION_COLOURS, MUTED, Part, bar, line, verb
from rpg_tui.ui.common.widgets import View

RANGE_SIZES = [digit * 10**zeros for zeros in range(13) for digit in (1, 2, 5)]


class Opening(NamedTuple):
    rules: Rules
    state: State
    action: Action


class Endings(View[Opening]):
    DEFAULT_CLASSES = "panel"

    def changed(self, before: Opening | None, data: Opening) -> None:
        self.border_title = line("Final gold: ", verb(data.action))
        self.border_subtitle = f"then best play; {words.percent(_score(data).death_rate)} die"

    def draw(self, data: Opening) -> Iterator[Part]:
        chances = _chances(data, self.size.height)
        margin = max(map(len, chances), default=0)
        for label, chance in chances.items():
            length = bar(chance / max(chances.values()), max(0, self.size.width - margin - 8))
            yield line(
                (f"{label:>{margin}} ", MUTED),
                (length, ACTION_COLOURS[data.action]),
                (f"{words.percent(chance):>7}", MUTED),
            )


@lru_cache(maxsize=3)
def _score(opening: Opening) -> Score:
    return Score(solve(opening.rules), opening=opening[1:])


def _chances(opening: Opening, rows: int) -> dict[str, float]:
    """Richest first, in the smallest ranges of gold that fit into the rows. The dead are left out."""
    score = _score(opening)
    golds, chances = score.gold_chances
    chances = chances - score.death_rate * (golds == 0)
    alive = chances > 1e-12
    above = golds[alive] - (opening.rules.target or 0)  # so that no range straddles the target
    size = next(size for size in RANGE_SIZES if len(set((above // size).tolist())) <= max(2, rows))
    ranges = defaultdict[int, float](float)
    for low, chance in zip((golds[alive] - above % size).tolist(), chances[alive].tolist(), strict=True):
        ranges[low] += chance
    return {words.span(max(0, low), low + size - 1): ranges[low] for low in reversed(ranges)}

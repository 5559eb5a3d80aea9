"""How games end from here, if best play follows one move."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import Action, Rules, State
from rpg_tui.ui.common.text import ACTION_COLOURS, MUTED, Part, bar, line, verb
from rpg_tui.ui.common.widgets import View

RANGE_SIZES = [digit * 10**zeros for zeros in range(13) for digit in (1, 2, 5)]


class Endings(View[tuple[Rules, State]]):
    DEFAULT_CLASSES = "panel"

    def __init__(self, action: Action) -> None:
        super().__init__()
        self.action = action
        self.border_title = line("Final gold: ", verb(action))
        self.border_subtitle = "then best play"

    def draw(self, data: tuple[Rules, State]) -> Iterator[Part]:
        chances = _chances(*data, self.action, self.size.height)
        margin = max(map(len, chances))
        thickness = min(3, self.size.height // len(chances))  # a few endings fill the panel too
        for label, chance in chances.items():
            length = bar(chance / max(chances.values()), max(0, self.size.width - margin - 8))
            yield line(
                (f"{label:>{margin}} ", MUTED),
                (length, ACTION_COLOURS[self.action]),
                (f"{words.percent(chance):>7}", MUTED),
            )
            for _ in range(thickness - 1):
                yield line(" " * (margin + 1), (length, ACTION_COLOURS[self.action]))


@lru_cache(maxsize=3)
def _chances(rules: Rules, state: State, action: Action, rows: int) -> dict[str, float]:
    """Richest first, in the smallest ranges of gold that fit into the rows.

    Games that win nothing share the last row: once all is lost, any move is as good as another.
    """
    least = rules.target or 1
    golds, chances = Score(solve(rules), opening=(state, action)).gold_chances
    is_won = (golds >= least) & (chances > 1e-12)
    size = next(size for size in RANGE_SIZES if len(set(golds[is_won] // size)) < max(2, rows))
    ranges = defaultdict[str, float](float)
    for gold, chance in zip(golds[is_won][::-1], chances[is_won][::-1], strict=True):
        low = gold - gold % size
        ranges[words.span(max(least, low), low + size - 1)] += chance
    ranges["missed" if rules.target else "nothing"] = chances[~is_won].sum()
    return ranges

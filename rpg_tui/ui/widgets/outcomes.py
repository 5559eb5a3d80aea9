"""How the games of best play end, with the last result marked."""

from collections.abc import Iterator

import numpy as np

from rpg_tui.coach.ranking import best_play_outcomes
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.ui.widgets.view import GOLD, MUTED, Part, View, bar, line


class OutcomesPanel(View[tuple[Rules, int | None]]):
    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Final gold under best play"

    def draw(self, data: tuple[Rules, int | None]) -> Iterator[Part]:
        rules, result = data
        golds, chances = best_play_outcomes(rules)
        rows = max(1, self.size.height)
        unit = 10 ** max(0, len(str(golds[-1])) - 3)
        step = next(
            n * unit for n in (1, 2, 5, 10, 15, 20, 25, 50, 100, 200, 1000) if golds[-1] // (n * unit) < rows
        )
        shares = np.bincount(golds // step, chances).tolist()
        for place, share in reversed(list(enumerate(shares))):
            here = result is not None and min(result // step, len(shares) - 1) == place
            yield line(
                (f"{words.short(place * step)}–{words.short((place + 1) * step - 1)} ".rjust(12), MUTED),
                (
                    bar(share / max(shares), self.size.width - 21),
                    GOLD if here else "$primary",
                ),
                (f"{words.percent(share):>7}", MUTED),
                (" ◀" if here else "", f"bold {GOLD}"),
            )

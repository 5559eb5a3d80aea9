"""Skill and luck as a waterfall: from what best play expects to what the game paid."""

from collections.abc import Iterator

from rpg_tui.coach.review import Review
from rpg_tui.game import words
from rpg_tui.ui.common.text import GOLD, MUTED, Part, line
from rpg_tui.ui.common.widgets import View


class Ledger(View[Review]):
    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Skill and luck"

    def draw(self, data: Review) -> Iterator[Part]:
        expected, lost, luck = data.ledger()
        earned = expected - lost
        rules = data.rules
        steps = [
            ("Best play expects", " ", 0.0, expected, "▇", "$primary"),
            ("Choices cost", "−", earned, expected, "▒", "$error"),
            ("The dice gave", "+", earned, data.result, "▇", "$success")
            if luck >= 0
            else ("The dice took", "−", data.result, earned, "▒", "$accent"),
            ("Result", "=", 0.0, data.result, "▇", GOLD),
        ]
        unit = "" if rules.target is None else " points"
        figures = [
            words.amount(rules, expected),
            f"{lost:,.1f}{unit}",
            f"{abs(luck):,.1f}{unit}",
            words.amount(rules, data.result),
        ]
        digits = max(map(len, figures))
        low = min(0.0, earned)  # a player who keeps getting lucky can lose more than was expected
        scale = max(0, self.size.width - digits - 22) / (max(expected, data.result) - low or 1)
        for (label, sign, start, end, block, colour), figure in zip(steps, figures, strict=True):
            left = round((start - low) * scale)
            right = round((end - low) * scale)
            length = max(right - left, end - start > 0.04)
            yield line(
                f"{label:<18}{sign} ", (f"{figure:>{digits}} ", "bold"), " " * left, (block * length, colour)
            )
            if self.size.height >= 8:
                yield ""
        if self.size.height % 2:
            yield (words.accuracy(data.best_decisions, len(data.decisions)).capitalize() + ".", MUTED)

"""The gauge of a quest: what best play can still reach, and what the last choice and roll did to that."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content

from rpg_tui.coach.review import GradedMove, review
from rpg_tui.exact.solver import exact_value, optimum
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.game.rules import Rules
from rpg_tui.play import reports
from rpg_tui.ui.common.text import FAINT, GOLD, MUTED, Part, line, spaced, verb
from rpg_tui.ui.common.widgets import View

NOTE_WIDTH = 35


class Race(NamedTuple):
    player: Game
    ai: Game


class Gauge(View[Race]):
    DEFAULT_CLASSES = "panel"

    def changed(self, data: Race) -> None:
        aim = "Chance of the target" if data.player.rules.target else "Gold to expect"
        self.border_title = f"{aim} with best play from here"
        if self.data and data.player.moves:
            self.play_animation(1.2)

    def draw(self, data: Race) -> Iterator[Part]:
        rules = data.player.rules
        top = 100.0
        if not rules.target:
            top = max(1.5 * optimum(rules), *(exact_value(rules, game.state) for game in data))
        yield self._row("You", data.player, top)
        yield self._row("AI", data.ai, top)

    def _row(self, who: str, game: Game, top: float) -> Content:
        """The bar first falls by what the choice cost, and then moves by what the die did."""
        rules = game.rules
        start = chosen = now = exact_value(rules, game.state)
        note: Part = ("moves after you" if who == "AI" else "", MUTED)
        if game.moves:
            graded = review(rules, game.moves).moves[-1]
            _, verdict, luck = graded
            start = verdict.worth + verdict.lost
            chosen = start - verdict.lost * min(1, 2 * self.progress)
            now = chosen + luck * max(0, 2 * self.progress - 1)
            note = self._steps(who, rules, graded)
        width = max(10, self.size.width - NOTE_WIDTH - 12)
        stretches = [
            (min(chosen, now), "█", "$primary" if who == "You" else "$secondary"),
            (now, "▓", "$success"),
            (chosen, "░", "$accent"),
            (start, "▒", "$error"),
            (top, "·", FAINT),
        ]
        bar = line()
        for end, block, colour in stretches:
            bar += line((block * (round(width * min(1, end / top)) - len(bar)), colour))
        figure = words.percent(now / 100) if rules.target else words.amount(rules, now)
        return line((who.ljust(4), "bold"), bar, (f" {figure:>5}  ", "bold"), note)

    def _steps(self, who: str, rules: Rules, graded: GradedMove) -> Content:
        move, verdict, luck = graded
        steps = [verb(move.action)] if who == "AI" else []
        if verdict.lost:
            steps.append((f"choice {reports.change(-verdict.lost)}", "bold $error"))
        elif who == "You" and reports.found_surprise(rules, graded):
            steps.append(("! surprise found", f"bold {GOLD}"))
        elif verdict.is_decision:
            steps.append(("✓ best", "$success"))
        if abs(luck) > 1e-9 and self.progress >= 0.5:
            steps.append((f"luck {reports.change(luck)}", "$success" if luck > 0 else "$accent"))
        return spaced(*steps)

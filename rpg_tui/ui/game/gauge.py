"""The gauge of a quest: what best play can still reach, and what the last choice and roll did to that."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content

from rpg_tui.coach.review import review
from rpg_tui.exact.solver import exact_value, optimum
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.play import reports
from rpg_tui.ui.common.text import FAINT, GOLD, MUTED, Part, fitted, line, spaced, verb
from rpg_tui.ui.common.widgets import View

NOTE_WIDTH = 35


class Race(NamedTuple):
    player: Game
    ai: Game


class Gauge(View[Race]):
    DEFAULT_CLASSES = "panel"

    def changed(self, data: Race) -> None:
        has_target = data.player.rules.target is not None
        self.border_title = (
            f"{'Chance of the target' if has_target else 'Gold to expect'} with best play from here"
        )
        if self.data and data.player.moves:
            self.play_animation(1.2)

    def draw(self, data: Race) -> Iterator[Part]:
        top = 100.0
        if data.player.rules.target is None:
            top = max(
                1.5 * optimum(data.player.rules), *(exact_value(game.rules, game.state) for game in data)
            )
        yield self._row("You", data.player, top, self._steps(data.player))
        last = verb(data.ai.moves[-1].action) if data.ai.moves else ("moves after you", MUTED)
        yield self._row("AI", data.ai, top, spaced(last, self._steps(data.ai, is_players=False)))

    def _row(self, who: str, game: Game, top: float, note: Content) -> Content:
        """The bar first falls by what the choice cost, and then moves by what the die did."""
        start = chosen = now = exact_value(game.rules, game.state)
        if game.moves:
            _, verdict, luck = review(game.rules, game.moves[-1:]).moves[0]
            start = verdict.worth + verdict.lost
            chosen = start - verdict.lost * min(1, 2 * self.progress)
            now = chosen + luck * max(0, 2 * self.progress - 1)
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
        figure = words.percent(now / 100) if game.rules.target else words.amount(game.rules, now)
        return line(fitted((who, "bold"), 4), bar, (f" {figure:>5}  ", "bold"), note)

    def _steps(self, game: Game, is_players: bool = True) -> Content:
        if not game.moves:
            return line()
        graded = review(game.rules, game.moves[-1:]).moves[0]
        choice: Part = ("✓ best", "$success") if graded.verdict.is_decision else ""
        if graded.verdict.lost:
            choice = (f"choice {reports.change(-graded.verdict.lost)}", "bold $error")
        elif is_players and reports.found_surprise(game.rules, graded):
            choice = ("! surprise found", f"bold {GOLD}")
        die = (f"luck {reports.change(graded.luck)}", "$success" if graded.luck > 0 else "$accent")
        return spaced(choice, die if abs(graded.luck) > 1e-9 and self.progress >= 0.5 else "")

"""The player's record, and the list of earlier games."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from rpg_tui.coach.stats import Stats, Trend, sparkline, stats_of
from rpg_tui.game import clock, words
from rpg_tui.play import reports
from rpg_tui.play.match import Venue, stored_match
from rpg_tui.storage.record import Record
from rpg_tui.ui.common.keys import BACK, HELP, QUIT, key, list_keys
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import GOLD, MUTED, Part, at_both_ends, fitted, line, spaced
from rpg_tui.ui.common.widgets import Choices, View
from rpg_tui.ui.game.keys import PRACTICE

if TYPE_CHECKING:
    from rpg_tui.ui.app import RpgApp

ROWS = list_keys("Game", "Choose a game")
ANALYSIS = key("enter,r", "analysis", "Analysis", "Open its analysis")
PAGE = 40  # games listed at a time, so that a long history opens as quickly as a short one


async def open_stats(app: "RpgApp") -> None:
    session = app.session

    def gather() -> tuple[Stats, list[Record]]:
        records = app.keeper.records()
        stats = stats_of(records, session.free.rules, clock.today(), app.keeper.history.skipped)
        return stats, session.without_the_quests_road(records)

    await app.when_ready("Reading your history", gather, lambda found: app.open(StatsScreen(*found)))


class Summary(View[tuple[dict[str, str], Trend]]):
    DEFAULT_CLASSES = "panel"

    def __init__(self, title: str, figures: dict[str, str], trend: Trend) -> None:
        super().__init__()
        self.border_title = line(title)
        self.display = bool(figures)
        self.data = (figures, trend)

    def draw(self, data: tuple[dict[str, str], Trend]) -> Iterator[Part]:
        figures, trend = data
        width = self.size.width
        for name, figure in figures.items():
            yield at_both_ends(name, (figure, "bold"), width)
        if len(trend) > 1:
            yield at_both_ends("Trend of the cost", (sparkline(trend, max(1, width - 21)), "$primary"), width)


class StatsScreen(Page):
    KEYS = [*ROWS, ANALYSIS, PRACTICE, BACK, key("t", "app.back", "Back"), HELP]
    BINDINGS = [*KEYS]

    def __init__(self, stats: Stats, records: list[Record]) -> None:
        super().__init__()
        self._stats = stats
        self._records = records[::-1]
        self._games = Choices(classes="panel")
        self._games.border_title = "Games, newest first"
        self.action_move(0)

    def body(self) -> Iterator[Widget]:
        stats = self._stats
        venue = self.session.free.venue
        quests = Summary("Quests", stats.quest_figures(), stats.quest_trend)
        others = Summary(venue.description, stats.game_figures(venue.rules), stats.trend)
        if quests.display or others.display:
            yield Horizontal(quests, others, id="summaries")
        yield Static(stats.advice(), id="advice", markup=False)
        yield self._games

    def offered(self) -> list[Binding]:
        return [BACK, ROWS[0], ANALYSIS, PRACTICE, HELP, QUIT]

    def draw(self) -> None:
        self.title_bar.show((("Stats", "bold"), [(self._stats.count_line(), MUTED)]))

    def on_mouse_scroll_down(self) -> None:
        self._list_up_to(self._games.option_count)

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    def action_move(self, by: int) -> None:
        row = self._games.row + by
        self._list_up_to(row)
        self._games.go_to(row)

    async def action_analysis(self) -> None:
        if not self._records:
            return
        record = self._records[self._games.row]
        if record.given_up or not record.is_readable:
            self.notify("Only a finished game has an analysis.")
        else:
            await self.app.analyse(partial(stored_match, record))

    def _list_up_to(self, row: int) -> None:
        self._games.add_options(map(_game_line, self._records[self._games.option_count : max(0, row) + PAGE]))


def _game_line(record: Record) -> Content:
    when = (f"{record.finished:%Y-%m-%d}", MUTED)
    if not record.is_readable:
        return spaced(when, "unreadable")
    game = record.game
    where = fitted(Venue.of_record(record).description, 17)
    if record.given_up:
        return spaced(when, where, ("waiting" if record.is_waiting else "given up", MUTED))
    result = f"{words.short(game.state.gold)} gold" if record.stars is None else words.stars(record.stars)
    return spaced(when, where, fitted((result, GOLD), 9), reports.how_it_went(record))

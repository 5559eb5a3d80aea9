"""The player's record, and the list of earlier games."""

from collections.abc import Iterator
from datetime import datetime

from textual.containers import Horizontal
from textual.widget import Widget

from rpg_tui.coach.stats import stats_of
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.play.session import Session
from rpg_tui.ui.screens.page import BACK, TALL, Page
from rpg_tui.ui.screens.practice import open_practice
from rpg_tui.ui.screens.review import ReviewScreen
from rpg_tui.ui.widgets.chart import Chart, Drawing, Series
from rpg_tui.ui.widgets.picker import Picker
from rpg_tui.ui.widgets.view import GOLD, MUTED, Lines, Part, hint, line, spread

FIGURES_WIDTH = 35


class StatsScreen(Page):
    HELP_TOPIC = "review"
    BINDINGS = [
        ("up", "move(-1)"),
        ("down", "move(1)"),
        ("pageup", "move(-20)"),
        ("pagedown", "move(20)"),
        ("home", "move(-1_000_000_000)"),
        ("end", "move(1_000_000_000)"),
        ("enter,r", "review"),
        ("x", "practice"),
        ("t", "back"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._records = session.records()
        self._stats = stats_of(self._records, self.rules)
        self._figures, self._trend, self._advice = Lines(id="figures", classes="panel"), Chart(), Lines()
        self._games = Picker(
            f"{'game':>6}  {'finished':<16}{'gold':>10}", len(self._records), self._game_line
        )
        self._figures.border_title, self._games.border_title = "Your record", "Games, newest first"

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self._figures, self._trend, id="figures-and-trend")
        yield from (self._advice, self._games)

    def draw(self) -> None:
        stats = self._stats
        self.title_bar.show((("Stats", "bold"), [(describe_rules(self.rules), MUTED)]))
        figures = [spread(name, (text, "bold"), FIGURES_WIDTH) for name, text in stats.lines(self.rules)]
        self._figures.show(
            [row for each in figures for row in (each, "")] if self.app.size.height >= TALL else [*figures]
        )
        trend = Series([games for games, _ in stats.trend], [lost for _, lost in stats.trend], "primary")
        title = line(("Lost per decision", "bold"), (", by rated game", MUTED))
        self._trend.display = bool(stats.trend)
        self._trend.show(title, Drawing([trend], stats.rated_games, first_x=1))
        if stats.commonest_mistake:
            self._advice.show([line(("Commonest mistake: ", "bold"), f"{stats.commonest_mistake}.")])
        elif stats.rated_games:
            self._advice.show(["No mistakes so far."])
        else:
            self._advice.show(["A game is rated if you play it without help: press c in the game."])
        self.key_bar.show([BACK, hint("↑↓", "Game", "down"), hint("enter", "Review"), hint("x", "Practice")])

    def _game_line(self, place: int, width: int) -> list[Part]:
        record = self._records[-1 - place]
        _, health, gold = record.game.state
        notes = [
            "assisted" if record.assisted else "",
            f"{record.duel.outcome} against {record.duel.rival}" if record.duel else "",
            "" if record.game.rules == self.rules else describe_rules(record.game.rules),
        ]
        return [
            line(
                f"{len(self._records) - place:>6}  {datetime.fromisoformat(record.finished):%Y-%m-%d %H:%M}",
                (f"{gold:>10,}", GOLD) if health else (f"{'✖ died':>10}", "$error"),
                (f"  {', '.join(filter(None, notes))}", MUTED),
            )
        ]

    async def on_picker_picked(self) -> None:
        await self.action_review()

    def action_move(self, by: int) -> None:
        self._games.move(by)

    async def action_review(self) -> None:
        if self._records:
            await self.open(ReviewScreen(self.session, self._records[-1 - self._games.place]))

    async def action_practice(self) -> None:
        await open_practice(self)

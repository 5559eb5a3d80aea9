"""The player's record, and the list of earlier games."""

from collections.abc import Awaitable, Callable, Iterator

from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from rpg_tui.coach.stats import Stats, Trend
from rpg_tui.game import words
from rpg_tui.game.roads import road_title
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.play.advisor import agent_title
from rpg_tui.play.session import Session
from rpg_tui.storage.record import Record
from rpg_tui.ui.common.chart import Chart, Drawing, Series
from rpg_tui.ui.common.keys import BACK, HELP, QUIT, hint, key, list_keys
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import GOLD, MUTED, Part, line, spread
from rpg_tui.ui.common.widgets import Choices, Lines, View
from rpg_tui.ui.game.keys import PRACTICE, QUEST

ROWS = list_keys("Game", "Choose a game")
REVIEW = key("enter,r", "review", "Review", "Review it")
PAGE = 100  # games listed at a time, so that a long history opens as quickly as a short one


class Figures(View[list[tuple[str, str]]]):
    DEFAULT_CLASSES = "panel"

    def draw(self, data: list[tuple[str, str]]) -> Iterator[Part]:
        return (
            spread(name, (text, "$primary" if text[0] in words.BLOCKS else "bold"), self.size.width)
            if text
            else name
            for name, text in data
        )


class StatsScreen(Page):
    HELP_TOPIC = "review"
    KEYS = [*ROWS, REVIEW, PRACTICE, BACK, key("t", "back", "Back"), HELP]
    BINDINGS = [*KEYS]

    def __init__(
        self,
        session: Session,
        records: list[Record],
        stats: Stats,
        review: Callable[[Record], Awaitable[None]],
    ) -> None:
        super().__init__(session)
        self._records = records[::-1]
        self._stats = stats
        self._review = review
        self._figures = (Figures(), Figures())
        self._charts = (Chart(), Chart())
        self._habit = Lines(classes="prose")
        self._games = Choices(classes="panel")
        road = road_title(session.venue.road) * (session.rules_in_use == session.rules)
        self._figures[0].border_title = line(words.capital(road or describe_rules(session.rules_in_use)))
        self._figures[1].border_title = "Quests, on all roads"
        self._games.border_title = "Games, newest first"
        self._list_up_to(0)
        self._games.go_to(self._games.row + 0)

    def body(self) -> Iterator[Widget]:
        yield from (
            Horizontal(*self._figures, id="figures"),
            self._habit,
            Horizontal(*self._charts, id="trends"),
            self._games,
        )

    def offered(self) -> list[Binding]:
        return [BACK, ROWS[0], REVIEW, PRACTICE, HELP, QUIT]

    def draw(self) -> None:
        stats = self._stats
        self.title_bar.show((("Stats", "bold"), [(stats.count_line(), MUTED)]))
        self._figures[0].show(stats.game_lines(self.session.rules_in_use))
        trends = [("Lost per decision", stats.trend, 1), ("% of the optimum lost", stats.quest_trend, 100)]
        sparks = [
            (name, _sparkline(trend)) for name, trend, _ in trends if len(trend) > 1 and not self.is_tall
        ]
        self._figures[1].show(
            stats.quest_lines()
            + [("Trends, oldest first", "")] * bool(sparks)
            + [(f"  {name.removeprefix('% of the ').lower()}", spark) for name, spark in sparks]
        )
        self.query_one("#trends").display = self.is_tall and bool(stats.trend or stats.quest_trend)
        for chart, (name, trend, scale) in zip(self._charts, trends, strict=True):
            chart.display = self.is_tall and bool(trend)
            series = Series([games for games, _ in trend], [scale * lost for _, lost in trend], "primary")
            by = (", by rated quest" if scale > 1 else ", by rated game", MUTED)
            chart.show(line((name, "bold"), by), Drawing([series], max(series.x, default=1), first_x=1))
        if stats.costliest_habit:
            self._habit.show([line(("Costliest habit: ", "bold $warning"), f"{stats.costliest_habit}.")])
        elif stats.rated_games or stats.quest_trend:
            self._habit.show(["No mistakes in your recent rated games."])
        else:
            self._habit.show(
                [
                    line(
                        "A game is rated if you play it without help. Try a quest from the game: ",
                        hint(QUEST),
                    )
                ]
            )

    def _list_up_to(self, place: int) -> None:
        listed = range(self._games.option_count, min(len(self._records), place + PAGE))
        self._games.add_options([self._game_line(place) for place in listed])

    def _game_line(self, place: int) -> Content:
        record = self._records[place]
        _, health, gold = record.game.state
        quest = record.quest
        duel = record.duel
        result = (f"{gold:,} gold", GOLD) if health else ("died", "$error")
        result = ("given up", MUTED) if record.given_up else result
        rules = "" if record.game.rules == self.session.rules_in_use else describe_rules(record.game.rules)
        notes = [
            f"{words.stars(quest.stars)} {road_title(quest.road) or rules}" if quest else rules,
            f"{duel.outcome} against {agent_title(duel.rival)}" if duel else "",
            "assisted" * record.assisted,
            "replay" * record.replay,
        ]
        number = f"{len(self._records) - place:>{len(str(len(self._records)))}}"
        when = f"  {record.finished:%Y-%m-%d %H:%M}  "
        return line(
            (number, MUTED), when, (result[0].rjust(10), result[1]), f"  {', '.join(filter(None, notes))}"
        )

    def on_mouse_scroll_down(self) -> None:
        self._list_up_to(self._games.option_count)

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    def action_move(self, by: int) -> None:
        if self._games.row + by + PAGE // 2 > self._games.option_count:
            self._list_up_to(self._games.row + by)
        self._games.go_to(self._games.row + by)

    async def action_review(self) -> None:
        if self._records:
            await self._review(self._records[self._games.row])


def _sparkline(trend: Trend) -> str:
    losses = [loss for _, loss in trend][:: -(len(trend) // 14 + 1)][::-1]
    return words.sparkline(losses, 0, max(losses))

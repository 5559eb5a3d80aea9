"""The review of one finished game, beside the agent's line and best play's on the same dice."""

import sys
from collections.abc import Iterator, Sequence

from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from rpg_tui.coach.grading import MARKS, Grade
from rpg_tui.coach.luck import why_luck
from rpg_tui.coach.reasons import why_move
from rpg_tui.coach.review import best_line, review
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.lookahead import look_ahead
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.game.roads import road_title
from rpg_tui.game.rules import ADVENTURE, CLASSIC
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.game.trace import format_trace
from rpg_tui.play.session import Session
from rpg_tui.storage.record import Record
from rpg_tui.ui.coach.retry_screen import RetryScreen
from rpg_tui.ui.common.chart import Chart, Drawing, Series
from rpg_tui.ui.common.choices import Choices
from rpg_tui.ui.common.keys import BACK, HELP, key, list_keys
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.reading import Reading
from rpg_tui.ui.common.text import (
    FAINT,
    GOLD,
    GRADE_COLOURS,
    MUTED,
    Part,
    aligned,
    grade_mark,
    line,
    muted,
    spaced,
    verb,
)
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.game.keys import LOOK_AHEAD
from rpg_tui.ui.game.ledger import Ledger
from rpg_tui.ui.game.look_ahead import LookAheadScreen
from rpg_tui.ui.game.road_strip import Journey, RoadStrip
from rpg_tui.ui.game.tree import PositionTree

ROWS = list_keys("Round", "Choose a round")
RETRY = key("enter", "retry", "Retry", "Play on from this round, on the same dice; it is not stored")
COPY = key("c", "copy", "Copy", "Copy the game as a trace")
SELECTING = "Fn (Terminal) or Option (iTerm2)" if sys.platform == "darwin" else "Shift"
MOST_ROLLS = 12
MOST_ROUNDS = 8
BAR = ("│", FAINT)


class ReviewScreen(Page):
    HELP_TOPIC = "review"
    KEYS = [*ROWS, RETRY, LOOK_AHEAD, COPY, BACK, key("r", "back", "Back"), HELP]
    BINDINGS = [*KEYS]

    def __init__(self, session: Session, record: Record, master: Agent | None) -> None:
        """The agent's line is the Master's if one is given, and otherwise the advisor's."""
        super().__init__(session)
        self._record = record
        self._game = record.game
        self._master = master
        self._review = review(self._game.rules, self._game.moves)
        self._best = best_line(self._game)
        self._advisor = session.advisor_for(self._game.rules)
        self._sum = Lines(id="sum")
        self._heading = Lines(id="heading")
        self._rounds = Choices()
        self._table = Vertical(self._heading, self._rounds, id="rounds", classes="panel")
        self._why = Lines(id="why", classes="panel prose")
        self._chart = Chart()
        self._road = RoadStrip()
        self._ledger = Ledger()
        self._tree = PositionTree()
        self._listed: object = None

    def body(self) -> Iterator[Widget]:
        yield from (self._sum, self._road, Horizontal(self._table, self._ledger, id="lines"))
        yield Horizontal(Vertical(self._why, self._tree), self._chart, id="details")

    def offered(self) -> list[Binding]:
        return [BACK, ROWS[0], RETRY, LOOK_AHEAD, COPY, HELP]

    def draw(self) -> None:
        record = self._record
        rules = self._game.rules
        advisor = self._advisor
        if self._master is None:
            advisor.poll()
            if advisor.is_learning:
                self.redraw_in(0.1)
        agent = self._master or advisor.agent
        rival = None if self._master is None and advisor.is_preparing else agent.play(self._game.seed)
        where = road_title(record.quest.road) if record.quest and record.quest.road else describe_rules(rules)
        notes = [
            f"seed {self._game.seed}",
            f"{record.finished:%Y-%m-%d %H:%M}",
            "assisted" * record.assisted,
            where * (rules != CLASSIC),
        ]
        self.title_bar.show((("Review", "bold"), [(note, MUTED) for note in notes if note]))
        self._sum.show([self._review.ledger_line()])
        self._list_rounds(rival, agent.name if self._master else advisor.title)
        self._draw_chart(rival)
        state = self._game.moves[self._rounds.place].before
        self._why.border_title = words.position(state).capitalize()
        self._why.show(list(self._explained()))
        self._road.display = self._tree.display = self.is_tall
        self._ledger.display = self.is_large
        if self.is_tall:
            self._road.show(
                Journey(rules, state.round, self.app.size.width, self._game.moves[: state.round - 1])
            )
            self._tree.border_title = "What each move and roll was worth"
            self._tree.show(agent, state, bar_width=20 * self.is_large)
            self._ledger.show(self._review)

    def _list_rounds(self, rival: Game | None, name: str) -> None:
        if self._listed == (rival, name):
            return
        self._listed = (rival, name)
        games = (self._game, rival, self._best)
        rows: list[Sequence[Part]] = [
            muted(
                "",
                "you",
                "",
                "",
                "lost",
                "luck",
                "",
                name if len(name) <= 11 else name.split()[0][:11],
                "",
                "",
                "best play",
                "",
            )
        ]
        for place in range(max(len(game.moves) for game in games if game)):
            own, *others = (_move_cells(game, place) for game in games)
            rows.append(
                [
                    (str(place + 1), "bold"),
                    *own,
                    *self._verdict_cells(place),
                    BAR,
                    *others[0],
                    BAR,
                    *others[1],
                ]
            )
        heading, *lines = aligned(rows, "><><>><<><<>", gap=1 if self.app.size.width < 100 else 2)
        losses = [graded.verdict.lost for graded in self._review.moves]
        place = self._rounds.place if self._rounds.options else losses.index(max(losses))
        self._heading.show([heading])
        self._rounds.set_options(lines)
        for later in range(len(losses), len(lines)):
            self._rounds.disable_option_at_index(later)
        self._rounds.highlighted = place
        self.query_one("#lines").styles.height = min(len(lines), MOST_ROUNDS) + 3
        accuracy = words.accuracy(self._review.best_decisions, len(self._review.decisions)).capitalize()
        self._table.border_title = accuracy + f" ─ scroll for all {len(lines)} rounds" * (
            len(lines) > MOST_ROUNDS
        )
        self._table.border_subtitle = spaced(
            *((f"{MARKS[g]} {g}", GRADE_COLOURS[g]) for g in Grade), "= all equal"
        )

    def _verdict_cells(self, place: int) -> list[Part]:
        if place >= len(self._review.moves):
            return [""] * 3
        move, verdict, luck = self._review.moves[place]
        lost = _figure(verdict.lost) if verdict.lost else ""
        lucky = "−+"[luck > -0.05] + _figure(abs(luck))
        return [grade_mark(verdict), lost, (lucky if move.action == ADVENTURE else "", MUTED)]

    def _explained(self) -> Iterator[Part]:
        rules = self._game.rules
        (state, action, _), verdict, _ = self._review.moves[self._rounds.place]
        yield line(grade_mark(verdict, with_name=True), "  ", why_move(rules, state, action))
        if action == ADVENTURE:
            roll = self._game.roll(state.round)
            outcomes = look_ahead(rules, state)[ADVENTURE].outcomes
            yield from ("", why_luck(rules, state, roll))
            if len(outcomes) <= MOST_ROLLS:
                worths = (f"[{each.roll}]{words.amount(rules, each.value)}" for each in outcomes)
                yield spaced(
                    *(
                        (text, "bold" if each.roll == roll else MUTED)
                        for text, each in zip(worths, outcomes, strict=True)
                    )
                )

    def _draw_chart(self, rival: Game | None) -> None:
        rules = self._game.rules
        looks = ((self._best, "success", "B"), (rival, "secondary", "A"), (self._game, "warning", "Y"))
        series = [
            Series(range(len(game.moves) + 1), review(rules, game.moves).prospects, colour, mark)
            for game, colour, mark in looks
            if game
        ]
        title = spaced(
            ("Expected", "bold"), ("You", GOLD), ("Agent", "$secondary"), ("Best", "$success"), gap=" "
        )
        self._chart.show(title, Drawing(series, max(len(each.x) for each in series) - 1))

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def action_move(self, by: int) -> None:
        self._rounds.move(by)

    async def action_retry(self) -> None:
        await self.open(RetryScreen(self.session, self.session.retry(self._record, self._rounds.place)))

    async def action_look_ahead(self) -> None:
        before, action, _ = self._game.moves[self._rounds.place]
        await self.open(LookAheadScreen(self.session, self._advisor, before, action))

    async def action_copy(self) -> None:
        trace = format_trace(self._game.moves)
        self.app.copy_to_clipboard(trace + "\n")
        note = f"Sent to the clipboard. If your terminal cannot do that, hold {SELECTING} and select it."
        await self.open(Reading("Trace", line(trace, "\n\n", (note, MUTED))))


def _move_cells(game: Game | None, place: int) -> list[Part]:
    """A move, and where it left its player."""
    if game is None or place >= len(game.moves):
        return [("…" if game is None else "", MUTED), ""]
    _, action, (_, health, gold) = game.moves[place]
    standing = line(f"{words.short(health)}♥ ", (f"{words.short(gold):>3}", GOLD))
    return [verb(action), standing if health else ("✖ died", "$error")]


def _figure(value: float) -> str:
    return f"{value:.1f}" if value < 1000 else words.short(value)

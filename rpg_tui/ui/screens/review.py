"""The review of one finished game."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from textual.widget import Widget

from rpg_tui.coach.practice import Practice, Problem
from rpg_tui.coach.reasons import why_move
from rpg_tui.coach.review import GradedMove, review
from rpg_tui.game import words
from rpg_tui.game.rules import CLASSIC
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.game.trace import format_trace
from rpg_tui.play.session import Session
from rpg_tui.storage.record import Record, Turn
from rpg_tui.ui.screens.page import BACK, Page
from rpg_tui.ui.screens.practice import PracticeScreen
from rpg_tui.ui.screens.reading import ReadingScreen
from rpg_tui.ui.widgets.ledger import Ledger
from rpg_tui.ui.widgets.picker import Picker
from rpg_tui.ui.widgets.view import (
    ACTION_COLOURS,
    GOLD,
    MUTED,
    Lines,
    Part,
    aligned,
    grade_mark,
    hint,
    line,
    wrapped,
)

HEADING = ("", "♥", "gold", "move", "agent", "best", "lost", "grade", "luck")
ROW_WIDTH = 74


class ReviewScreen(Page):
    HELP_TOPIC = "review"
    SHOWS_ANSWERS = True
    BINDINGS = [
        ("up", "move(-1)"),
        ("down", "move(1)"),
        ("enter", "retry"),
        ("c", "copy"),
        ("r", "back"),
    ]

    def __init__(self, session: Session, record: Record) -> None:
        super().__init__(session)
        self._record, self._review = record, review(record.game.rules, record.game.moves)
        self._sum, self._ledger = Lines(id="sum"), Ledger()
        cells = [HEADING, *map(self._move_cells, self._review.moves, record.turns)]
        heading, *self._rows = aligned(cells, ">>><<<><>")
        self._state_in_row = heading.cell_length <= ROW_WIDTH
        if not self._state_in_row:
            heading, *self._rows = aligned([(row[0], *row[3:]) for row in cells], "><<<><>", gap=1)
        self._moves = Picker(heading.plain, len(record.turns), self._move_lines)
        losses = [graded.verdict.lost for graded in self._review.moves]
        self._moves.data = losses.index(max(losses))

    def body(self) -> Iterator[Widget]:
        yield from (self._sum, self._ledger, self._moves)

    def draw(self) -> None:
        record, game = self._record, self._review
        notes = [
            "assisted" if record.assisted else "",
            f"seed {record.game.seed}",
            f"agent {record.agent}",
            f"{datetime.fromisoformat(record.finished):%Y-%m-%d %H:%M}",
            "" if game.rules == CLASSIC else describe_rules(game.rules),
        ]
        self.title_bar.show((("Review", "bold"), [(note, MUTED) for note in notes if note]))
        self._sum.show([game.ledger_line()])
        self._ledger.show(game)
        self._moves.border_title = words.accuracy(game.best_decisions, len(game.decisions)).capitalize()
        retry = hint("enter", f"Retry round {self._moves.place + 1}")
        self.key_bar.show([BACK, hint("↑↓", "Round", "down"), retry, hint("c", "Copy trace")])

    def _move_cells(self, graded: GradedMove, turn: Turn) -> Sequence[Part]:
        (state, action, _), verdict, luck = graded
        return (
            (str(state.round), "bold"),
            f"{state.health:,}",
            (f"{state.gold:,}", GOLD),
            (str(action), ACTION_COLOURS[action]),
            words.briefly(turn.suggested),
            words.briefly(verdict.best),
            words.amount(self._review.rules, verdict.lost),
            grade_mark(verdict, with_name=True),
            words.signed(luck, "z,.1f"),
        )

    def _move_lines(self, place: int, width: int) -> list[Part]:
        state, action, _ = self._review.moves[place].move
        where = "" if self._state_in_row else f"♥{state.health:,}, {state.gold:,} gold. "
        why = wrapped((where + why_move(self._review.rules, state, action), MUTED), width - 3)
        return [self._rows[place], *(part.pad_left(3) for part in why)]

    def on_picker_moved(self) -> None:
        self.redraw()

    async def on_picker_picked(self) -> None:
        await self.action_retry()

    def action_move(self, by: int) -> None:
        self._moves.move(by)

    async def action_retry(self) -> None:
        state = self._review.moves[self._moves.place].move.before
        practice = Practice(self._review.rules, [Problem(state, "Here you are again.")])
        await self.open(PracticeScreen(self.session, practice, "Retry"))

    async def action_copy(self) -> None:
        trace = format_trace(self._record.game.moves)
        self.app.copy_to_clipboard(trace + "\n")
        note = "Sent to the clipboard. If your terminal does not allow that, hold Shift and select it here."
        await self.open(
            ReadingScreen(self.session, "Trace", lambda width: line(trace, "\n\n", (note, MUTED)))
        )

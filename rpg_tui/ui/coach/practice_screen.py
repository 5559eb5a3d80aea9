"""Practice: positions with the answer hidden."""

from collections.abc import Iterator

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from rpg_tui.coach.practice import Practice, days_away
from rpg_tui.coach.reasons import why_move
from rpg_tui.exact.solver import solve
from rpg_tui.game import clock, words
from rpg_tui.game.rules import Action
from rpg_tui.play.session import Session
from rpg_tui.ui.common.keys import BACK, HELP, QUIT, key
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import FAINT, MUTED, grade_mark, line, spaced, verb
from rpg_tui.ui.game import keys
from rpg_tui.ui.game.advisor_panel import Advice, Notice
from rpg_tui.ui.game.board import Board, Position, round_title
from rpg_tui.ui.game.scene import Tale
from rpg_tui.ui.game.story import surroundings

NEXT = key("enter,space,n", "next", "Next", "The next position")
DONE = key("enter,space,n", "done", "Done")


class PracticeScreen(Page):
    HELP_TOPIC = "review"
    KEYS = [*keys.MOVES, *keys.CARDS, keys.PLAY_SELECTED, *keys.ROAD, DONE, NEXT, BACK, HELP]
    BINDINGS = [*KEYS]

    def __init__(self, session: Session, practice: Practice) -> None:
        super().__init__(session)
        self.practice = practice
        self._board = Board()

    def body(self) -> Iterator[Widget]:
        yield self._board

    def offered(self) -> list[Binding]:
        if self.practice.given is None:
            return [BACK, *keys.MOVES, HELP, QUIT]
        return [BACK, DONE if self.practice.is_done else NEXT, HELP, QUIT]

    def draw(self) -> None:
        practice = self.practice
        panel = self._board.advisor
        rules, state, note, solved = practice.problem
        given = practice.given
        verdicts = practice.verdicts
        marks = line(
            *(("○", "$error") if each.lost else ("●", "$success") for each in verdicts),
            ("·" * (len(practice.problems) - len(verdicts)), FAINT),
        )
        self.title_bar.show(
            (
                round_title(rules, state),
                [(f"Practice {practice.place + 1} of {len(practice.problems)}", "bold"), marks],
            )
        )
        tale = Tale(surroundings(rules, state), None, self._answers())
        if given is None:
            self._board.show(Position(rules, state, (), tale, {}, None))
            panel.border_title = panel.border_subtitle = ""
            panel.show(Notice([(note, MUTED), ("What is the best move?", "bold")]))
            return
        verdict = verdicts[-1]
        exact = solve(rules)
        self._board.show(Position(rules, state, (), tale, dict.fromkeys(verdict.best, "★"), exact))
        panel.border_title = line("You ", verb(given), ": ", grade_mark(verdict, with_name=True))
        comeback = (
            "in your next practice" if verdict.lost else f"in {words.counted(days_away(solved + 1), 'day')}"
        )
        panel.border_subtitle = f"This position returns {comeback}."
        panel.show(Advice(exact, state, words.aim(rules), line(why_move(rules, state, given))))
        self._board.share_rows()

    def _answers(self) -> list[tuple[Content, list[Content]]]:
        practice = self.practice
        verdicts = self.practice.verdicts
        lines = [
            (
                spaced((f"{words.position(problem.state).capitalize()}:", MUTED), verb(action), gap=" "),
                [grade_mark(verdict, True)],
            )
            for problem, action, verdict in zip(practice.problems, practice.answers, verdicts, strict=False)
        ]
        best = words.accuracy(sum(not verdict.lost for verdict in verdicts), len(verdicts))
        return lines + [(line((f"{best.capitalize()}.", "bold")), [])] * bool(verdicts)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        may_answer = self.practice.given is None and self._board.selected is not None
        return {"play_selected": may_answer, "done": self.practice.is_done}.get(action, True)

    def action_play(self, action: int) -> None:
        if self.practice.given is None:
            self.session.note_answers_shown(self.practice.problem.rules)
            self.session.keeper.keep_card(self.practice.answer(Action(action), clock.now()))
            self._board.selected = Action(action)
        self.redraw()

    def action_play_selected(self) -> None:
        self.action_play(self._board.selected or 0)

    def action_select(self, by: int) -> None:
        self._board.select(by)
        self.redraw()

    def action_scroll_road(self, by: int) -> None:
        self._board.road.scroll_road(by)

    def action_next(self) -> None:
        self.practice.deal_next()
        self._board.selected = None
        self.redraw()

    async def action_done(self) -> None:
        await self.action_back()

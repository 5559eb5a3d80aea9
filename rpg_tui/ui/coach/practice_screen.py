"""Practice: positions with the answer hidden, and a summary after the last."""

from typing import TYPE_CHECKING

from textual.binding import Binding

from rpg_tui.coach.practice import DECK_SIZE, Practice, days_away, deal
from rpg_tui.coach.reasons import why_move
from rpg_tui.exact.solver import solve
from rpg_tui.game import clock, words
from rpg_tui.game.rules import Action
from rpg_tui.ui.common.dialog import Reading
from rpg_tui.ui.common.keys import BACK, HELP, QUIT, key, labelled
from rpg_tui.ui.common.text import FAINT, MUTED, Part, aligned, grade_mark, line, verb
from rpg_tui.ui.game import keys
from rpg_tui.ui.game.board import BoardScreen, round_title
from rpg_tui.ui.game.scene import Tale
from rpg_tui.ui.game.story import surroundings

if TYPE_CHECKING:
    from rpg_tui.ui.app import RpgApp


async def open_practice(app: "RpgApp") -> None:
    session = app.session

    def gather() -> Practice:
        records = session.without_the_quests_road(app.keeper.records())
        cards = [card for card in app.keeper.practised() if card.rules != session.hidden_rules]
        return Practice(
            deal(session.outside_the_quest().rules, records, cards, session.match.game.seed, clock.now())
        )

    await app.when_ready("Dealing", gather, lambda practice: app.open(PracticeScreen(practice)))


class PracticeScreen(BoardScreen):
    KEYS = [*keys.BOARD_KEYS, key("space,n", "enter", "Next", "The next position; so does enter"), BACK, HELP]
    BINDINGS = [*KEYS]

    def __init__(self, practice: Practice) -> None:
        super().__init__()
        self.practice = practice

    def offered(self) -> list[Binding]:
        if self.practice.given is None:
            return [BACK, *keys.MOVES, HELP, QUIT]
        return [BACK, labelled(keys.ENTER, "Summary" if self.practice.is_done else "Next"), HELP, QUIT]

    def draw(self) -> None:
        practice = self.practice
        rules, state, note, _ = practice.problem
        marks = [("○", "$error") if verdict.lost else ("●", "$success") for verdict in practice.verdicts]
        marks += [("·", FAINT)] * (DECK_SIZE - len(marks))
        count = (f"Practice {len(practice.problems)} of {DECK_SIZE}", "bold")
        self.title_bar.show((round_title(rules, state), [count, line(*marks)]))
        tale = Tale(surroundings(rules, state), None, [], "")
        if practice.given is None:
            self.show_position(rules, state, tale, marks={})
            self.advice.border_title = self.advice.border_subtitle = ""
            self.show_notice((note, MUTED), ("What is the best move?", "bold"))
            return
        verdict = practice.verdicts[-1]
        self.show_position(rules, state, tale, marks=dict.fromkeys(verdict.best, "✓"))
        self.advice.border_title = line(
            "You ", verb(practice.given), ": ", grade_mark(verdict, with_name=True)
        )
        reason = why_move(rules, state, practice.given)
        self.show_advice(solve(rules), state, words.aim(rules), reason)

    def action_play(self, action: int) -> None:
        if self.practice.given is None:
            self.selected = Action(action)
            card = self.practice.answer(self.selected, clock.now())
            self.session.keeper.keep(card)
            days = words.counted(days_away(card.solved), "day")
            self.advice.border_subtitle = f"This position returns in {days}."

    async def action_enter(self) -> None:
        if self.practice.is_done:
            await self.app.switch_screen(Reading("Practice is done", self._summary()))
        elif self.practice.given is not None:
            self.practice.deal_next()
            self.selected = None
        elif self.selected is not None:
            self.action_play(self.selected)

    def _summary(self) -> list[Part]:
        practice = self.practice
        rows: list[list[Part]] = []
        for problem, action, verdict in zip(
            practice.problems, practice.answers, practice.verdicts, strict=True
        ):
            position = words.position(problem.state).capitalize()
            rows.append([(position, MUTED), verb(action), grade_mark(verdict, with_name=True)])
        return [(practice.summary, "bold"), "", *aligned(rows, "<<<")]

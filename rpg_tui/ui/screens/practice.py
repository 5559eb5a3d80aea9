"""Positions with the answer hidden: practice, or the retry of one mistake."""

from collections.abc import Iterator

from textual.widget import Widget

from rpg_tui.coach.practice import Practice, deal
from rpg_tui.coach.reasons import why_move
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import Action
from rpg_tui.play.session import Session
from rpg_tui.ui.screens.page import BACK, Page
from rpg_tui.ui.widgets.advisor import Advice, AdvisorPanel, Notice
from rpg_tui.ui.widgets.bars import round_title
from rpg_tui.ui.widgets.cards import Card
from rpg_tui.ui.widgets.table import CardsRow, VitalsRow
from rpg_tui.ui.widgets.view import GRADE_MARKS, MUTED, Lines, Part, grade_mark, hint, line, spaced


class PracticeScreen(Page):
    HELP_TOPIC = "review"
    SHOWS_ANSWERS = True
    BINDINGS = [("a", "answer(0)"), ("i", "answer(1)"), ("s", "answer(2)"), ("enter,space,n", "next")]

    def __init__(self, session: Session, practice: Practice, title: str) -> None:
        super().__init__(session)
        self.practice, self._title = practice, title
        self._vitals, self._cards = VitalsRow(practice.rules), CardsRow(practice.rules)
        self._solver, self._answers = AdvisorPanel(), Lines(id="answers", classes="panel")
        self._solver.border_title, self._answers.border_title = "Exact solver", "Your answers"

    def body(self) -> Iterator[Widget]:
        yield from (self._vitals, self._cards, self._solver, self._answers)

    def draw(self) -> None:
        practice, rules = self.practice, self.practice.rules
        (state, note), given = practice.problem, practice.given
        count = f" {practice.place + 1} of {len(practice.problems)}" if len(practice.problems) > 1 else ""
        self.title_bar.show((round_title(rules, state), [(f"{self._title}{count}", "bold")]))
        self._vitals.show(state, state)
        self._answers.show(list(self._progress()))
        if given is None:
            self._cards.show(state, {})
            self._solver.show(Notice([(note, MUTED), ("What is the best move?", "bold")]))
            self.key_bar.show([BACK, hint("a", "Adventure"), hint("i", "Invest"), hint("s", "Save")])
            return
        verdict = practice.verdicts[-1]
        self._cards.show(state, dict.fromkeys(verdict.best, "★"))
        graded = (f"{str(verdict.grade).capitalize()}. ", f"bold {GRADE_MARKS[verdict.grade][1]}")
        reason = line(graded, why_move(rules, state, given))
        self._solver.show(Advice(solve(rules), state, words.aim(rules), reason))
        self.key_bar.show([BACK, hint("enter", "Done" if practice.is_done else "Next position")])

    def _progress(self) -> Iterator[Part]:
        practice, verdicts = self.practice, self.practice.verdicts
        to_come = [("○", MUTED)] * (len(practice.problems) - len(verdicts))
        yield spaced(*map(grade_mark, verdicts), *to_come)
        if verdicts:
            best = words.accuracy(sum(verdict.lost == 0 for verdict in verdicts), len(verdicts))
            lost = words.amount(practice.rules, sum(verdict.lost for verdict in verdicts))
            yield f"{best}, {lost} lost."
        for problem, action, verdict in reversed(
            list(zip(practice.problems, practice.answers, verdicts, strict=False))
        ):
            yield line(
                (f"{words.position(problem.state).capitalize()}: ", MUTED),
                f"{action}  ",
                grade_mark(verdict, True),
            )

    def on_card_chosen(self, message: Card.Chosen) -> None:
        self.action_answer(message.action)

    def action_answer(self, action: int) -> None:
        self.practice.answer(Action(action))
        self.redraw()

    def action_next(self) -> None:
        if self.practice.is_done:
            self.action_back()
        else:
            self.practice.deal_next()
            self.redraw()


async def open_practice(page: Page) -> None:
    session = page.session
    if problems := deal(session.rules, session.records(), session.match.game.seed):
        await page.open(PracticeScreen(session, Practice(session.rules, problems), "Practice"))
    else:
        page.notify("Under these rules there is no choice that matters, so nothing to practise.")

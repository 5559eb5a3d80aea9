"""Everything between the bars of the game screen, drawn from the state of play."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from rpg_tui.coach.grading import grade
from rpg_tui.coach.reasons import why_advice, why_move
from rpg_tui.coach.review import review
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.play.session import Session
from rpg_tui.ui.widgets.advisor import Advice, AdvisorPanel, Notice
from rpg_tui.ui.widgets.die import Die, Throw
from rpg_tui.ui.widgets.finale import Finale, duel_line
from rpg_tui.ui.widgets.ledger import Ledger
from rpg_tui.ui.widgets.log import GameLog, RivalPanel, Story
from rpg_tui.ui.widgets.outcomes import OutcomesPanel
from rpg_tui.ui.widgets.status import duel_tally, status_lines
from rpg_tui.ui.widgets.table import CardsRow, VitalsRow
from rpg_tui.ui.widgets.view import MUTED, Lines, hint, line, spaced

WHILE_HIDDEN = {
    "warn": "Advice is hidden. You will be warned before a mistake.",
    "after": "The agent's choice appears once you have made yours.",
    "off": "Advice is hidden until the game ends.",
}


class Board(Vertical):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._vitals, self._cards, self._advisor = VitalsRow(rules), CardsRow(rules), AdvisorPanel()
        self._finale, self._ledger = Finale(), Ledger()
        self._die, self._log, self._rival, self._outcomes = Die(), GameLog(), RivalPanel(), OutcomesPanel()
        self._status = Lines()
        self._log.border_subtitle = spaced(hint("d", "duel"), hint("t", "stats"), hint("x", "practice"))
        self._ledger.border_subtitle = hint("r", "review each move")

    def compose(self) -> ComposeResult:
        yield from (self._vitals, self._cards, self._finale, self._advisor, self._ledger)
        yield Horizontal(self._die, self._log, self._rival, self._outcomes, id="story")
        yield self._status

    def show(self, session: Session) -> None:
        match, game = session.match, session.match.game
        self._cards.display = self._advisor.display = not game.is_over
        self._finale.display = self._ledger.display = game.is_over
        self._vitals.show(game.moves[-1].before if game.moves else game.state, game.state)
        (self._show_ending if game.is_over else self._show_choice)(session)
        self._die.show(Throw.last_in(game))
        self._log.show(Story(game, match.turns, match.shows_verdicts))
        self._outcomes.show((game.rules, game.state.gold if game.is_over else None))
        self._rival.set_class(not match.is_duel, "-absent")
        if rival := match.rival:
            self._rival.border_title = line(rival.name)
            self._rival.border_subtitle = duel_tally(match.duels_against(rival.name))
            self._rival.show(rival.as_far_as(game))
        status = list(status_lines(match, narrow=self.app.size.width < 80, short=self.app.size.height < 24))
        self._status.display = bool(status)
        self._status.show(status)

    def _show_choice(self, session: Session) -> None:
        match, advisor = session.match, session.advisor
        marks = dict.fromkeys(advisor.agent.best(match.game.state), "★") if match.shows_advice else {}
        if match.auto.is_on:
            marks[advisor.agent.choose(match.game)] = "★ ◀"
        self._cards.show(match.game.state, marks)
        self._advisor.border_title = line("Advisor: ", (advisor.title, "bold"))
        self._advisor.border_subtitle = _advisor_keys(session)
        self._advisor.show(_advice(session))

    def _show_ending(self, session: Session) -> None:
        match = session.match
        if match.rival and (result := match.duel_result):
            last_line = duel_line(result, match.rival)
        else:
            last_line = line("Can you beat the AI unaided? ", hint("c", "Challenge"))
        self._finale.show(
            match.game, "The AI" if all(turn.by_agent for turn in match.turns) else "You", last_line
        )
        self._finale.border_subtitle = hint("c", f"Challenge {session.next_rival()}") if match.rival else ""
        self._ledger.show(review(match.rules, match.game.moves))


def _advice(session: Session) -> Advice | Notice:
    match, agent = session.match, session.advisor.agent
    rules, state = match.rules, match.game.state
    if match.questioned is not None:
        verdict = grade(rules, state, match.questioned)
        warning = f"{words.DOING[match.questioned].capitalize()} here is a {verdict.grade}."
        choice = spaced(hint("enter", "Play anyway"), hint("esc", "Rethink", "escape"), gap="    ")
        return Notice([(warning, "bold $error"), "", choice], is_alarm=True)
    discounted = (f" {words.discount_note(agent)}", "$warning") if agent.is_discounted else ""
    if match.shows_advice:
        return Advice(agent, state, words.aim(rules), line(why_advice(agent, state), discounted))
    if match.shows_last_move:
        before, action, _ = match.game.moves[-1]
        looking_back = line(
            (f"In round {before.round}: ", "bold"), why_move(rules, before, action), discounted
        )
        return Advice(agent, before, f"last move (round {before.round})", looking_back)
    if session.in_challenge:
        stakes = f"End with more than {session.advisor.name}, on the same dice."
        return Notice([(stakes, "bold"), ("A win counts only without hints or undo.", MUTED)])
    return Notice([(WHILE_HIDDEN[match.level], MUTED)])


def _advisor_keys(session: Session) -> Content:
    match = session.match
    if session.in_challenge:
        return spaced(hint("d", "leave the challenge"), hint("h", "hint"))
    keys = [hint("g", "agent"), hint("v", f"advice: {match.level}")]
    worker = match.advisor.worker
    if worker and worker.has_work:
        keys.append(hint("b", "pause" if worker.is_running else "resume"))
        keys.append(hint("f", "paced" if worker.full_speed else "full speed"))
    else:
        keys.append(hint("b", "learn from blank"))
    return spaced(*keys, "" if match.shows_advice else hint("h", "hint"))

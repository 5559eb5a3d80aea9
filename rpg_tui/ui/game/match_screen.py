"""A match on the board, with the keys that play it. The game and a retry both build on this."""

from collections.abc import Iterator, Mapping

from textual.content import Content
from textual.widget import Widget

from rpg_tui.coach import agent_words
from rpg_tui.coach.grading import grade
from rpg_tui.coach.reasons import why_advice, why_move
from rpg_tui.game import words
from rpg_tui.game.game import Move
from rpg_tui.game.rules import ADVENTURE, Action
from rpg_tui.game.survival import health_needed
from rpg_tui.play.match import LEVELS, Match
from rpg_tui.play.session import Session
from rpg_tui.storage.record import Turn
from rpg_tui.ui.coach.analysis_screen import AnalysisScreen
from rpg_tui.ui.common.keys import hint
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import MUTED, grade_mark, line, spaced
from rpg_tui.ui.game import keys
from rpg_tui.ui.game.advisor_panel import Advice, Notice
from rpg_tui.ui.game.board import Board, Position
from rpg_tui.ui.game.finale import Finale
from rpg_tui.ui.game.ledger import Ledger
from rpg_tui.ui.game.scene import Encounter, Tale
from rpg_tui.ui.game.status import training_line
from rpg_tui.ui.game.story import creature, surroundings, told

SECONDS_BETWEEN_LOOKS = 0.25  # at an advisor that is learning
MOST_LINES = 12


class MatchScreen(Page):
    SMALLEST = (60, 20)

    def __init__(self, session: Session, *more: Widget) -> None:
        super().__init__(session)
        self.finale = Finale()
        self.ledger = Ledger()
        self.board = Board(self.finale, self.ledger, *more)

    @property
    def match(self) -> Match:
        raise NotImplementedError

    def body(self) -> Iterator[Widget]:
        yield self.board

    def draw_match(self, marks: Mapping[Action, str] = {}, has_room: bool = True) -> None:
        match = self.match
        advisor = self.match.advisor
        game = self.match.game
        if match.shows_advice and not match.is_doomed:
            marks = dict.fromkeys(advisor.agent.best(game.state), "★") | dict(marks)
        agent = advisor.agent if match.shows_advice else None
        self.board.show(Position(game.rules, game.state, game.moves, self._tale(), marks, agent), has_room)
        self.board.advisor.display = not game.is_over
        self.finale.display = self.ledger.display = game.is_over
        if game.is_over:
            self.ledger.show(match.review)
        else:
            self.board.advisor.border_title = line("Advisor: ", (advisor.title, "bold"))
            narrow = self.app.size.width < 80
            self.board.advisor.border_subtitle = (
                training_line(advisor.worker, narrow) if advisor.worker else ""
            )
            self.board.advisor.show(self._advice())

    def follow_learning(self) -> None:
        """No timer runs while nothing moves."""
        self.match.advisor.poll()
        if self.match.advisor.is_learning:
            self.redraw_in(SECONDS_BETWEEN_LOOKS)

    def acted(self) -> None:
        self.redraw()

    def _advice(self) -> Advice | Notice:
        match = self.match
        agent = self.match.advisor.agent
        rules = match.rules
        state = match.game.state
        if match.is_doomed:
            needed = health_needed(rules, state.round)
            cause = (
                f"you have {state.health:,} health and need {needed:,}"
                if needed <= rules.health
                else "no health is enough"
            )
            return Notice(
                [(f"There is no way home: {cause}.", "bold $error"), hint(keys.PLAY_OUT)], is_alarm=True
            )
        if match.questioned is not None:
            verdict = grade(rules, state, match.questioned)
            warning = f"{words.DOING[match.questioned].capitalize()} here is a {verdict.grade}."
            choice = spaced(hint(keys.PLAY_ANYWAY), hint(keys.RETHINK), gap="    ")
            return Notice([(warning, "bold $error"), choice], is_alarm=True)
        caveat = (agent_words.caveat(agent), "$warning")
        if match.shows_advice:
            return Advice(
                agent,
                state,
                words.aim(rules),
                spaced(caveat if caveat[0] else "", why_advice(agent, state), gap=" "),
            )
        if match.shows_last_move:
            before, action, _ = match.game.moves[-1]
            reason = spaced(caveat if caveat[0] else "", why_move(rules, before, action), gap=" ")
            return Advice(agent, before, f"your last move, in round {before.round}", reason)
        return Notice([(LEVELS[match.level], MUTED)])

    def _tale(self) -> Tale:
        match = self.match
        game = self.match.game
        encounter = None
        if game.moves and game.moves[-1].action == ADVENTURE:
            round_ = len(game.moves)
            encounter = Encounter(
                creature(game.rules, round_, game.roll(round_)), game.roll(round_), (game.seed, round_)
            )
        lines = [
            (
                line((f"{move.before.round} {'AI ' * (turn.agent is not None)}", MUTED), told(game, move)),
                self._remarks(move, turn) if match.shows_verdicts else [],
            )
            for move, turn in list(zip(game.moves, match.turns, strict=True))[-MOST_LINES:]
        ]
        return Tale(surroundings(game.rules, game.state), encounter, lines)

    def _remarks(self, move: Move, turn: Turn) -> list[Content]:
        """From the fullest to the shortest."""
        verdict = grade(self.match.rules, move.before, move.action)
        view = (
            "agent agrees" if turn.suggested == (move.action,) else f"agent: {words.briefly(turn.suggested)}"
        )
        has_view = turn.agent is None and verdict.is_decision and 0 < len(turn.suggested) < 3
        named = grade_mark(verdict, with_name=True)
        return [spaced((view, MUTED), named)] * has_view + [
            named,
            line(named[len(grade_mark(verdict)) + 1 :]),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Several actions share a key; this says whose turn it is."""
        match = self.match
        return {
            "play_out": match.is_doomed,
            "play_anyway": match.questioned is not None,
            "rethink": match.questioned is not None,
            "play_selected": self.board.selected is not None and not match.game.is_over,
        }.get(action, True)

    def play(self, action: int) -> None:
        self.match.play(Action(action))
        self.board.selected = None
        self.acted()

    async def action_play(self, action: int) -> None:
        self.play(action)

    async def action_play_selected(self) -> None:
        if self.board.selected is not None:
            await self.action_play(self.board.selected)

    def action_select(self, by: int) -> None:
        self.board.select(by)
        self.redraw()

    def action_scroll_road(self, by: int) -> None:
        self.board.road.scroll_road(by)

    def action_play_out(self) -> None:
        self.match.play_out()
        self.acted()

    def action_play_anyway(self) -> None:
        self.match.play_anyway()
        self.acted()

    def action_rethink(self) -> None:
        self.match.rethink()
        self.redraw()

    def action_undo(self) -> None:
        self.match.undo()
        self.acted()

    def action_hint(self) -> None:
        self.match.hint()
        self.redraw()

    async def action_look_ahead(self) -> None:
        match = self.match
        match.note_help()
        agent = match.advisor.agent
        ai_game = agent.play(match.game.seed).rewound(len(match.game.moves))
        await self.open(AnalysisScreen(self.session, match.game, ai_game, agent))

"""The one view of a game: the player's line beside the AI's, and the tree of the selected position."""

from collections.abc import Iterator

from textual.binding import Binding
from textual.containers import Grid
from textual.widget import Widget
from textual.widgets import OptionList

from rpg_tui.coach.grading import MARKS, Grade
from rpg_tui.coach.luck import why_luck
from rpg_tui.coach.reasons import why_move
from rpg_tui.coach.review import GradedMove, review
from rpg_tui.exact.lookahead import look_ahead
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.game.rules import ACTIONS, ADVENTURE, Action, State
from rpg_tui.game.trace import format_trace
from rpg_tui.play.match import Match
from rpg_tui.play.session import Session
from rpg_tui.ui.common.dialog import Reading
from rpg_tui.ui.common.keys import BACK, HELP, key, list_keys
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import GOLD, GRADE_COLOURS, MUTED, Part, grade_mark, line, muted, spaced, verb
from rpg_tui.ui.common.widgets import Choices, Lines
from rpg_tui.ui.game.endings import Endings
from rpg_tui.ui.game.road_strip import Journey, RoadStrip
from rpg_tui.ui.game.tree import PositionTree

ROWS = list_keys("Choose", "Choose a round, or a row of the tree")
DEEPER = key("right,e", "deeper", "Deeper", "Go into the tree, and down to the position that a row leads to")
HIGHER = key("left,backspace", "higher", "Back up", "Go back up the tree, and out to the rounds")
RETRY = key("enter", "enter", "Retry", "Play on from this round, on the same dice; it is not stored")
COPY = key("c", "copy", "Copy", "Copy the game as a trace")
MOST_TERMS = 8


class AnalysisScreen(Page):
    KEYS = [*ROWS, DEEPER, HIGHER, RETRY, COPY, BACK, key("r", "app.back", "Back"), HELP]
    BINDINGS = [*KEYS]

    def __init__(self, session: Session, match: Match) -> None:
        """A game that is over opens on its costliest move, and one under way in the tree of its position."""
        super().__init__(session)
        self._match = match
        self._game = match.game
        self._review = match.review
        self._ai_review = review(match.rules, match.ai_game.moves)
        self._walked: list[State] = []  # down the tree from the selected round
        self._sum = Lines(id="sum")
        self._road = RoadStrip()
        self._rounds = Choices(id="rounds", classes="panel")
        self._endings = [Endings(action) for action in ACTIONS]
        self._tree = PositionTree()
        self._why = Lines(id="why", classes="panel prose")
        self._why.border_subtitle = spaced(
            *((f"{MARKS[each]} {each}", GRADE_COLOURS[each]) for each in Grade)
        )

    def body(self) -> Iterator[Widget]:
        yield from (self._sum, self._road)
        yield Grid(self._rounds, self._tree, self._why, *self._endings)

    def offered(self) -> list[Binding]:
        if self._is_in_tree:
            return [BACK, ROWS[0], DEEPER, HIGHER, HELP]
        return [BACK, ROWS[0], DEEPER, RETRY, COPY, HELP]

    @property
    def _is_in_tree(self) -> bool:
        return self._tree.highlighted is not None

    @property
    def _so_far(self) -> Game:
        """The game as it stood when the selected round began."""
        return self._game.rewound(self._rounds.row)

    @property
    def _state(self) -> State:
        return self._walked[-1] if self._walked else self._so_far.state

    def draw(self) -> None:
        rules = self._game.rules
        is_opening = not self._rounds.options
        self._list_rounds()
        if is_opening:
            costs = [graded.verdict.lost for graded in self._review.moves]
            self._rounds.go_to(costs.index(max(costs)) if self._game.is_over else len(costs))
        self._tree.show(
            self._match.advisor.agent, self._state, bar_width=max(0, self.app.size.width // 2 - 52)
        )
        if is_opening and not self._game.is_over:
            self._tree.go_to(0)

        notes = [f"AI: {self._match.ai_title}", f"seed {self._game.seed}"]
        if self._match.ai_title != self._match.advisor.title:  # its own values were not stored
            notes[0] += f"; in the tree, {self._match.advisor.title}"
        self.title_bar.show((line(("Analysis", "bold"), f"  {words.aim(rules)}"), muted(*notes)))
        self._sum.display = self._game.is_over
        if self._game.is_over:
            self._sum.show([self._review.ledger_line()])
        self._road.display = self.is_tall
        self._road.show(Journey(rules, self._state.round, self.app.size.width, has_pictures=True))
        if self._is_in_tree or self._so_far == self._game:
            self._explain_branch()
        else:
            self._explain_move(self._review.moves[self._rounds.row])

    def _list_rounds(self) -> None:
        mine = self._review.moves
        theirs = self._ai_review.moves
        heading = ["", "you", "", "AI", ""]
        if self.is_large:
            heading = ["", "you", "", "cost", "luck", "", "AI", "", "cost", "luck", ""]
        rows = [muted(*heading)]
        for number in range(max(len(mine) + (not self._game.is_over), len(theirs))):
            rows.append([(str(number + 1), "bold"), *self._cells(mine, number), *self._cells(theirs, number)])
        sides = "><<>>><<>>>" if self.is_large else "><<<<"
        choosable = len(mine) + (not self._game.is_over)
        self._rounds.show_table(rows, sides, gap=2 if self.is_large else 1, choosable=choosable)
        self._rounds.border_title = words.capital(self._review.accuracy) if mine else "Rounds"

    def _cells(self, moves: tuple[GradedMove, ...], number: int) -> list[Part]:
        cells: list[Part] = [""] * 5
        if number < len(moves):
            (_, action, (_, health, gold)), verdict, luck = moves[number]
            cells = [
                verb(action),
                grade_mark(verdict),
                f"{verdict.lost:,.1f}" if verdict.lost else "",
                (words.signed(luck, "z,.1f") if action == ADVENTURE else "", MUTED),
                line(f"{health:,}♥ ", (f"{gold:>3,}", GOLD)) if health else ("died", "$error"),
            ]
        return cells if self.is_large else cells[:2]

    def _explain_move(self, graded: GradedMove) -> None:
        rules = self._game.rules
        state, action, _ = graded.move
        self._show_endings(action)
        title = line(f"Round {state.round}: ", verb(action), "  ", grade_mark(graded.verdict, True))
        if graded.verdict.lost:
            title += f", costing {words.gap(rules, graded.verdict.lost)}"
        self._why.border_title = title
        lines: list[Part] = [why_move(rules, state, action)]
        if action == ADVENTURE and (self.is_tall or not graded.verdict.lost):  # else there is no room
            lines.append((why_luck(rules, state, self._game.roll(state.round)), MUTED))
        self._why.show(lines)

    def _explain_branch(self) -> None:
        rules = self._game.rules
        action, _ = self._tree.branches[self._tree.row]
        option = look_ahead(rules, self._state)[action]
        self._show_endings(action)
        values = [words.amount(rules, branch.value) for branch in option.branches]
        title = f"Q({words.VERBS[action]}) = {words.amount(rules, option.worth)}"
        if 1 < len(values) <= MOST_TERMS:
            title += f" = ({' + '.join(values)}) / {len(values)}"
        self._why.border_title = title
        self._why.show([why_move(rules, self._state, action)])

    def _show_endings(self, selected: Action) -> None:
        """Of the selected move or, in a large window, of all three."""
        for endings in self._endings:
            endings.display = self.is_large or endings.action == selected
            endings.show((self._game.rules, self._state))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """A click on a round leaves the tree."""
        if event.option_list is self._rounds:
            self._walked = []
            self._tree.highlighted = None
        self.redraw()

    def action_move(self, by: int) -> None:
        selected = self._tree if self._is_in_tree else self._rounds
        selected.go_to(selected.row + by)

    def action_deeper(self) -> None:
        """From a move it first steps to the move's outcome."""
        _, outcome = self._tree.branches[self._tree.row]
        if not self._is_in_tree:
            self._tree.go_to(0)
        elif outcome is None:
            self._tree.go_to(self._tree.row + 1)
        elif not self._game.rules.is_over(outcome.state):
            self._walked.append(outcome.state)
            self._tree.go_to(0)

    def action_higher(self) -> None:
        if self._walked:
            self._walked.pop()
            self._tree.go_to(0)
        else:
            self._tree.highlighted = None

    async def action_enter(self) -> None:
        if self._is_in_tree:
            self.action_deeper()
        else:
            await self.shell.begin(lambda: self.session.retry(self._match, self._so_far))

    async def action_copy(self) -> None:
        if self._game.is_over:
            trace = format_trace(self._game.moves)
            self.app.copy_to_clipboard(trace + "\n")
            note = "Sent to the clipboard. If your terminal cannot do that, select it; the help says how."
            await self.open(Reading("Trace", [trace, "", (note, MUTED)]))

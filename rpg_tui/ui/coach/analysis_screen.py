"""The one view of a game: the player's line beside the AI's, and the tree of the selected position."""

from collections.abc import Iterator
from itertools import zip_longest

from textual.binding import Binding
from textual.containers import Grid
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from rpg_tui.coach.grading import MARKS, Grade
from rpg_tui.coach.luck import why_luck
from rpg_tui.coach.reasons import why_move
from rpg_tui.coach.review import GradedMove, review
from rpg_tui.exact.lookahead import Option
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.game.rules import ACTIONS, ADVENTURE, Rules, State
from rpg_tui.game.trace import format_trace
from rpg_tui.play.match import Match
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
NO_MOVE: list[Part] = [""] * 5


class AnalysisScreen(Page):
    KEYS = [*ROWS, DEEPER, HIGHER, RETRY, COPY, BACK, key("r", "app.back", "Back"), HELP]
    BINDINGS = [*KEYS]

    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match
        self._game = match.game
        self._review = match.review
        self._ai_cells = [_cells(graded) for graded in review(match.rules, match.ai_game.moves).moves]
        self._walked: list[State] = []  # down the tree from the selected round
        self._road = RoadStrip()
        self._rounds = Choices(id="rounds", classes="panel")
        self._endings = [Endings(action) for action in ACTIONS]
        self._tree = PositionTree()
        self._why = Lines(id="why", classes="panel prose")
        self._why.border_subtitle = spaced(
            *((f"{MARKS[each]} {each}", GRADE_COLOURS[each]) for each in Grade)
        )

    def body(self) -> Iterator[Widget]:
        if self._game.is_over:
            yield Static(self._review.ledger_line(), id="sum")
        yield self._road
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

    def on_mount(self) -> None:
        """A game that is over opens on its costliest move, and one under way in the tree of its position."""
        self.draw()
        costs = [graded.verdict.lost for graded in self._review.moves]
        if self._game.is_over:
            self._rounds.go_to(costs.index(max(costs)))
        else:
            self._rounds.go_to(len(costs))
            self._tree.go_to(0)

    def draw(self) -> None:
        match = self._match
        state = self._state
        width = self.app.size.width
        ai = f"AI: {match.ai_title}"
        if match.ai_title != match.advisor.title:  # its own values were not stored
            ai += f"; in the tree, {match.advisor.title}"
        title = spaced(("Analysis", "bold"), words.aim(match.rules))
        self.title_bar.show((title, muted(ai, f"seed {match.game.seed}")))
        self._road.display = self.is_tall
        self._road.show(Journey(match.rules, state.round, width, has_pictures=True))
        self._list_rounds()
        self._tree.show(match.advisor.agent, state, bar_width=max(0, width // 2 - 52))

        luck = []
        if self._is_in_tree or self._so_far == match.game:
            option, _ = self._tree.branches[self._tree.row]
            action = option.action
            self._why.border_title = _backup(match.rules, option)
        else:
            graded = self._review.moves[self._rounds.row]
            action = graded.move.action
            self._why.border_title = _verdict(match.rules, graded)
            if action == ADVENTURE and (self.is_tall or not graded.verdict.lost):  # else there is no room
                luck = muted(why_luck(match.rules, state, match.game.roll(state.round)))
        self._why.show([why_move(match.rules, state, action), *luck])
        for endings in self._endings:
            endings.display = self.is_large or endings.action == action
            endings.show((match.rules, state))

    def _list_rounds(self) -> None:
        mine = [_cells(graded) for graded in self._review.moves]
        self._rounds.border_title = words.capital(self._review.accuracy) if mine else "Rounds"
        if not self._game.is_over:
            mine.append(NO_MOVE)  # the round to be played can be chosen too
        rows = [muted("", "you", "", "cost", "luck", "", "AI", "", "cost", "luck", "")]
        for number, (you, ai) in enumerate(zip_longest(mine, self._ai_cells, fillvalue=NO_MOVE), 1):
            rows.append([(str(number), "bold"), *you, *ai])
        if self.is_large:
            self._rounds.show_table(rows, "><<>>><<>>>", gap=2, choosable=len(mine))
        else:
            moves_and_marks = [row[:3] + row[6:8] for row in rows]
            self._rounds.show_table(moves_and_marks, "><<<<", gap=1, choosable=len(mine))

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
            await self.app.begin(lambda: self.session.retry(self._match, self._so_far))

    async def action_copy(self) -> None:
        if self._game.is_over:
            trace = format_trace(self._game.moves)
            self.app.copy_to_clipboard(trace + "\n")
            note = "Sent to the clipboard. If your terminal cannot do that, select it; the help says how."
            await self.open(Reading("Trace", [trace, "", (note, MUTED)]))


def _cells(graded: GradedMove) -> list[Part]:
    (_, action, (_, health, gold)), verdict, luck = graded
    return [
        verb(action),
        grade_mark(verdict),
        f"{verdict.lost:,.1f}" if verdict.lost else "",
        (words.signed(luck, "z,.1f") if action == ADVENTURE else "", MUTED),
        line(f"{health:,}♥ ", (f"{gold:>3,}", GOLD)) if health else ("died", "$error"),
    ]


def _verdict(rules: Rules, graded: GradedMove) -> Content:
    move, verdict, _ = graded
    title = line(f"Round {move.before.round}: ", verb(move.action), "  ", grade_mark(verdict, with_name=True))
    if verdict.lost:
        title += f", costing {words.gap(rules, verdict.lost)}"
    return title


def _backup(rules: Rules, option: Option) -> str:
    """A Q-value as the mean of what the rolls lead to."""
    values = [words.amount(rules, branch.value) for branch in option.branches]
    title = f"Q({words.VERBS[option.action]}) = {words.amount(rules, option.worth)}"
    if 1 < len(values) <= MOST_TERMS:
        title += f" = ({' + '.join(values)}) / {len(values)}"
    return title

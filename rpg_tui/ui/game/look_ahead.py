"""The look-ahead: a position as a tree that can be walked down and back."""

from collections.abc import Iterator

from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Tree

from rpg_tui.coach.reasons import why_move
from rpg_tui.exact.lookahead import look_ahead
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, Action, State
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.session import Session
from rpg_tui.ui.common.keys import BACK, HELP, QUIT, key, list_keys
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import MUTED, Part, line
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.game.road_strip import Journey, RoadStrip
from rpg_tui.ui.game.spread import Opening, Spread
from rpg_tui.ui.game.tree import Branch, PositionTree

ROWS = list_keys("Choose", "Choose a move or a roll")
DOWN = key("right,enter", "walk_down", "Go there", "Walk down to the position that it leads to")
UP = key("left,backspace", "walk_up", "Step back", "Walk back up")
MOST_TERMS = 8


class LookAheadScreen(Page):
    KEYS = [*ROWS, DOWN, UP, BACK, key("e", "back", "Back"), HELP]
    BINDINGS = [*KEYS]

    def __init__(
        self, session: Session, advisor: Advisor, state: State, selected: Action | None = None
    ) -> None:
        super().__init__(session)
        self._advisor = advisor
        self._rules = advisor.rules
        options = look_ahead(self._rules, state)[: selected or 0]
        self._path = [(state, sum(1 + len(option.outcomes) for option in options))]  # each with its cursor
        self._road = RoadStrip()
        self._tree = PositionTree(has_cursor=True)
        self._note = Lines(classes="prose")
        self._spreads = [Spread() for _ in ACTIONS]

    def body(self) -> Iterator[Widget]:
        yield from (self._road, Horizontal(self._tree, *self._spreads, id="views"), self._note)

    def offered(self) -> list[Binding]:
        return [BACK, ROWS[0], DOWN, UP, HELP, QUIT]

    def draw(self) -> None:
        state, row = self._path[-1]
        rules = self._rules
        advisor = self._advisor
        advisor.poll()
        if advisor.is_learning:
            self.redraw_in(0.25)
        trail = " › ".join(f"{each.health:,}♥ {each.gold:,} gold" for each, _ in self._path[-3:])
        self.title_bar.show(
            (
                line(("Look ahead", "bold"), (f"  {words.aim(rules)}", MUTED)),
                [*[trail] * (len(self._path) > 1), (f"agent: {advisor.title}", MUTED)],
            )
        )
        self._road.display = self.is_tall or bool(rules.road)
        self._road.show(Journey(rules, state.round, self.app.size.width))
        place = rules.terms(state.round).place
        self._tree.border_title = line(words.position(state).capitalize(), f" ({place})" * bool(place))
        self._tree.border_subtitle = "dies: before the end, with best play"
        self._tree.show(advisor.agent, state, bar_width=(self.app.size.width - 70) * self.is_large)
        with self.prevent(Tree.NodeHighlighted):
            self._tree.branches.move_cursor_to_line(row)
        self._note.show(self._explained(state, self._tree.rows[row]))
        for action, spread in zip(ACTIONS, self._spreads, strict=True):
            spread.display = self.is_large or action == self._tree.rows[row][0]
            spread.set_class(self.is_large and action == self._tree.rows[row][0], "-selected")
            spread.show(Opening(rules, state, action))

    def _explained(self, state: State, branch: Branch) -> list[Part]:
        rules = self._rules
        action, outcome = branch
        option = look_ahead(rules, state)[action]
        values = [words.amount(rules, each.value) for each in option.outcomes]
        terms = values if len(values) <= MOST_TERMS else [*values[:3], "…", values[-1]]
        mean = (
            f"({' + '.join(terms)}) / {len(values)}" if len(values) > 1 else "the one position that follows"
        )
        lines: list[Part] = [
            line((f"Q({action}) = {words.amount(rules, option.worth)}", "bold"), f" = {mean}")
        ]
        if outcome is None:
            return [*lines, (why_move(rules, state, action), MUTED)]
        if rules.is_over(outcome.state):
            return [*lines, ("The game ends here, so this is what it pays.", MUTED)]
        return [*lines, ("A position is worth as much as its best move. Go there to see its moves.", MUTED)]

    def on_tree_node_selected(self, event: Tree.NodeSelected[Branch]) -> None:
        """A click chooses a row, and another walks down it."""
        if event.node.data in self._tree.rows:
            by = self._tree.rows.index(event.node.data) - self._path[-1][1]
            self.action_move(by) if by else self.action_walk_down()

    def action_move(self, by: int) -> None:
        state, row = self._path[-1]
        self._path[-1] = state, max(0, min(row + by, len(self._tree.rows) - 1))
        self.redraw()

    def action_walk_down(self) -> None:
        """From a move it first steps to the move's outcome."""
        _, outcome = self._tree.rows[self._path[-1][1]]
        if outcome is None:
            self.action_move(1)
        elif not self._rules.is_over(outcome.state):
            self._path.append((outcome.state, 0))
            self.redraw()

    def action_walk_up(self) -> None:
        self._path = self._path[:-1] or self._path
        self.redraw()

"""The widgets that show one position: in a game, a retry or practice."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from rpg_tui.exact.agent import Agent
from rpg_tui.game import words
from rpg_tui.game.game import Move
from rpg_tui.game.rules import ACTIONS, Action, Rules, State
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import FAINT, GOLD, Part, line, wrapped
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.game.advisor_panel import Advice, AdvisorPanel
from rpg_tui.ui.game.cards import MoveCard, Offer
from rpg_tui.ui.game.endings import Endings, Opening
from rpg_tui.ui.game.road_strip import Journey, RoadStrip
from rpg_tui.ui.game.scene import Scene, Tale
from rpg_tui.ui.game.tree import PositionTree
from rpg_tui.ui.game.vitals import GoldPanel, HealthPanel, Vitals

MOST_PIPS = 12
FIXED_ROWS = 18  # the title, health and gold, the cards, the advisor and the footer


class Position(NamedTuple):
    rules: Rules
    state: State
    moves: tuple[Move, ...]  # that led here, if known
    tale: Tale
    marks: Mapping[Action, str]
    agent: Agent | None  # whose view of the position may be shown beside it


class Board(Horizontal):
    selected: Action | None = None

    def __init__(self, *under_the_cards: Widget) -> None:
        super().__init__()
        self.road = RoadStrip()
        self.advisor = AdvisorPanel()
        self.scene = Scene()
        self._goal = Lines(id="goal")
        self._gauges = (HealthPanel(), GoldPanel())
        self._cards = [MoveCard(a) for a in ACTIONS]
        self.vitals = Horizontal(*self._gauges, id="vitals")
        self.cards = Horizontal(*self._cards, id="cards")
        self._others = under_the_cards
        self._side: tuple[PositionTree, Endings] | None = None
        self._side_column = Vertical(id="side")

    def compose(self) -> ComposeResult:
        yield Vertical(
            self.road, self._goal, self.scene, self.vitals, self.cards, self.advisor, *self._others
        )
        yield self._side_column

    def select(self, by: int) -> None:
        self.selected = ACTIONS[min(by, 0) if self.selected is None else (self.selected + by) % len(ACTIONS)]

    def show(self, position: Position, has_room: bool = True) -> None:
        """Without `has_room`, what follows the cards needs the rows of the road and the scene."""
        rules, state, moves, tale, marks, _ = position
        page = cast(Page, self.screen)
        is_over = rules.is_over(state)
        self.road.display = has_room and (page.is_tall or bool(rules.road))
        self._goal.display = has_room and not self.road.display and not is_over
        self.vitals.display = has_room
        self.scene.display = has_room and not (self.road.display and self.app.size.height < 24)
        self.cards.display = not is_over
        self.road.show(
            Journey(rules, state.round - (not state.health), self.app.size.width, moves, page.is_tall)
        )
        self._goal.show([(words.goal(rules), "bold")])
        self.scene.show(tale)
        for gauge in self._gauges:
            gauge.show(Vitals(rules, moves[-1].before if moves else state, state))
        for card in () if is_over else self._cards:
            card.show(Offer(rules, state, marks.get(card.action, ""), card.action == self.selected))
        self._show_side(position, page.is_large)

    def share_rows(self, taken: int = 0) -> None:
        """Where rows are short, a reason's third line beats the scene. `taken` rows lie under the board."""
        advice = self.advisor.data
        width, height = self.app.size
        if not self.advisor.display or not isinstance(advice, Advice):
            return
        spare = height - taken - FIXED_ROWS - (5 if self.road.display else 1)
        is_long = spare > 0 and len(wrapped(advice.reason, width - 4)) > 2
        self.advisor.set_class(is_long, "-long")
        self.scene.display &= spare > is_long or not self.road.display

    def _show_side(self, position: Position, is_large: bool) -> None:
        rules, state, _, _, _, agent = position
        self._side_column.display = is_large and agent is not None
        if not is_large or agent is None:
            return
        if self._side is None:  # made only when needed, which keeps the first frame quick
            self._side = PositionTree(), Endings()
            self._side_column.mount(*self._side)
        self._side[0].show(agent, state)
        self._side[1].show(
            Opening(rules, state, agent.best(state)[0] if self.selected is None else self.selected)
        )


def round_title(rules: Rules, state: State) -> Part:
    over = rules.is_over(state)
    now = state.round - over
    title = (f"Round {now} of {rules.rounds}", "bold")
    if rules.rounds > MOST_PIPS or rules.road:
        return title
    pip = ("✖ ", "$error") if state.health == 0 else ("● " if over else "◉ ", GOLD)
    return line(title, "  ", ("● " * (now - 1), GOLD), pip, ("○ " * (rules.rounds - now), FAINT))

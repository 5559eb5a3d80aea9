"""A position on screen, with the keys that choose a move. Games and practice build on this."""

from collections.abc import Iterator, Mapping

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from rpg_tui.game import words
from rpg_tui.game.game import Move
from rpg_tui.game.rules import ACTIONS, Action, Rules, State
from rpg_tui.play.session import Session
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import FAINT, GOLD, Part, line, wrapped
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.game.advice_panel import Advice, AdvicePanel, Notice
from rpg_tui.ui.game.cards import MoveCard, Offer
from rpg_tui.ui.game.road_strip import Journey, RoadStrip
from rpg_tui.ui.game.scene import Scene, Tale
from rpg_tui.ui.game.vitals import GoldPanel, HealthPanel, Vitals

MOST_PIPS = 12
SIDE_WIDTH = 62
OTHER_ROWS = 10  # the title, health and gold, the cards and the footer


class BoardScreen(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.selected: Action | None = None
        self.advice = AdvicePanel()
        self.side = Vertical(id="side")
        self._road = RoadStrip()
        self._goal = Lines(id="goal")
        self._scene = Scene()
        self._vitals = (HealthPanel(), GoldPanel())
        self._cards = [MoveCard(action) for action in ACTIONS]
        self._card_row = Horizontal(*self._cards, id="cards")

    def under_the_cards(self) -> list[Widget]:
        return [self.advice]

    def body(self) -> Iterator[Widget]:
        vitals = Horizontal(*self._vitals, id="vitals")
        board = Vertical(self._road, self._goal, self._scene, vitals, self._card_row, *self.under_the_cards())
        yield Horizontal(board, self.side)

    def show_position(
        self,
        rules: Rules,
        state: State,
        tale: Tale,
        marks: Mapping[Action, str],
        moves: tuple[Move, ...] = (),
    ) -> None:
        is_over = rules.is_over(state)
        marked_round = state.round if state.health else state.round - 1
        self._road.display = self.is_tall or (bool(rules.road) and not (is_over and self.is_short))
        self._road.show(Journey(rules, marked_round, self._width, moves, self.is_tall))
        self._goal.display = not self._road.display and not is_over
        self._goal.show([(words.goal(rules), "bold")])
        self._scene.show(tale)
        for panel in self._vitals:
            panel.show(Vitals(rules, moves[-1].before if moves else state, state))
        self._card_row.display = not is_over
        if is_over:
            self._scene.display = True
        else:
            for card in self._cards:
                card.show(Offer(rules, state, marks.get(card.action, ""), card.action == self.selected))

    def show_advice(self, advice: Advice | Notice) -> None:
        """A long reason takes its rows from the scene."""
        self.advice.show(advice)
        rows = 4
        if isinstance(advice, Advice):
            rows = 6 + max(2, len(wrapped(advice.reason, self._width - 4)))
        road_rows = max(5, self._road.outer_size.height) if self._road.display else 1
        room = max(5, self.app.size.height - OTHER_ROWS - road_rows)
        self.advice.styles.height = min(rows, room)
        self._scene.display = rows < room

    @property
    def _width(self) -> int:
        return self.app.size.width - SIDE_WIDTH if self.side.display else self.app.size.width

    def action_select(self, by: int) -> None:
        if self.selected is None:
            self.selected = ACTIONS[0] if by > 0 else ACTIONS[-1]
        else:
            self.selected = ACTIONS[(self.selected + by) % len(ACTIONS)]

    def action_scroll_road(self, by: int) -> None:
        self._road.scroll_road(by)


def round_title(rules: Rules, state: State) -> Part:
    now = state.round - 1 if rules.is_over(state) else state.round
    title = (f"Round {now} of {rules.rounds}", "bold")
    if rules.rounds > MOST_PIPS or rules.road:
        return title
    return line(title, "  ", ("● " * now, GOLD), ("○ " * (rules.rounds - now), FAINT))

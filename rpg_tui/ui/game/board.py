"""A position on screen, with the keys that choose a move. Games and practice build on this."""

from collections.abc import Iterator, Mapping

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from rpg_tui.coach import agent_words
from rpg_tui.exact.agent import Agent
from rpg_tui.game import words
from rpg_tui.game.game import Move
from rpg_tui.game.rules import ACTIONS, Action, Rules, State
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import FAINT, GOLD, Part, centred, line, spaced, wrapped
from rpg_tui.ui.common.values_table import values_table
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.game.cards import MoveCard, Offer
from rpg_tui.ui.game.road_strip import Journey, RoadStrip
from rpg_tui.ui.game.scene import Scene, Tale
from rpg_tui.ui.game.vitals import GoldPanel, HealthPanel, Vitals

MOST_PIPS = 12
SIDE_WIDTH = 62
OTHER_ROWS = 12  # the title, health and gold, the cards, the frame of the advice and the footer


class BoardScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self.selected: Action | None = None
        self.advice = Lines(classes="panel")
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
                card.set_class(card.action == self.selected, "-selected")
                card.show(Offer(rules, state, marks.get(card.action, "")))

    def show_advice(self, agent: Agent, state: State, caption: str, reason: str) -> None:
        """An AI's Q-values beside the exact ones. A long reason takes its rows from the scene."""
        width = self._width - 4
        table = values_table(agent, state, width, caption)
        why = wrapped(spaced(agent_words.caveat(agent), reason, gap=" "), width)
        height = self._make_room(len(table) + max(2, len(why)))
        if height < len(table) + len(why) and height != len(table):
            del table[0]  # the heading gives way to the reason
        self.advice.remove_class("-alarm")
        self.advice.show([*table, *why])

    def show_notice(self, *lines: Part, is_alarm: bool = False) -> None:
        """In place of the advice."""
        self._make_room(2)
        self.advice.set_class(is_alarm, "-alarm")
        self.advice.show([centred(text, self._width - 4) for text in lines])

    def _make_room(self, wanted: int) -> int:
        """Gives the rows that the advice gets inside its frame."""
        road_rows = max(5, self._road.outer_size.height) if self._road.display else 1
        room = max(3, self.app.size.height - OTHER_ROWS - road_rows)
        rows = min(wanted, room)
        self.advice.styles.height = rows + 2
        self._scene.display = wanted < room
        return rows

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

"""What the screens with a value map share: its keys, the selected state's values, and a learner's prints."""

import io
import sys
from collections.abc import Sequence

from textual import events
from textual.content import Content

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.scoring import Score
from rpg_tui.game import words
from rpg_tui.game.rules import State
from rpg_tui.lab.value_map import COST, TRIES, VALUE, ValueMap, is_blank
from rpg_tui.ui.common.keys import key
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import MUTED, Part, line
from rpg_tui.ui.common.values_table import values_table
from rpg_tui.ui.common.widgets import Lines, View
from rpg_tui.ui.lab.map_view import MapView, Move, Sight

CHOOSE = key("right", "arrow(0, 1)", "Choose", "Select a state on the map, or a setting", shown="←→")
CHANGE = key("up", "arrow(-1, 0)", "Change", "Select a state on the map, or change the setting", shown="↑↓")
COSTLIEST = key("k", "costliest", "Costliest", "Select the next of its costliest errors")
COSTS = key("v", f"lens('{COST}')", "Costs", "Colour the map by what its move costs, and show the best move")
COUNTS = key("t", f"lens('{TRIES}')", "Tries", "Colour the map by how often it tried each state")
MAP_KEYS = [
    CHOOSE,
    CHANGE,
    key("left", "arrow(0, -1)", ""),
    key("down", "arrow(1, 0)", ""),
    key("n,pagedown", "round(1)", "Round", "Select the round before, or the next round", shown="b n"),
    key("b,pageup", "round(-1)", ""),
    COSTLIEST,
    COSTS,
    COUNTS,
]
MAP_IDEAS = {
    "The map": "Each round is a block, with health down and gold across. A cell's colour is the AI's highest "
    "Q-value there, and its letter is the move that has it; a tie has no letter. ! marks the five errors "
    "that cost it most. A cell that holds several states shows one, and ← → go through them all.",
    "Exact score": "What the AI gets on average if it always makes the move that it values most. It is "
    "worked out from the odds, which the AI never sees.",
}


class Printed(io.TextIOBase):
    """Stands in for standard output. It keeps only the end, since a learner may print at every move."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-1_000:]
        return len(text)

    def last_lines(self, count: int) -> list[Part]:
        return [line(("print  ", MUTED), text[:70]) for text in self.text.splitlines()[-count:]]


PRINTED = Printed()


class StatePanel(View[tuple[Score, State]]):
    DEFAULT_CLASSES = "panel"

    def draw(self, data: tuple[Score, State]) -> list[Content]:
        score, state = data
        return values_table(score.agent, state, self.size.width, score.agent.name)


class MapPage(Page):
    score: Score  # of the AI on the map

    def __init__(self) -> None:
        super().__init__()
        self.value_map = ValueMap(self.session.rules)
        self.map_view = MapView(self.value_map)
        self.state_panel = StatePanel()
        self.status = Lines(classes="prose")

    def on_screen_resume(self) -> None:
        sys.stdout = sys.stderr = PRINTED  # Textual puts the real ones back when the app ends

    def show_map(self, agent: Agent, errors: Sequence[State] = (), moves: Sequence[Move] = ()) -> None:
        self.map_view.show(Sight(agent, self.value_map.cursor, self.value_map.lens, errors, moves))

    def show_state(self) -> None:
        score = self.score
        state = self.value_map.cursor
        title = words.position(state).capitalize()
        if (count := self.value_map.states_in_cell(state)) > 1:
            title += f" (one of {count:,} states in this cell)"
        self.state_panel.border_title = title
        self.state_panel.border_subtitle = "" if is_blank(score.agent) else _reach_and_cost(score, state)
        self.state_panel.show((score, state))

    def selected(self) -> None:
        """The player has moved the cursor."""
        raise NotImplementedError

    def on_click(self, event: events.Click) -> None:
        if "node" in event.style.meta:
            self.value_map.cursor = self.value_map.graph.state(int(event.style.meta["node"]))
            self.selected()
            self.acted()

    def action_arrow(self, down: int, right: int) -> None:
        self.value_map.move(down, right)
        self.selected()

    def action_round(self, by: int) -> None:
        self.value_map.turn_round(by)
        self.selected()

    def action_costliest(self) -> None:
        self.value_map.go_to_costliest(self.score, after=self.value_map.cursor)
        self.selected()

    def action_lens(self, lens: str) -> None:
        self.value_map.lens = VALUE if self.value_map.lens == lens else lens


def _reach_and_cost(score: Score, state: State) -> Content:
    reached = f"reached in {words.percent(score.reach[score.agent.graph.node(state)])} of its games"
    if cost := score.cost_in(state):
        return line(reached, (f", costs {words.gap(score.agent.rules, cost)} a game", "bold $error"))
    return line(reached)

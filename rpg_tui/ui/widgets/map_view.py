"""The policy map, with the selected state's values and how they have moved."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.solver import exact_value, solve
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, State
from rpg_tui.lab.policy_map import PolicyMap
from rpg_tui.lab.run import Run
from rpg_tui.ui.widgets.chart import Chart, Drawing, Series
from rpg_tui.ui.widgets.map_grid import MapData, MapGrid
from rpg_tui.ui.widgets.view import ACTION_COLOURS, MUTED, Part, View, line


class Cell(NamedTuple):
    agent: Agent
    state: State
    history: list[list[float]]  # [action][checkpoint]


class CellPanel(View[Cell]):
    DEFAULT_CLASSES = "panel"

    def changed(self, before: Cell | None, data: Cell) -> None:
        self.border_title = words.position(data.state).capitalize()

    def draw(self, data: Cell) -> Iterator[Part]:
        agent, state, history = data
        exact = solve(agent.rules)
        true = [value or 0 for value in exact.values(state)]
        top = max(*true, *map(max, history))
        size = max(9, len(words.amount(agent.rules, top)) + 2)
        room = max(1, self.size.width - 2 * size - 23)
        yield (f"{'':12}{'learned':>{size}}{'exact':>{size}}{'tries':>9}  during the run", MUTED)
        for action, q, tries in zip(ACTIONS, agent.values(state), agent.tries(state), strict=True):
            moments = np.linspace(0, len(history[action]) - 1, min(room, len(history[action]))).round()
            if self.size.height > 7:
                yield ""
            yield line(
                ("★ " if action in agent.best(state) else "  ", "bold $success"),
                f"{str(action).capitalize():<10}{'untried' if q is None else words.value(agent, q):>{size}}",
                f"{words.amount(agent.rules, true[action]):>{size}}",
                (" ✓" if action in exact.best(state) else "  ", "$success"),
                (f"{words.short(tries or 0):>7}  ", MUTED),
                (
                    words.sparkline([history[action][int(at)] for at in moments], 0, top),
                    ACTION_COLOURS[action],
                ),
            )


class MapView(Vertical):
    def __init__(self) -> None:
        super().__init__(id="map")
        self._grid, self._cell, self._chart = MapGrid(), CellPanel(), Chart()

    def compose(self) -> ComposeResult:
        yield self._grid
        yield Horizontal(self._cell, self._chart, id="cell")

    def show(self, run: Run, grid: PolicyMap, shows_tries: bool) -> None:
        score, state = run.score, grid.cursor
        node = grid.graph.node(state)
        tables = [*run.tables, (run.latest.episodes, score.agent.q)]
        episodes, history = [when for when, _ in tables], np.array([q[node] for _, q in tables]).T.tolist()
        self._grid.show(MapData(grid, state, score, shows_tries))
        self._cell.show(Cell(score.agent, state, history))
        series = [Series(episodes, history[a], ACTION_COLOURS[a][1:], "AIS"[a]) for a in ACTIONS]
        best = exact_value(grid.graph.rules, state)
        self._chart.show(
            line(("Learned values here", "bold"), ("  ╌╌ exact best", MUTED)),
            Drawing(series, max(run.goal, episodes[-1]), best, log_x=not run.settings.textbook),
        )

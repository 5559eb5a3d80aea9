"""The policy map, with the selected state's values and how they have moved."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from rpg_tui.coach import agent_words
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import exact_value, solve
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, State
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.policy_map import PolicyMap
from rpg_tui.ui.common.chart import Chart, Drawing, Series
from rpg_tui.ui.common.text import ACTION_COLOURS, MUTED, Part, aligned, line, muted
from rpg_tui.ui.common.widgets import View
from rpg_tui.ui.lab.map_grid import MapData, MapGrid


class Cell(NamedTuple):
    score: Score
    state: State
    history: list[list[float]]  # [action][checkpoint]; empty for an agent that was not trained here


class CellPanel(View[Cell]):
    DEFAULT_CLASSES = "panel"

    def changed(self, before: Cell | None, data: Cell) -> None:
        score, state, _ = data
        reach = float(score.reach[score.agent.graph.node(state)])
        cost = score.cost_in(state)
        self.border_title = words.position(state).capitalize()
        self.border_subtitle = line(
            f"reached in {words.percent(reach)} of its games"
            if reach
            else "its games never reach this state",
            (f", costs {words.gap(score.agent.rules, cost)} a game", "bold $error") if cost else "",
        )

    def draw(self, data: Cell) -> Iterator[Part]:
        agent = data.score.agent
        state = data.state
        history = data.history
        exact = solve(agent.rules)
        rows = [muted("", "learned", "exact", "", "tries")] + [
            [
                line(
                    ("★ " if action in agent.best(state) else "  ", "bold $success"), str(action).capitalize()
                ),
                learned,
                true,
                ("✓" * (action in exact.best(state)), "$success"),
                ("–" if tries is None else words.short(tries), MUTED),
            ]
            for action, learned, true, tries in zip(
                ACTIONS,
                agent_words.values(agent, state),
                agent_words.values(exact, state),
                agent.tries(state),
                strict=True,
            )
        ]
        heading, *lines = aligned(rows, "<>><>")
        yield line(heading, ("  during the run" * bool(history), MUTED))
        room = max(1, self.size.width - heading.cell_length - 2)
        top = max(exact_value(agent.rules, state), 0, *map(max, history))
        for action, text in zip(ACTIONS, lines, strict=True):
            values = history[action] if history else []
            moments = np.linspace(0, len(values) - 1, min(room, len(values))).round().astype(int)
            yield from [""] * (self.size.height > 7)
            yield line(
                text, "  ", (words.sparkline([values[at] for at in moments], 0, top), ACTION_COLOURS[action])
            )


class MapView(Vertical):
    def __init__(self) -> None:
        super().__init__(id="map")
        self._grid = MapGrid()
        self._cell = CellPanel()
        self._chart = Chart()

    def compose(self) -> ComposeResult:
        yield self._grid
        yield Horizontal(self._cell, self._chart, id="cell")

    def show(self, bench: Bench, grid: PolicyMap, shows_tries: bool, is_large: bool) -> None:
        run = bench.run
        score = bench.score
        state = grid.cursor
        node = grid.graph.node(state)
        tables = [] if bench.guest else [*run.tables, (run.agent_episodes, score.agent.q)]
        episodes = [when for when, _ in tables]
        history = np.array([q[node] for _, q in tables]).T.tolist()
        self._grid.show(MapData(grid, state, score, shows_tries))
        self._cell.show(Cell(score, state, history))
        self._chart.display = is_large and bool(history)
        if self._chart.display:
            series = [Series(episodes, history[a], ACTION_COLOURS[a], "AIS"[a]) for a in ACTIONS]
            best = exact_value(bench.rules, state)
            is_log = not run.settings.textbook
            self._chart.show(
                line(("Learned values here", "bold"), ("  ╌╌ exact best", MUTED)),
                Drawing(series, max(run.goal or 0, episodes[-1]), best, is_log, episodes[0]),
            )


def cost_line(score: Score) -> Part:
    nodes, costs = score.costs
    if not score.wrong_states:
        return ("It is right in every state.", "$success")
    wrong = words.counted(score.wrong_states, "wrong state")
    if not len(nodes):
        return f"{wrong}, but its games reach none of them, so they cost nothing."
    cost = words.gap(score.agent.rules, float(costs.sum()))
    return f"{wrong}; its games reach {len(nodes):,}, at a cost of {cost} a game."

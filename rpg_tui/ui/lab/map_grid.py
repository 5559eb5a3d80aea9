"""The policy map's grid: what the agent does in each state, for as many rounds as fit."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.style import Style

from rpg_tui.exact.agent import best_of
from rpg_tui.exact.scoring import Score
from rpg_tui.game.rules import State
from rpg_tui.lab.policy_map import PolicyMap, RoundGrid
from rpg_tui.ui.common.text import ACTION_COLOURS, FAINT, GOLD, MUTED, Part, line, window
from rpg_tui.ui.common.widgets import View

CELL = 2
GAP = 2
LEAST_BLOCK = 7  # columns
MOST_BESIDE = 2_000  # states in a round that is shown beside the cursor's
HEAT = (MUTED, "$primary", "$success", f"bold {GOLD}")  # by the digits in a count of tries


class MapData(NamedTuple):
    grid: PolicyMap
    cursor: State
    score: Score
    shows_tries: bool


class MapGrid(View[MapData]):
    DEFAULT_CLASSES = "panel"

    class Clicked(Message):
        def __init__(self, state: State) -> None:
            super().__init__()
            self.state = state

    def on_click(self, event: events.Click) -> None:
        if "cell" in event.style.meta:
            self.post_message(self.Clicked(State(*event.style.meta["cell"])))

    def changed(self, before: MapData | None, data: MapData) -> None:
        what = (
            "Digits in the tries"
            if data.shows_tries
            else "Adventure, Invest or Save (small if a move is untried)"
        )
        self.border_title = f"{what}, by health and gold"
        self.border_subtitle = line(
            "• reached  ",
            ("! wrong and reached", "bold $error"),
            "  × wrong, never reached  = tie  ? untried",
        )

    def draw(self, data: MapData) -> Iterator[Part]:
        cursor = data.cursor
        height = self.size.height - 3
        margin = len(str(data.score.agent.rules.health)) + 2
        room = self.size.width - margin
        grids = _rounds_that_fit(data.grid, room)
        width = max(CELL, min(6, (room - GAP * len(grids)) // sum(len(grid.golds) for grid in grids)))
        healths = sorted({health for grid in grids for health in grid.healths}, reverse=True)
        is_airy = 2 * len(healths) - 1 <= height
        healths = healths[window(len(healths), healths.index(cursor.health), height)]
        labels = [
            line((f"{health}♥".rjust(margin - 1), "bold" if health == cursor.health else MUTED))
            for health in healths
        ]
        blocks = [
            [line(), *labels, line(), line()],
            *(_block(data, grid, healths, width, room) for grid in grids),
        ]
        widths = [
            margin - 1,
            *(max(LEAST_BLOCK, *(row.cell_length for row in block)) for block in blocks[1:]),
        ]
        for place, rows in enumerate(zip(*blocks, strict=True)):
            cells = [row.pad_right(each - row.cell_length) for row, each in zip(rows, widths, strict=True)]
            yield line(cells[0], " ", line(("│ ", FAINT)).join(cells[1:]))
            yield from [""] * (is_airy and 0 < place < len(healths))


def _rounds_that_fit(policy_map: PolicyMap, room: int) -> list[RoundGrid]:
    """The cursor's round, and its neighbours for as long as they fit whole."""
    now = policy_map.cursor.round
    grids = [policy_map.grid(now)]
    for rounds in (range(now - 1, 0, -1), range(now + 1, policy_map.rounds + 1)):
        for round_ in rounds:
            rows = policy_map.graph.rounds[round_ - 1]
            wider = [*grids, policy_map.grid(round_)] if rows.stop - rows.start < MOST_BESIDE else []
            if (
                not wider
                or sum(max(LEAST_BLOCK, (CELL + (room > 100)) * len(grid.golds)) + GAP for grid in wider)
                - GAP
                > room
            ):
                break
            grids = wider
    return sorted(grids, key=lambda grid: grid.round)


def _block(data: MapData, grid: RoundGrid, healths: list[int], width: int, room: int) -> list[Content]:
    """One round: its heading, a row for each health, and two rows of gold."""
    is_here = grid.round == data.cursor.round
    golds = grid.golds[
        window(len(grid.golds), bisect_left(grid.golds, data.cursor.gold * is_here), room // width)
    ]
    nodes = grid.nodes(healths, golds)
    span = max(LEAST_BLOCK, width * len(golds))
    heading = f"Round {grid.round} {data.score.agent.rules.terms(grid.round).place}"[:span]
    rows = [line((heading, "bold" if is_here else MUTED))]
    for health in healths:
        cells: list[Part] = []
        for gold in golds:
            if (node := nodes.get((health, gold))) is None:
                cells.append(" " * width)
                continue
            state = (grid.round, health, gold)
            cell = _cell(data, node)
            cell = cell.stylize("reverse") if state == data.cursor else cell
            cells.append(cell.pad_right(width - CELL).stylize(Style.from_meta({"cell": state})))
        rows.append(line(*cells))
    return [*rows, *_gold_axis(grid.golds, golds, width, span)]


def _cell(data: MapData, node: int) -> Content:
    score = data.score
    agent = data.score.agent
    is_reached = bool(score.reach[node] > 0)
    is_wrong = bool(score.is_wrong[node])
    tried = agent.tried(node)
    flag = {
        (True, True): ("!", "bold $error"),
        (True, False): ("•", "$foreground"),
        (False, True): ("×", MUTED),
    }
    best = best_of(agent.q[node]).tolist()
    if not tried.any():
        mark = ("?", MUTED)
    elif data.shows_tries and agent.visits is not None:
        digits = min(9, len(str(agent.visits[node].sum())))
        mark = (str(digits), HEAT[min(digits, len(HEAT)) - 1])
    elif sum(best) > 1:
        mark = ("=", "")
    else:
        action = best.index(True)
        mark = (
            ("AIS" if tried.all() else "ais")[action],
            f"{'bold' if is_reached else 'dim'} {ACTION_COLOURS[action]}",
        )
    return line(mark, flag.get((is_reached, is_wrong), " "))


def _gold_axis(all_golds: list[int], golds: list[int], width: int, room: int) -> list[Content]:
    """Two rows of labels, each starting under its column. Arrows say that the grid goes on."""
    rows = ["", "‹" * (golds[0] != all_golds[0])]
    goes_on = golds[-1] != all_golds[-1]
    for column, gold in enumerate(golds):
        label = str(gold)
        start = column * width
        free = [
            n
            for n, row in enumerate(rows)
            if len(row) < start + (not row) and start + len(label) <= room - goes_on
        ]
        if free:
            rows[free[0]] = rows[free[0]].ljust(start) + label
    return [line((rows[0], GOLD)), line((rows[1].ljust(room - 1) + "›" if goes_on else rows[1], GOLD))]

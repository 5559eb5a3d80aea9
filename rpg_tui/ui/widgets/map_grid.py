"""The policy map's grid: what the agent does in each state of one round."""

from collections.abc import Iterator
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.style import Style

from rpg_tui.exact.agent import best_of
from rpg_tui.exact.scoring import Score
from rpg_tui.game.rules import State
from rpg_tui.lab.policy_map import PolicyMap
from rpg_tui.ui.widgets.view import ACTION_COLOURS, FAINT, GOLD, MUTED, Part, View, line, window

HEAT = (MUTED, "$primary", "$success", f"bold {GOLD}")  # by the digits in a count of tries


class MapData(NamedTuple):
    grid: PolicyMap
    cursor: State
    score: Score
    shows_tries: bool


class MapGrid(View[MapData]):
    DEFAULT_CLASSES = "panel"

    class Clicked(Message):
        def __init__(self, health: int, gold: int) -> None:
            super().__init__()
            self.health, self.gold = health, gold

    def on_click(self, event: events.Click) -> None:
        if "cell" in event.style.meta:
            self.post_message(self.Clicked(*event.style.meta["cell"]))

    def changed(self, before: MapData | None, data: MapData) -> None:
        what = "tries" if data.shows_tries else "the agent's action"
        self.border_title = (
            f"Round {data.cursor.round} of {data.score.agent.rules.rounds}: {what}, by health and gold"
        )
        letters = [
            (f"{name}  ", colour)
            for name, colour in zip(("Adventure", "Invest", "Save"), ACTION_COLOURS, strict=True)
        ]
        legend = (
            [("1 a few tries  2 tens  3 hundreds  4 thousands…  ", GOLD)]
            if data.shows_tries
            else [*letters, "= tie  a/i/s part-tried  "]
        )
        self.border_subtitle = line(*legend, "? untried  ", ("! wrong", "bold $error"))

    def draw(self, data: MapData) -> Iterator[Part]:
        grid, cursor, score, _ = data
        margin = len(str(grid.healths[0])) + 3
        room, height = self.size.width - margin - 1, self.size.height - 2
        width = max(2, min(6, room // len(grid.golds)))
        healths = grid.healths[window(len(grid.healths), grid.healths.index(cursor.health), height)]
        golds = grid.golds[window(len(grid.golds), grid.golds.index(cursor.gold), room // width)]
        nodes = grid.nodes(healths, golds)
        visits = score.agent.visits
        assert visits is not None  # the lab's agents are all learned
        for health in healths:
            cells: list[Part] = []
            for gold in golds:
                if (node := nodes.get((health, gold))) is None:
                    cells.append(("·".ljust(width), FAINT))
                    continue
                cell = _cell(data, node, visits[node].tolist())
                cell = cell.stylize("reverse") if (health, gold) == cursor[1:] else cell
                cells.append(cell.pad_right(width - 2).stylize(Style.from_meta({"cell": (health, gold)})))
            pointer = "▶" if health == cursor.health else " "
            yield line((f"♥{health:>{margin - 3}}", MUTED), (f"{pointer} ", "bold $primary"), *cells)
            if 2 * len(grid.healths) <= height:
                yield ""
        yield from _gold_axis(grid.golds, golds, margin, width, self.size.width)


def _cell(data: MapData, node: int, tries: list[int]) -> Content:
    if not any(tries):
        return line(("? ", MUTED))
    flag = ("!", "bold $error") if data.score.is_wrong[node] else " "
    if data.shows_tries:
        digits = min(9, len(str(sum(tries))))
        return line((str(digits), HEAT[min(digits, len(HEAT)) - 1]), flag)
    best = best_of(data.score.agent.q[node]).tolist()
    if sum(best) > 1:
        return line("=", flag)
    action = best.index(True)
    return line((("AIS" if all(tries) else "ais")[action], f"bold {ACTION_COLOURS[action]}"), flag)


def _gold_axis(all_golds: list[int], golds: list[int], margin: int, width: int, room: int) -> Iterator[Part]:
    """Two rows of labels, each starting under its column. Arrows say that the grid goes on."""
    rows = ["‹" if golds[0] != all_golds[0] else "", ""]
    for column, gold in enumerate(golds):
        label, start = str(gold), margin + column * width
        free = [row for row in (0, 1) if len(rows[row]) < start and start + len(label) < room]
        if free:
            rows[free[0]] = rows[free[0]].ljust(start) + label
    if golds[-1] != all_golds[-1]:
        rows[0] = rows[0].ljust(room - 1) + "›"
    yield from ((row, GOLD) for row in rows)

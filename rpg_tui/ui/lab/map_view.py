"""The value map on screen, with a game traced on it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from textual.color import Gradient
from textual.content import Content

from rpg_tui.exact.agent import Agent
from rpg_tui.game import words
from rpg_tui.game.rules import State
from rpg_tui.lab.value_map import COLUMNS, Cell, ValueMap
from rpg_tui.ui.common.text import GOLD, MUTED, Part, fitted, line, spaced
from rpg_tui.ui.common.widgets import View

# Each runs steadily from near the background to far from it, so it reads with any colour blindness.
ON_DARK = Gradient.from_colors("#440154", "#3b528b", "#21918c", "#5ec962", "#fde725")  # viridis
ON_LIGHT = Gradient.from_colors("#edf8b1", "#7fcdbb", "#1d91c0", "#253494", "#081d58")  # YlGnBu
ERROR = "bold $background on $error"
LETTERS = "[b u]a[/]dventure [b u]i[/]nvest [b u]s[/]ave"
MARGIN = 4  # for the health of each row

Move = tuple[State, State]  # from and to


class Sight(NamedTuple):
    agent: Agent
    cursor: State
    lens: str
    errors: Sequence[State]
    moves: Sequence[Move]


class MapView(View[Sight]):
    """It paints on an array of characters and one of styles. Cells grow with the window."""

    def __init__(self, value_map: ValueMap) -> None:
        super().__init__()
        self._map = value_map

    def draw(self, data: Sight) -> Iterator[Part]:
        value_map = self._map
        healths = value_map.layout.healths
        self._tall = min(3, max(1, (self.size.height - 3) // len(healths)))
        self._wide = max(2, (self.size.width - MARGIN) // COLUMNS)
        self._colours = ON_DARK if self.app.current_theme.dark else ON_LIGHT
        self._text = np.full((len(healths) * self._tall, COLUMNS * self._wide), " ")
        self._ink = np.full(self._text.shape, "", dtype=object)

        errors = [state for state in data.errors if value_map.shows(state)]
        moves = [move for move in data.moves if value_map.shows(move[0])]
        on_trace = [state for move in moves for state in move]
        cells, top = value_map.cells(data.agent, [*errors, *on_trace, data.cursor])
        for cell in cells:
            self._paint(cell)
        for move in moves:
            self._trace(*move)
        for y, x in map(self._corner, errors):
            self._text[y, x + 1] = "!"
            self._ink[y, x + 1] = ERROR
        self._ink[self._corner(data.cursor)] = "bold $background on $foreground"

        headings, golds = self._labels()
        yield headings
        for y, characters in enumerate(self._text):
            health = "" if y % self._tall else words.short(healths[y // self._tall]) + "♥"
            row = [fitted((health.rjust(3), MUTED), MARGIN)]
            for style, run in groupby(range(len(characters)), self._ink[y].item):
                row.append(Content.styled("".join(characters[list(run)]), style))
            yield line(*row)
        yield golds
        yield self._legend(top, data.errors)

    def _corner(self, state: State) -> tuple[int, int]:
        row, column = divmod(self._map.cell_of(state), COLUMNS)
        return row * self._tall, column * self._wide

    def _paint(self, cell: Cell) -> None:
        y = cell.row * self._tall
        x = cell.column * self._wide
        self._text[y, x] = cell.letter
        style = f"{MUTED} on $foreground 12%"
        if not np.isnan(cell.shade):
            colour = self._colours.get_color(cell.shade)
            style = f"{colour.get_contrast_text(0.85).hex} on {colour.hex}"
            if self.app.no_color or self.app.console.color_system == "standard":
                self._text[y, x + 1] = words.sparkline([cell.shade], 0, 1)
                style = "$foreground"
            figure = words.short(round(cell.amount))
            if self._tall > 1 and len(figure) < self._wide:
                self._text[y + 1, x : x + len(figure)] = list(figure)
        self._ink[y : y + self._tall, x : x + self._wide] = f"{style} node={cell.node}"  # a click reads it

    def _trace(self, state: State, next_state: State) -> None:
        """A line along the row to the end of the round, up or down to the next health, and on."""
        text = self._text
        y, x = self._corner(state)
        turn = self._map.layout.blocks[state.round].columns[-1] * self._wide
        text[y, x:turn] = "━"
        text[y, x] = "●"
        if not self._map.shows(next_state):
            text[y, turn] = "▶" if next_state.health else "✖"
            self._ink[y, turn] = GOLD if next_state.health else "bold $error"
            return
        next_y, next_x = self._corner(next_state)
        text[next_y, turn:next_x] = "━"
        text[next_y, next_x] = "●"
        if next_y != y:
            upright = text[min(y, next_y) + 1 : max(y, next_y), turn]
            upright[:] = np.where(np.isin(upright, list("┗┣")), "┣", "┃")  # the solver's lines branch
            text[[y, next_y], turn] = list("┓┗" if next_y > y else "┛┏")

    def _labels(self) -> tuple[Content, Content]:
        """Above each round its name, and below it the least and the most gold."""
        headings = golds = line(" " * MARGIN)
        for round_, block in self._map.layout.blocks.items():
            width = len(block.columns) * self._wide - 1
            style = "bold" if round_ == self._map.cursor.round else MUTED
            headings += fitted((block.heading, style), width) + " "
            ends = dict.fromkeys(map(words.short, (block.golds[0][0], block.golds[-1][-1])))
            golds += fitted(("→".join(ends) + " gold", GOLD), width) + " "
        return headings, golds

    def _legend(self, top: float, errors: Sequence[State]) -> Content:
        scale: Part = ("It only chooses", "bold")
        if top:
            ramp = [
                (block, self._colours.get_color(index / 7).hex) for index, block in enumerate(words.BLOCKS)
            ]
            scale = line((self._map.lens, "bold"), " 0 ", *ramp, " ", words.short(round(top)))
        key = f"{self._map.whose_move} {LETTERS}  · unknown"
        if errors:
            key += f"  [{ERROR}]![/] costly"
        return spaced(scale, Content.from_markup(key)).pad_left(MARGIN)

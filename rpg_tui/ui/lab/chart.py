"""Line charts, on textual-plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, isfinite
from typing import NamedTuple

import numpy as np
from textual.color import Color
from textual_plot import HiResMode, NumericAxisFormatter, PlotWidget

from rpg_tui.game import words
from rpg_tui.lab.measures import Series

SERIES_COLOURS = ("primary", "accent", "success", "secondary", "warning", "error")
ROOM_FOR_BANDS = 14  # lines; in a lower chart they would hide the curves


class Drawing(NamedTuple):
    series: list[Series]
    last_x: float  # the axis goes at least so far
    reference: float | None = None  # a dashed level line
    log_x: bool = False
    fits_from: float = 0  # the share of each line, from its start, that may run off the chart


@dataclass
class Ticks(NumericAxisFormatter):
    most: int
    log: bool = False

    def get_ticks(self, min_: float, max_: float, max_ticks: int = 8) -> list[float]:
        ticks = np.arange(ceil(min_), max_ + 0.1).tolist() if self.log else super().get_ticks(min_, max_)
        return ticks[:: ceil(len(ticks) / max(2, self.most)) or 1]

    def get_labels_for_ticks(self, ticks: Sequence[float]) -> list[str]:
        return [words.short(10**tick if self.log else tick) for tick in ticks]


class Chart(PlotWidget, can_focus=False, inherit_bindings=False):
    """Its vertical axis fits the data. Lines that share it are numbered, so colour is not the only cue."""

    _drawing = Drawing([], 0)

    def __init__(self, title: str) -> None:
        super().__init__(allow_pan_and_zoom=False)
        self.border_title = title

    def on_mount(self) -> None:
        self.margin_top = 0
        self.margin_bottom = 1
        self.margin_left = 5
        self.app.theme_changed_signal.subscribe(self, lambda _: self.on_resize())

    def show(self, drawing: Drawing) -> None:
        if drawing != self._drawing:
            self._drawing = drawing
            self.on_resize()

    def _colour(self, name: str) -> str:
        """For rich, which does not know the theme."""
        written = self.app.theme_variables[name].split()[0]
        return Color.parse(written.replace("auto", "gray")).rich_color.name

    def on_resize(self) -> None:
        """Plots the drawing anew."""
        if not self.size:
            return
        series, last_x, reference, log_x, fits_from = self._drawing
        width, height = self.size
        scale = np.log10 if log_x else np.array
        drawn = [each for each in series if each.x and isfinite(each.y[0])]
        xs = [x for each in drawn for x in each.x]
        levels = [y for each in drawn for y in each.y[int(fits_from * len(each.y)) :]] or [0, 100]
        first_x = min(xs, default=1) if log_x else 0
        left, right = scale([first_x, max(first_x + 100, last_x, *xs)])
        self.clear()
        if reference is not None:
            levels.append(reference)
            self.scatter(
                np.linspace(left, right, width), [reference] * width, "╌", self._colour("foreground-muted")
            )
        margin = 0.04 * (np.ptp(levels) or abs(levels[0]) or 25)
        self.set_xlimits(left, right)
        self.set_ylimits(min(levels) - margin, max(levels) + margin)
        self.set_x_formatter(Ticks(width // 7, log_x))
        self.set_y_formatter(Ticks(height // 2))
        for index, (x, y, band) in enumerate(series):
            style = self._colour(SERIES_COLOURS[index])
            if height > ROOM_FOR_BANDS:
                for level in band:
                    self.scatter(scale(x), level, marker_style=style, hires_mode=HiResMode.BRAILLE)
            self.plot(scale(x), y, style, HiResMode.BRAILLE)
        if len(series) > 1:
            for index, (x, y, _) in enumerate(series):
                at = (len(x) - 1) * (9 - index) // 10  # each further back, since lines may end together
                style = f"bold {self._colour(SERIES_COLOURS[index])}"
                self.scatter(scale(x[at : at + 1]), y[at : at + 1], str(index + 1), style)

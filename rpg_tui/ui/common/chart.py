"""Line charts, on textual-plot."""

from collections.abc import Sequence
from math import ceil, isfinite
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np
from textual.app import ComposeResult
from textual.containers import Vertical
from textual_plot import HiResMode, NumericAxisFormatter, PlotWidget

from rpg_tui.game import words
from rpg_tui.ui.common.text import Part
from rpg_tui.ui.common.widgets import Lines

if TYPE_CHECKING:
    from rpg_tui.ui.app import RpgApp

SERIES_COLOURS = ("primary", "accent", "success", "secondary", "warning", "error")
ROOM_FOR_BANDS = 14  # lines; in a lower chart they would hide the curves


class Series(NamedTuple):
    x: Sequence[float]
    y: Sequence[float]
    colour: str  # a theme variable
    mark: str = "●"  # written at its end, so that colour is not the only way to tell it
    band: Sequence[Sequence[float]] = ()  # other levels for the same x, drawn as dots where there is room


class Drawing(NamedTuple):
    series: list[Series]
    last_x: float
    reference: float | None = None  # a dashed level line
    log_x: bool = False
    first_x: float = 0
    fits_from: float = 0  # the share of each line, from its start, that may run off the chart


class Ticks(NumericAxisFormatter):
    def __init__(self, most: int, log: bool = False, whole: bool = False) -> None:
        self._most = max(2, most)
        self._log = log
        self._whole = whole or log

    def get_ticks(self, min_: float, max_: float, max_ticks: int = 8) -> list[float]:
        ticks = [tick for tick in super().get_ticks(min_, max_) if not self._whole or tick % 1 == 0]
        return ticks[:: max(1, ceil(len(ticks) / self._most))]

    def get_labels_for_ticks(self, ticks: Sequence[float]) -> list[str]:
        return [words.short(10**tick if self._log else tick) for tick in ticks]


class Plot(PlotWidget, can_focus=False, inherit_bindings=False):
    def on_mount(self) -> None:
        self.margin_top = 1  # the title lies over it
        self.margin_bottom = 1
        self.margin_left = 5


class Chart(Vertical):
    """Its vertical axis fits the data."""

    def __init__(self) -> None:
        super().__init__()
        self._title = Lines()
        self._plot = Plot(allow_pan_and_zoom=False)
        self._drawing = Drawing([], 1)

    def compose(self) -> ComposeResult:
        yield from (self._title, self._plot)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._replot())

    def on_resize(self) -> None:
        self._replot()

    def show(self, title: Part, drawing: Drawing) -> None:
        self._title.show([title])
        if drawing != self._drawing:
            self._drawing = drawing
            self._replot()

    def _replot(self) -> None:
        if not self.size:
            return
        series, last_x, reference, log_x, first_x, fits_from = self._drawing
        series = [each for each in series if each.x and isfinite(each.y[0])]
        colour = cast("RpgApp", self.app).colour
        plot = self._plot
        width, height = self.size
        scale = np.log10 if log_x else np.array
        left, right = scale([first_x, max(first_x + 1, last_x)])
        levels = [level for each in series for level in each.y[int(fits_from * len(each.y)) :]] or [0]
        plot.clear()
        if reference is not None:
            levels.append(reference)
            plot.scatter(
                np.linspace(left, right, width), [reference] * width, "╌", colour("foreground-muted")
            )
        margin = 0.04 * (np.ptp(levels) or abs(levels[0]) or 25)
        plot.set_xlimits(left, right)
        plot.set_ylimits(min(levels) - margin, max(levels) + margin)
        plot.set_x_formatter(Ticks(width // 7, log_x, whole=True))
        plot.set_y_formatter(Ticks(height // 2))
        for each in series:
            for y in each.band if height > ROOM_FOR_BANDS else ():
                plot.scatter(scale(each.x), y, marker_style=colour(each.colour), hires_mode=HiResMode.BRAILLE)
            plot.plot(scale(each.x), each.y, colour(each.colour), HiResMode.BRAILLE)
        for index, each in enumerate(series):
            # Each mark stands a little further back, so that lines which end together keep theirs.
            x = scale(each.x)
            at = np.clip(right - (right - left) * (2 * index + 1) / max(1, width - 8), x[0], x[-1])
            plot.scatter([at], [np.interp(at, x, each.y)], each.mark, f"bold {colour(each.colour)}")

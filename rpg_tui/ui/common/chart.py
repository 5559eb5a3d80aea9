"""Line charts, on textual-plot."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple, cast

import numpy as np
from textual.app import ComposeResult
from textual.containers import Vertical
from textual_plot import HiResMode, NumericAxisFormatter, PlotWidget

from rpg_tui.game import words
from rpg_tui.ui.common.shell import Shell
from rpg_tui.ui.common.text import Part
from rpg_tui.ui.common.widgets import Lines

SERIES_COLOURS = ("primary", "accent", "success", "secondary", "warning", "error")


class Series(NamedTuple):
    x: Sequence[float]
    y: Sequence[float]
    colour: str  # a theme variable
    mark: str = ""  # written at its end, so that colour is not the only way to tell it
    spread: Sequence[Sequence[float]] = ()  # other levels for the same x, drawn as dots


class Drawing(NamedTuple):
    series: list[Series]
    last_x: float
    reference: float | None = None  # a dashed level line
    log_x: bool = False
    first_x: float = 0
    top: float = 0  # the least height of the axis, so that charts side by side can share one


class Ticks(NumericAxisFormatter):
    def __init__(self, most: int, log: bool = False, whole: bool = False) -> None:
        self._most = max(2, most)
        self._log = log
        self._whole = whole

    def get_ticks(self, min_: float, max_: float, max_ticks: int = 8) -> list[float]:
        if self._log:
            return list(range(ceil(min_), floor(max_) + 1, ceil((max_ - min_ + 1) / self._most)))
        ticks = [tick for tick in super().get_ticks(min_, max_) if not self._whole or tick % 1 == 0]
        return ticks[:: max(1, ceil(len(ticks) / self._most))]

    def get_labels_for_ticks(self, ticks: Sequence[float]) -> list[str]:
        return [words.short(10**tick if self._log else tick) for tick in ticks]


class Plot(PlotWidget, can_focus=False, inherit_bindings=False):
    def on_mount(self) -> None:
        self.margin_top = 1
        self.margin_bottom = 1
        self.margin_left = 5  # the title lies over the top margin


class Chart(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._title = Lines()
        self._plot = Plot(allow_pan_and_zoom=False)
        self._drawing: Drawing | None = None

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
        if self._drawing is None or not self.size:
            return
        series, last_x, reference, log_x, first_x, top = self._drawing
        plot = self._plot
        width, height = self.size
        first_x = max(10, first_x) if log_x else first_x
        left, right = (
            (log10(first_x), log10(max(10 * first_x, last_x)))
            if log_x
            else (first_x, max(first_x + 1, last_x))
        )
        levels = [
            0.0,
            top,
            reference or 0.0,
            *(level for each in series for y in (each.y, *each.spread) for level in y),
        ]
        plot.clear()
        plot.set_xlimits(left, right)
        plot.set_ylimits(min(levels), 1.08 * max(levels) or 1)
        plot.set_x_formatter(Ticks(width // 8, log_x, whole=True))
        plot.set_y_formatter(Ticks(height // 2))
        if reference is not None:
            dashes = np.linspace(left, right, width)
            plot.scatter(dashes, np.full(width, reference), "╌", self._colour("foreground-muted"))
        curves = [(np.log10(np.maximum(first_x, s.x)) if log_x else np.array(s.x), s) for s in series if s.x]
        for x, each in curves:
            for y in each.spread:
                plot.scatter(x, y, marker_style=self._colour(each.colour), hires_mode=HiResMode.BRAILLE)
            plot.plot(x, each.y, self._colour(each.colour), HiResMode.BRAILLE)
        for place, (x, each) in enumerate(curves):
            # Each mark stands a little further back, so that lines which end together keep theirs.
            at = max(x[0], min(x[-1], right - (right - left) * (2 * place + 1) / max(1, width - 8)))
            plot.scatter(
                [at], [np.interp(at, x, each.y)], each.mark or "●", f"bold {self._colour(each.colour)}"
            )

    def _colour(self, variable: str) -> str:
        return cast(Shell, self.app).colour(variable)

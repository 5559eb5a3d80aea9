"""The lab's learning curves, and the table of runs under them."""

from collections.abc import Iterator
from math import isnan

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from rpg_tui.exact.solver import optimum
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.experiments import METHODS_RACE
from rpg_tui.lab.measures import CURVE_TITLES, Curves, Point, column
from rpg_tui.learning.catalog import describe_training
from rpg_tui.ui.common.chart import SERIES_COLOURS, Chart, Drawing, Series
from rpg_tui.ui.common.text import MUTED, Part, aligned, fitted, line, muted
from rpg_tui.ui.common.widgets import View

Runs = tuple[Rules, list[Curves]]


class RunsTable(View[Runs]):
    def changed(self, before: Runs | None, data: Runs) -> None:
        self.refresh(layout=before is None or len(before[1]) != len(data[1]))

    def draw(self, data: Runs) -> Iterator[Part]:
        rules, runs = data
        names: list[Part] = [("run (╌ is best play)", MUTED)]
        rows = [muted("ε", "score", "believes", "error", "deaths", "wrong")]
        for index, run in enumerate(runs):
            seeds = f", {len(run.by_seed)} seeds" if len(run.by_seed) > 1 else ""
            name = f"{index + 1} {describe_training(run.settings)}{seeds}"
            names.append((name, f"${SERIES_COLOURS[index]}"))
            rows.append(_figures(rules, run.median[-1]) if run.by_seed else ["–"] * 6)
        figures = aligned(rows, ">>>>>>", gap=1 + self.size.width // 90)
        for label, row in zip(names, figures, strict=True):
            yield line(fitted(label, self.size.width - row.cell_length - 1), " ", row)


class CurvesView(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._charts = {name: Chart() for name in CURVE_TITLES}
        self._runs = RunsTable()

    def compose(self) -> ComposeResult:
        yield Horizontal(*self._charts.values())
        yield self._runs

    def show(self, bench: Bench) -> None:
        runs = bench.curves
        self._runs.show((bench.rules, runs))
        medians = [run.median for run in runs]
        quartiles = [[run.percentile(25), run.percentile(75)] if len(run.by_seed) > 1 else [] for run in runs]
        episodes = [point.episodes for median in medians for point in median]
        is_log = not all(run.settings.textbook for run in runs)
        first = min(episodes, default=1) if is_log else 0
        last = max([bench.run.goal or 0, *episodes])
        # Runs differ little beside the climb that they share, so a comparison leaves the first tenth out.
        fits_from = 0.1 if len(runs) > 1 and bench.experiment is not METHODS_RACE else 0
        for name, chart in self._charts.items():
            series = []
            for index, median in enumerate(medians):
                band = [column(points, name) for points in quartiles[index]]
                x = column(median, "episodes")
                series.append(Series(x, column(median, name), SERIES_COLOURS[index], str(index + 1), band))
            best = None if name == "reward" else optimum(bench.rules)
            chart.show((CURVE_TITLES[name], "bold"), Drawing(series, last, best, is_log, first, fits_from))


def _figures(rules: Rules, point: Point) -> list[Part]:
    return [
        "–" if isnan(point.epsilon) else f"{point.epsilon:.2f}",
        *("–" if isnan(x) else words.amount(rules, x) for x in (point.value, point.believed, point.q_error)),
        words.percent(point.death_rate),
        words.short(round(point.wrong_states)),
    ]

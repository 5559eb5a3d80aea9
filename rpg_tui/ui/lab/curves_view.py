"""The lab's learning curves, and the table of runs under them."""

from math import isnan

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from rpg_tui.exact.solver import optimum
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.experiments import METHODS_RACE
from rpg_tui.lab.measures import CURVE_TITLES, Curves
from rpg_tui.ui.common.text import MUTED, Part, aligned, fitted, line, muted
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.lab.chart import SERIES_COLOURS, Chart, Drawing


class CurvesView(Vertical):
    def compose(self) -> ComposeResult:
        self._charts = {name: Chart(title) for name, title in CURVE_TITLES.items()}
        self._table = Lines()
        yield Horizontal(*self._charts.values())
        yield self._table

    def show(self, bench: Bench) -> None:
        runs = bench.curves
        self._table.show(_table(bench, self.app.size.width - 2))
        is_log = not all(run.settings.textbook for run in runs)
        # Runs differ little beside the climb that they share, so a comparison leaves the first tenth out.
        fits_from = 0.1 if len(runs) > 1 and bench.experiment is not METHODS_RACE else 0
        for name, chart in self._charts.items():
            series = [run.series(name) for run in runs]
            best = None if name == "reward" else optimum(bench.rules)
            chart.show(Drawing(series, bench.run.goal or 0, best, is_log, fits_from))


def _table(bench: Bench, width: int) -> list[Part]:
    """A long name gives way to the figures."""
    names: list[Part] = [("run (╌ is best play)", MUTED)]
    rows = [muted("ε", "score", "believes", "error", "deaths", "wrong")]
    for index, run in enumerate(bench.curves):
        name = run.description.removeprefix("textbook ")
        names.append((f"{index + 1} {name}", f"${SERIES_COLOURS[index]}"))
        rows.append(_figures(bench.rules, run))
    figures = aligned(rows, ">>>>>>", gap=1 + width // 90)
    room = width - figures[0].cell_length - 1
    return [line(fitted(name, room), " ", row) for name, row in zip(names, figures, strict=True)]


def _figures(rules: Rules, run: Curves) -> list[Part]:
    if not run.by_seed:
        return ["–"] * 6
    point = run.median[-1]
    return [
        "–" if isnan(point.epsilon) else f"{point.epsilon:.2f}",
        *("–" if isnan(x) else words.amount(rules, x) for x in (point.value, point.believed, point.q_error)),
        words.percent(point.death_rate),
        words.short(round(point.wrong_states)),
    ]

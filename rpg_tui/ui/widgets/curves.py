"""The lab's learning curves, and the table of runs under them."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.bench import Curve, Lab
from rpg_tui.lab.measures import recent_rewards
from rpg_tui.ui.widgets.chart import SERIES_COLOURS, Chart, Drawing, Series
from rpg_tui.ui.widgets.view import MUTED, Part, View, aligned, line


class RunsTable(View[tuple[Rules, list[Curve]]]):
    def changed(self, before: tuple[Rules, list[Curve]] | None, data: tuple[Rules, list[Curve]]) -> None:
        self.refresh(layout=before is None or len(before[1]) != len(data[1]))

    def draw(self, data: tuple[Rules, list[Curve]]) -> Iterator[Part]:
        rules, curves = data
        rows = [("ε", "score", "deaths", "wrong")] + [
            (
                f"{point.epsilon:.2f}" if settings.textbook or settings.from_start else "–",
                words.amount(rules, point.value),
                words.percent(point.death_rate),
                f"{point.wrong_states:,.0f}",
            )
            for settings, _, point in curves
        ]
        heading, *figures = (row.pad_left(2) for row in aligned(rows, ">>>>"))
        room = max(1, self.size.width - heading.cell_length - 2)
        yield (f"{'run':<{room + 2}}{heading.plain}", MUTED)
        for place, (curve, text) in enumerate(zip(curves, figures, strict=True)):
            colour = f"${SERIES_COLOURS[place]}"
            name = line((words.training(curve.settings), colour)).truncate(room, ellipsis=True, pad=True)
            yield line((f"{place + 1} ", f"bold {colour}"), name, text)


class CurvesView(Vertical):
    def __init__(self) -> None:
        super().__init__(id="curves")
        self._reward, self._score, self._runs = Chart(), Chart(), RunsTable()

    def compose(self) -> ComposeResult:
        yield Horizontal(self._reward, self._score, id="charts")
        yield self._runs

    def show(self, lab: Lab) -> None:
        curves, optimum = lab.curves, lab.run.score.optimal_value
        last = max(lab.run.goal, *(curve.points[-1].episodes for curve in curves))
        log_x = not all(curve.settings.textbook for curve in curves)
        rewards, scores = [], []
        for place, (_, points, _) in enumerate(curves):
            episodes, look = [point.episodes for point in points], (SERIES_COLOURS[place], str(place + 1))
            rewards.append(Series(episodes[1:], recent_rewards(points), *look))
            scores.append(Series(episodes, [point.value for point in points], *look))
        best = f"  ╌╌ best {words.amount(lab.rules, optimum)}"
        self._reward.show(
            line(("Reward per episode", "bold"), (", moving average", MUTED)),
            Drawing(rewards, last, optimum, log_x),
        )
        self._score.show(line(("Exact score", "bold"), (best, MUTED)), Drawing(scores, last, optimum, log_x))
        self._runs.show((lab.rules, curves))

"""The lab's learning curves, and the table of runs under them."""

from collections.abc import Iterator
from math import isnan

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from rpg_tui.exact.solver import optimum
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.measures import Curves, Point, recent_rewards
from rpg_tui.learning.catalog import describe_training
from rpg_tui.ui.common.chart import SERIES_COLOURS, Chart, Drawing, Series
from rpg_tui.ui.common.text import MUTED, Part, aligned, fitted, line
from rpg_tui.ui.common.widgets import View

Runs = tuple[Rules, list[Curves]]


class RunsTable(View[Runs]):
    def changed(self, before: Runs | None, data: Runs) -> None:
        self.refresh(layout=before is None or len(before[1]) != len(data[1]))

    def draw(self, data: Runs) -> Iterator[Part]:
        rules, runs = data
        rows = [["ε", "score", "believes", "deaths", "wrong"], *(_figures(rules, run.median) for run in runs)]
        heading, *figures = (
            row.pad_left(1) for row in aligned(rows, ">>>>>", gap=1 + (self.size.width > 90))
        )
        room = max(1, self.size.width - heading.cell_length - 2)
        yield (f"{'run':<{room + 2}}{heading.plain}", MUTED)
        for place, (run, text) in enumerate(zip(runs, figures, strict=True)):
            colour = f"${SERIES_COLOURS[place]}"
            seeds = f", {len(run.by_seed)} seeds" * (len(run.by_seed) > 1)
            yield line(
                (f"{place + 1} ", f"bold {colour}"),
                fitted((describe_training(run.settings) + seeds, colour), room),
                text,
            )


class CurvesView(Vertical):
    def __init__(self) -> None:
        super().__init__(id="curves")
        self._score = Chart()
        self._belief = Chart()
        self._reward = Chart()
        self._runs = RunsTable()

    def compose(self) -> ComposeResult:
        yield Horizontal(self._score, self._belief, self._reward, id="charts")
        yield self._runs

    def show(self, bench: Bench) -> None:
        runs = bench.curves
        best = optimum(bench.rules)
        self._runs.show((bench.rules, runs))
        scores = []
        beliefs = []
        rewards = []
        episodes = []
        for place, run in enumerate(runs):
            points = run.median
            look = (SERIES_COLOURS[place], str(place + 1))
            quartiles = [run.percentile(n) for n in (25, 75)] if len(run.by_seed) > 1 else []
            x = [point.episodes for point in points]
            scores.append(
                Series(x, [p.value for p in points], *look, [[p.value for p in q] for q in quartiles])
            )
            beliefs.append(
                Series(x, [p.believed for p in points], *look, [[p.believed for p in q] for q in quartiles])
            )
            rewards.append(Series(x[1:], recent_rewards(points), *look))
            episodes += x
        is_log = not all(run.settings.textbook for run in runs)
        first = min(filter(None, episodes), default=0) if is_log else 0
        top = max(
            (level for each in scores + beliefs for y in (each.y, *each.spread) for level in y), default=0
        )
        frame = (max([bench.run.goal or 0, *episodes]), best, is_log, first, top)
        self._score.show(
            line(("It gets", "bold"), (f"  ╌ best {words.amount(bench.rules, best)}", MUTED)),
            Drawing(scores, *frame),
        )
        self._belief.show(("It believes", "bold"), Drawing(beliefs, *frame))
        self._reward.show(("Episodes paid", "bold"), Drawing(rewards, *frame))


def _figures(rules: Rules, points: list[Point]) -> list[str]:
    if not points:
        return ["–"] * 5
    point = points[-1]
    return [
        "–" if isnan(point.epsilon) else f"{point.epsilon:.2f}",
        words.amount(rules, point.value),
        words.amount(rules, point.believed),
        words.percent(point.death_rate),
        words.short(round(point.wrong_states)),
    ]

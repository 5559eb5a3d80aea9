"""Textbook runs over many settings and seeds, on all cores."""

import multiprocessing
import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from typing import Any, NamedTuple

from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import Rules, whole_number
from rpg_tui.lab.measures import Point, checkpoints, measure, median_point
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.training import Progress, new_trainer

POINTS = 20
MAX_RUNS = 100_000


class Result(NamedTuple):
    settings: Settings
    curves: list[list[Point]]  # one for each seed, counting up from the seed in the settings

    @property
    def median_curve(self) -> list[Point]:
        return [median_point(list(points)) for points in zip(*self.curves, strict=True)]


def combinations(base: Settings, choices: Mapping[str, Sequence[Any]], runs: int) -> list[Settings]:
    """Every combination of the choices. One that is out of range is refused here, before any work."""
    whole_number("runs", runs, 1)
    if (total := runs * prod(map(len, choices.values()))) > MAX_RUNS:
        raise InputError(f"This sweep has {total:,} runs; the limit is {MAX_RUNS:,}.")
    return [replace(base, **dict(zip(choices, picks, strict=True))) for picks in product(*choices.values())]


def sweep(
    rules: Rules, grid: list[Settings], runs: int, progress: Progress, workers: int | None = None
) -> list[Result]:
    """Each run depends on its own seed alone, so the number of workers cannot change the results."""
    solve(rules)  # rules past a limit are refused once, here
    jobs = [replace(settings, seed=settings.seed + run) for settings in grid for run in range(runs)]
    curves = []
    with multiprocessing.Pool(workers, initializer=_leave_signals_to_parent) as pool:
        for curve in pool.imap(partial(learning_curve, rules), jobs):
            curves.append(curve)
            progress(len(curves), len(jobs))
    return [Result(each, curves[place * runs : (place + 1) * runs]) for place, each in enumerate(grid)]


def learning_curve(rules: Rules, settings: Settings) -> list[Point]:
    trainer = new_trainer(rules, settings)
    curve = []
    for mark in checkpoints(trainer, POINTS):
        trainer.run(mark - trainer.episodes)
        curve.append(measure(trainer, Score(trainer.snapshot())))
    return curve


def _leave_signals_to_parent() -> None:
    """On Ctrl+C the parent leaves its `with` block, which terminates every worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

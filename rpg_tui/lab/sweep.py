"""Textbook runs over many settings and seeds, on all cores."""

import multiprocessing
import os
import signal
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from itertools import product
from math import prod
from threading import Thread
from typing import Any

from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game.errors import InputError, whole_number
from rpg_tui.game.rules import Rules
from rpg_tui.lab.measures import Curves, Point, checkpoints, measure
from rpg_tui.learning.catalog import learner_class
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.training import new_trainer

POINTS = 20
MAX_RUNS = 100_000
MAX_WORKERS = 61  # on Windows


def combinations(base: Settings, choices: Mapping[str, Sequence[Any]], runs: int) -> list[Settings]:
    """Every combination of the choices. One that cannot run is refused here, before any work."""
    whole_number("runs", runs, 1)
    if (total := runs * prod(map(len, choices.values()))) > MAX_RUNS:
        raise InputError(f"This sweep has {total:,} runs; the limit is {MAX_RUNS:,}.")
    for method in choices.get("method", ()):
        learner_class(method)
    return [replace(base, **dict(zip(choices, picks, strict=True))) for picks in product(*choices.values())]


def sweep(
    rules: Rules, grid: list[Settings], runs: int, workers: int | None = None
) -> Generator[Curves, None, None]:
    """Gives each run as it finishes. It depends on its own seed alone, so the workers cannot change it."""
    solve(rules)  # rules past a limit are refused once, here
    jobs = [(settings, settings.seed + run) for run in range(runs) for settings in grid]
    others = set(multiprocessing.active_children())
    count = min(workers or os.cpu_count() or 1, len(jobs), MAX_WORKERS)
    with ProcessPoolExecutor(count, initializer=_follow_the_parent) as pool:
        try:
            for future in as_completed([pool.submit(_run, rules, *job) for job in jobs]):
                yield future.result()
        except BrokenProcessPool:
            raise InputError("A worker was killed, perhaps for lack of memory.") from None
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()  # else the pool would wait for the runs under way


def gathered(grid: list[Settings], finished: Sequence[Curves]) -> list[Curves]:
    """The finished runs by their settings, in the order of the grid and of the seeds."""
    seeds: dict[Settings, dict[int, list[Point]]] = {settings: {} for settings in grid}
    for run in finished:
        seeds[run.settings] |= run.by_seed
    return [Curves(settings, dict(sorted(found.items()))) for settings, found in seeds.items() if found]


def _run(rules: Rules, settings: Settings, seed: int) -> Curves:
    trainer = new_trainer(rules, replace(settings, seed=seed))
    curve = []
    for mark in checkpoints(trainer, POINTS):
        trainer.run(mark - trainer.episodes)
        curve.append(measure(trainer, Score(trainer.snapshot())))
    return Curves(settings, {seed: curve})


def _follow_the_parent() -> None:
    """Ctrl+C is the parent's to handle, and a worker must not outlive it, however it ends."""

    def leave_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    Thread(target=leave_with_it, daemon=True).start()

"""Textbook runs over many settings and seeds, on all cores."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from typing import Any, NamedTuple

from rpg_tui.exact.solver import solve
from rpg_tui.game.errors import InputError, whole_number
from rpg_tui.game.rules import Rules
from rpg_tui.lab.measures import Curves, Point
from rpg_tui.lab.processes import Job, run_apart, usable_cores
from rpg_tui.lab.run import Run
from rpg_tui.learning.catalog import METHODS
from rpg_tui.learning.settings import Settings

POINTS = 20
MAX_RUNS = 100_000


class Failure(NamedTuple):
    settings: Settings
    message: str


def combinations(base: Settings, choices: Mapping[str, Sequence[Any]], runs: int) -> list[Settings]:
    """Every combination of the choices. Bad settings are refused here, before any work."""
    whole_number("runs", runs, 1)
    if (total := runs * prod(map(len, choices.values()))) > MAX_RUNS:
        raise InputError(f"This sweep has {total:,} runs; the limit is {MAX_RUNS:,}.")
    grid = [replace(base, **dict(zip(choices, picks, strict=True))) for picks in product(*choices.values())]
    # A built-in method has no parameters, so it runs once beside all the values of a file's.
    return list(
        dict.fromkeys(replace(each, parameters={}) if each.method in METHODS else each for each in grid)
    )


def sweep(
    rules: Rules, grid: list[Settings], runs: int, workers: int | None = None
) -> Generator[Curves | Failure, None, None]:
    """Gives each run as it finishes. It depends on its own seed alone, so the workers cannot change it."""
    solve(rules)  # rules past a limit are refused once, here
    cores = workers or usable_cores()
    shares = list(product(grid, range(min(cores, runs))))  # each core takes a share of a setting's seeds
    jobs = [
        Job(each.method, partial(_runs, rules, each, range(first, runs, cores))) for each, first in shares
    ]
    with closing(run_apart(jobs, cores)) as results:
        for index, result in results:
            yield Failure(shares[index][0], str(result)) if isinstance(result, InputError) else result


def gathered(grid: list[Settings], finished: Sequence[Curves]) -> list[Curves]:
    """The finished runs of the settings in the grid, in its order and that of the seeds."""
    seeds: dict[Settings, dict[int, list[Point]]] = defaultdict(dict)
    for run in finished:
        seeds[run.settings] |= run.by_seed
    return [Curves(each, dict(sorted(seeds[each].items()))) for each in grid if each in seeds]


def _runs(rules: Rules, settings: Settings, offsets: range) -> Iterator[Curves]:
    for offset in offsets:
        run = Run(rules, replace(settings, seed=settings.seed + offset), POINTS)
        while not run.is_done:
            run.advance()
        yield Curves(settings, run.curves.by_seed)

"""Textbook runs over many settings and seeds, on all cores."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from typing import Any

from rpg_tui.exact.solver import solve
from rpg_tui.game.errors import InputError, whole_number
from rpg_tui.game.rules import Rules
from rpg_tui.lab.measures import Curves
from rpg_tui.lab.processes import run_apart, usable_cores
from rpg_tui.lab.run import Run
from rpg_tui.learning.catalog import METHODS
from rpg_tui.learning.settings import Settings

POINTS = 20
MAX_RUNS = 100_000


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
    rules: Rules, grid: list[Settings], runs: int
) -> Generator[tuple[Settings, Curves | InputError], None, None]:
    """Gives each run as it finishes. It depends on its own seed alone, so the cores cannot change it."""
    solve(rules)  # rules past a limit are refused once, here
    cores = min(usable_cores(), runs)  # each takes a share of a setting's seeds
    shares = [partial(_runs, rules, range(first, runs, cores)) for first in range(cores)]
    return run_apart(product(grid, shares))


def _runs(rules: Rules, offsets: range, settings: Settings) -> Iterator[Curves]:
    for offset in offsets:
        run = Run(rules, replace(settings, seed=settings.seed + offset), POINTS)
        while not run.is_done:
            run.advance()
        yield run.curves

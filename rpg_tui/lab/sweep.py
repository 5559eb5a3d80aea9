"""Textbook runs over many settings and seeds, on all cores."""

from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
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
from rpg_tui.learning.catalog import learner_class, parameters_of
from rpg_tui.learning.settings import Settings

POINTS = 20
MAX_RUNS = 100_000


def combinations(base: Settings, choices: Mapping[str, Sequence[Any]], runs: int) -> list[Settings]:
    """Every combination of the choices. Bad settings are refused here, before any work."""
    whole_number("runs", runs, 1)
    if (total := runs * prod(map(len, choices.values()))) > MAX_RUNS:
        raise InputError(f"This sweep has {total:,} runs; the limit is {MAX_RUNS:,}.")
    grid = [replace(base, **dict(zip(choices, picks, strict=True))) for picks in product(*choices.values())]
    known = _parameters_by_method(grid)
    for name in grid[0].parameters:
        if not any(name in names for names in known.values()):
            raise InputError(f"No learner of this sweep has a parameter {name}.")
    # A method gets only the parameters that it has, so it runs once beside all the values of another's.
    runnable = []
    for settings in grid:
        own = {name: value for name, value in settings.parameters.items() if name in known[settings.method]}
        runnable.append(replace(settings, parameters=own))
    return list(dict.fromkeys(runnable))


def _parameters_by_method(grid: list[Settings]) -> dict[object, Collection[str]]:
    """A file may loop or exit, so it is asked in a process of its own.

    One that fails is taken to have them all, and fails again in its own runs.
    """
    asked = {settings.method: settings for settings in grid if settings.parameters}
    known: dict[object, Collection[str]] = dict.fromkeys(asked, ())
    for settings, answer in run_apart(product(asked.values(), [_parameters])):
        known[settings.method] = settings.parameters if isinstance(answer, InputError) else answer
    return known


def _parameters(settings: Settings) -> Iterator[list[str]]:
    yield parameters_of(learner_class(settings.method))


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

"""Saving from the lab: the AI, its curves or a figure, by the name's suffix."""

import os
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rpg_tui.game.disk import require_suffix, require_writable
from rpg_tui.game.errors import InputError
from rpg_tui.lab import figures
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.curves_csv import save_curves_csv
from rpg_tui.lab.measures import Curves
from rpg_tui.lab.value_map import ValueMap
from rpg_tui.storage import catalog
from rpg_tui.ui.common.question import Question

if TYPE_CHECKING:
    from rpg_tui.ui.app import RpgApp

Write = Callable[[], None]

_saver = ThreadPoolExecutor(1)  # Python waits for its thread, so quitting finishes a save first


def save_dialog(app: "RpgApp", note: str, suggestion: str, writer: Callable[[str], Write]) -> Question:
    """`writer` refuses a path, or gives the work of writing it."""
    warned: set[str] = set()

    def accept(name: str) -> Callable[[], Awaitable[None]]:
        path = os.path.expanduser(name)
        write = writer(path)
        require_writable(path)
        if os.path.isfile(path) and name not in warned:
            warned.add(name)
            raise InputError(f"{name} exists. Press enter again to replace it.")

        def save() -> None:
            try:
                write()
            except InputError as error:
                if not app.is_running:  # no screen is left to say so
                    print(f"Error: {error}", file=sys.__stderr__)
                raise

        return lambda: app.when_ready(
            f"Saving {name}",
            _saver.submit(save),
            lambda _: app.notify(f"Saved {name}", markup=False),
            may_cancel=False,
        )

    return Question("Save", note, accept, suggestion)


def bench_writer(bench: Bench, value_map: ValueMap | None, path: str) -> Write:
    """With the map in view, a figure or a CSV is of the AI. Otherwise it is of the curves."""
    require_suffix(path, *catalog.WRITERS, *figures.SUFFIXES)
    suffix = Path(path).suffix.lower()
    if suffix in figures.SUFFIXES:
        figures.require_figure(path)
        if value_map:
            return partial(figures.save_map, value_map, bench.score, path)
        return partial(figures.save_curves, bench.rules, _curves(bench), path)
    if suffix == ".csv" and not value_map:
        return partial(save_curves_csv, _curves(bench), path)
    return partial(catalog.save, bench.agent, path)


def _curves(bench: Bench) -> list[Curves]:
    curves = [each for each in bench.curves if each.by_seed]
    if not curves:
        raise InputError("There are no curves yet. Start a run first.")
    return curves

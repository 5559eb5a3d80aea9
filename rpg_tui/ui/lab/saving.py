"""Saving from the lab: the agent, its curves or a figure, by the name's suffix."""

import os
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from rpg_tui.game.disk import replacing, require_suffix, require_writable
from rpg_tui.game.errors import InputError
from rpg_tui.lab import figures
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.curves_csv import curves_csv
from rpg_tui.storage import catalog
from rpg_tui.ui.common.question import Question
from rpg_tui.ui.common.shell import Shell


def save_dialog(shell: Shell, bench: Bench, map_round: int | None) -> Question:
    """`map_round` is the round in view, if the map is."""
    warned: set[str] = set()

    def accept(name: str) -> Callable[[], Awaitable[None]]:
        path = os.path.expanduser(name)
        write = _writer(bench, map_round, path)
        require_writable(path)
        if os.path.isfile(path) and name not in warned:
            warned.add(name)
            raise InputError(f"{name} exists. Press enter again to replace it.")
        return partial(
            shell.when_ready, f"Saving {name}", write, lambda _: shell.notify(f"Saved {name}", markup=False)
        )

    figure, table = ("the curves", "the curves") if map_round is None else ("the map", "the agent's table")
    note = f".npz  the agent\n.png or .svg  a figure of {figure}\n.csv  {table}"
    return Question("Save", note, accept, "agent.npz")


def _writer(bench: Bench, map_round: int | None, path: str) -> Callable[[], None]:
    suffix = Path(path).suffix.lower()
    curves = [each for each in bench.curves if len(each.median) > 1]
    require_suffix(path, *catalog.WRITERS, *figures.SUFFIXES)
    if suffix in figures.SUFFIXES:
        figures.require_figure(path)
    if map_round is not None and suffix in figures.SUFFIXES:
        return partial(figures.save_map, bench.score, map_round, path)
    if map_round is not None or suffix not in (".csv", *figures.SUFFIXES):
        return partial(catalog.save, bench.agent, path)
    if not curves:
        raise InputError("There are no curves yet. Start a run first.")

    def write_csv() -> None:
        with replacing(path) as file:
            file.write(curves_csv(curves))

    return write_csv if suffix == ".csv" else partial(figures.save_curves, bench.rules, curves, path)

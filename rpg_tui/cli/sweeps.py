"""`sweep`: it runs, and reports the runs that finished however it ends."""

from contextlib import closing
from itertools import count
from math import isnan
from pathlib import Path
from typing import Any

import click

from rpg_tui.cli.choices import chosen_rules
from rpg_tui.cli.options import Given, flag, parameter_choices, setting
from rpg_tui.cli.output import print_json, print_table, progress_bar
from rpg_tui.exact.solver import optimum
from rpg_tui.game import words
from rpg_tui.game.disk import naming_failure, require_suffix, require_writable
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import Rules
from rpg_tui.lab import figures
from rpg_tui.lab.curves_csv import MEASURES, SETTINGS, curves_csv, save_curves_csv
from rpg_tui.lab.measures import Curves
from rpg_tui.lab.sweep import combinations, sweep
from rpg_tui.learning.catalog import is_file, method_named, require_method
from rpg_tui.learning.settings import TEXTBOOK_ONLY, Settings, as_text

HEADER = "method,>α,>γ,>ε,>decay,>init Q,>score,>quartiles,>believed,>deaths,curve"


def run_sweep(
    given: Given,
    runs: int,
    episodes: int,
    csv_path: str | None,
    plot: str | None,
    as_json: bool,
    **lists: Any,
) -> None:
    base = Settings(textbook=True, episodes=episodes, seed=given.seed or 0)
    grid = combinations(base, _choices(**lists), runs)
    rules = chosen_rules(given)
    if csv_path is not None:
        require_suffix(csv_path, ".csv")
        require_writable(csv_path)
    if plot is not None:
        figures.require_figure(plot, len(grid))
    partial = _unused_name(Path(csv_path)) if csv_path else None
    curves = {settings: Curves(settings, {}) for settings in grid}
    failures: dict[Settings, str] = {}
    done = 0
    total = len(grid) * runs
    try:
        with progress_bar("Sweeping") as progress, closing(sweep(rules, grid, runs)) as results:
            for settings, run in results:
                if isinstance(run, InputError):
                    failures[settings] = str(run)
                    continue
                if partial:  # written at once, since not every ending leaves time for it
                    with naming_failure("write", partial), partial.open("ab") as file:
                        file.write(curves_csv([run], header=not done))
                curves[settings].by_seed.update(run.by_seed)
                done += 1
                progress(done, total)
    finally:
        # A setting that failed on any seed has no row, since the median of the others would flatter it.
        rows = [each for each in curves.values() if each.by_seed and each.settings not in failures]
        if partial and csv_path and done == total:
            save_curves_csv(rows, csv_path)
            partial.unlink()
        elif 0 < done < total:
            if partial and csv_path and not Path(csv_path).exists():
                partial = partial.rename(csv_path)
            kept = f"; their curves are in {partial}" if partial else ""
            click.echo(f"Only {done:,} of {total:,} runs finished{kept}.", err=True)
        if rows:
            _print(rules, rows, as_json)
    if rows and plot:
        figures.save_curves(rules, rows, plot)
    if failures:
        raise InputError("\nError: ".join(sorted(set(failures.values()))))


def _choices(methods: str, assignments: tuple[str, ...], **lists: str) -> dict[str, list[Any]]:
    """What each setting is to be, from the lists as they were typed."""
    names = [method_named(item) for item in _items(methods)]
    for name in names:
        require_method(name)
    if assignments and not any(map(is_file, names)):
        raise InputError("--set is for the parameters of your own learner: name its file in --methods.")
    choices: dict[str, list[Any]] = {"method": names}
    for name in TEXTBOOK_ONLY:
        rule = f"{flag(name)}s takes numbers with commas between them"
        choices[name] = [setting(name, item, rule) for item in _items(lists[name])]
    return choices | {"parameters": parameter_choices(assignments)}


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.strip(", ").split(",")]


def _unused_name(path: Path) -> Path:
    """An earlier file is replaced only by a whole sweep."""
    name = path.with_stem(f"{path.stem}-partial")
    numbers = count(2)
    while name.exists():
        name = path.with_stem(f"{path.stem}-partial-{next(numbers)}")
    return name


def _print(rules: Rules, results: list[Curves], as_json: bool) -> None:
    if as_json:
        for result in results:
            print_json(_summary(result))
        return
    runs = [len(result.by_seed) for result in results]
    each = "1 run" if max(runs) == 1 else f"{words.span(min(runs), max(runs))} runs"
    best = words.amount(rules, optimum(rules))
    click.secho(f"Medians of the greedy policy over {each} each; best play gets {best}", bold=True)
    print_table(HEADER.split(","), [_row(rules, result) for result in results])


def _row(rules: Rules, result: Curves) -> list[str]:
    summary = _summary(result)
    every_other = [point.value for point in result.median[::-2]]  # from the last, so that it is shown
    return [
        " ".join([summary["method"], *result.settings.assignments]),
        *(as_text(summary[name]) for name in TEXTBOOK_ONLY),
        words.amount(rules, summary["value"]),
        "–".join(words.amount(rules, value) for value in summary["quartiles"]),
        "–" if summary["believed"] is None else words.amount(rules, summary["believed"]),
        words.percent(summary["death_rate"]),
        words.sparkline(every_other[::-1], 0, optimum(rules)),
    ]


def _summary(result: Curves) -> dict[str, Any]:
    last = result.median[-1]
    summary = {name: getattr(result.settings, name) for name in (*SETTINGS, "parameters")}
    summary |= {name: getattr(last, name) for name in MEASURES}
    if isnan(last.believed):
        summary["believed"] = None
    quartiles = [result.percentile(percent)[-1].value for percent in (25, 75)]
    return summary | {"quartiles": quartiles, "runs": len(result.by_seed)}

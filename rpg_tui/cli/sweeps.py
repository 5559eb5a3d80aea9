"""`sweep`: it runs, and reports the runs that finished however it ends."""

from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

import click

from rpg_tui.cli.choices import chosen_rules
from rpg_tui.cli.options import Given, flag, setting
from rpg_tui.cli.output import print_json, print_table, progress_bar
from rpg_tui.exact.solver import optimum
from rpg_tui.game import words
from rpg_tui.game.disk import naming_failure, replacing, require_suffix, require_writable
from rpg_tui.game.rules import Rules
from rpg_tui.lab import figures
from rpg_tui.lab.curves_csv import MEASURES, SETTINGS, curves_csv
from rpg_tui.lab.measures import Curves
from rpg_tui.lab.sweep import combinations, gathered, sweep
from rpg_tui.learning.catalog import method_named
from rpg_tui.learning.settings import TEXTBOOK_ONLY, Settings, as_text


def run_sweep(
    given: Given,
    methods: str,
    runs: int,
    episodes: int,
    csv_path: str | None,
    plot: str | None,
    as_json: bool,
    **lists: str,
) -> None:
    choices: dict[str, list[Any]] = {"method": [method_named(item) for item in _items(methods)]}
    for name in TEXTBOOK_ONLY:
        rule = f"{flag(name)}s takes numbers with commas between them"
        choices[name] = [setting(name, item, rule) for item in _items(lists[name])]
    choices = {name: list(dict.fromkeys(values)) for name, values in choices.items()}
    base = Settings(textbook=True, episodes=episodes, seed=given.seed or 0)
    grid = combinations(base, choices, runs)
    rules = chosen_rules(given)
    if csv_path is not None:
        require_suffix(csv_path, ".csv")
        require_writable(csv_path)
    if plot is not None:
        figures.require_figure(plot, len(grid))
    finished: list[Curves] = []
    partial = None if csv_path is None else _unused_name(Path(csv_path))
    try:
        with progress_bar("Sweeping") as progress, closing(sweep(rules, grid, runs)) as results:
            for run in results:
                if partial:  # written at once, since not every ending leaves time for it
                    with naming_failure("write", partial), partial.open("ab") as file:
                        file.write(curves_csv([run], header=not finished))
                finished.append(run)
                progress(len(finished), len(grid) * runs)
    except BaseException:
        if finished:
            if csv_path and partial and not Path(csv_path).exists():
                partial = partial.rename(csv_path)
            kept = f"; their curves are in {partial}" if partial else ""
            click.echo(
                f"Stopped after {len(finished):,} of {words.counted(len(grid) * runs, 'run')}{kept}.",
                err=True,
            )
            _print(rules, gathered(grid, finished), as_json)
        raise
    if csv_path and partial:
        with replacing(csv_path) as whole:
            whole.write(curves_csv(gathered(grid, finished)))
        partial.unlink()
    _print(rules, gathered(grid, finished), as_json)
    if plot is not None:
        figures.save_curves(rules, gathered(grid, finished), plot)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.strip(", ").split(",")]


def _unused_name(path: Path) -> Path:
    """An earlier file is replaced only by a whole sweep."""
    names = (path.with_stem(f"{path.stem}-partial{f'-{n}' * (n > 1)}") for n in count(1))
    return next(name for name in names if not name.exists())


def _print(rules: Rules, results: list[Curves], as_json: bool) -> None:
    summaries = [_summary(result) for result in results]
    if as_json:
        for summary in summaries:
            print_json(summary)
        return
    top = optimum(rules)
    runs = [summary["runs"] for summary in summaries]
    each = f"{words.span(min(runs), max(runs))} run{'s' * (max(runs) > 1)} each"
    click.secho(
        f"Medians of the greedy policy over {each}; best play gets {words.amount(rules, top)}", bold=True
    )
    print_table(
        (
            "method",
            ">α",
            ">γ",
            ">ε",
            ">decay",
            ">init Q",
            ">score",
            ">quartiles",
            ">believed",
            ">deaths",
            "curve",
        ),
        [
            (
                summary["method"],
                *(as_text(summary[name]) for name in TEXTBOOK_ONLY),
                words.amount(rules, summary["value"]),
                "–".join(words.amount(rules, value) for value in summary["quartiles"]),
                words.amount(rules, summary["believed"]),
                words.percent(summary["death_rate"]),
                words.sparkline([point.value for point in result.median[::-2][::-1]], 0, top),
            )
            for result, summary in zip(results, summaries, strict=True)
        ],
    )


def _summary(result: Curves) -> dict[str, Any]:
    return (
        {name: getattr(result.settings, name) for name in SETTINGS}
        | {name: getattr(result.median[-1], name) for name in MEASURES}
        | {"quartiles": [result.percentile(n)[-1].value for n in (25, 75)], "runs": len(result.by_seed)}
    )

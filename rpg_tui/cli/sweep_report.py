"""A sweep's results as a table, JSON or CSV."""

from typing import Any, BinaryIO

import click
import numpy as np

from rpg_tui.cli.output import print_json, print_table
from rpg_tui.exact.solver import exact_value
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.measures import Point
from rpg_tui.lab.sweep import Result
from rpg_tui.learning.settings import TEXTBOOK_ONLY

SETTINGS = ("method", *TEXTBOOK_ONLY)
MEASURES = ("episodes", "value", "death_rate", "wrong_states")


def print_results(rules: Rules, results: list[Result], as_json: bool) -> None:
    summaries = [_summary(result) for result in results]
    if as_json:
        for summary in summaries:
            print_json(summary)
        return
    optimum, runs = exact_value(rules, rules.start), words.counted(len(results[0].curves), "run")
    title = (
        f"Exact score of the greedy policy over {runs} each; best play gets {words.amount(rules, optimum)}"
    )
    click.secho(title, bold=True)
    print_table(
        ("method", ">α", ">γ", ">ε", ">decay", ">init Q", ">median", ">quartiles", ">deaths", "curve"),
        [
            (
                summary["method"],
                *(f"{summary[name]:.10g}" for name in TEXTBOOK_ONLY),
                words.amount(rules, summary["value"]),
                "–".join(words.amount(rules, value) for value in summary["quartiles"]),
                words.percent(summary["death_rate"]),
                words.sparkline([point.value for point in result.median_curve[::-2][::-1]], 0, optimum),
            )
            for result, summary in zip(results, summaries, strict=True)
        ],
    )


def write_curves(results: list[Result], file: BinaryIO) -> None:
    lines: list[list[Any]] = [[*SETTINGS, "seed", *MEASURES]]
    for result in results:
        for seed, curve in enumerate(result.curves, start=result.settings.seed):
            lines += [[*_settings(result).values(), seed, *_measures(point).values()] for point in curve]
    file.write("".join(",".join(map(str, line)) + "\n" for line in lines).encode())


def _summary(result: Result) -> dict[str, Any]:
    quartiles = np.percentile([curve[-1].value for curve in result.curves], [25, 75]).tolist()
    return (
        _settings(result)
        | _measures(result.median_curve[-1])
        | {"quartiles": quartiles, "runs": len(result.curves)}
    )


def _settings(result: Result) -> dict[str, Any]:
    return {name: getattr(result.settings, name) for name in SETTINGS}


def _measures(point: Point) -> dict[str, Any]:
    return {name: getattr(point, name) for name in MEASURES}

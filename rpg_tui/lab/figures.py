"""Figures for a slide, through matplotlib, which is optional and slow to import."""

from collections.abc import Sequence
from importlib.util import find_spec
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from rpg_tui.exact.agent import best_of
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import optimum
from rpg_tui.game import words
from rpg_tui.game.disk import replacing, require_writable
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, Rules
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.lab.measures import Curves
from rpg_tui.learning.catalog import describe_training

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg")
MOST_CURVES = 20
MOST_ROUNDS = 6
COLOURS = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
    "#000000",
)  # safe for colour-blind eyes
ACTION_LOOKS = (("#D55E00", "^"), ("#CC79A7", "s"), ("#0072B2", "o"))


def require_figure(path: str, curves: int = 1) -> None:
    """Ask before the work that the figure is to show."""
    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"Cannot write {path}: a figure's name ends in {' or '.join(SUFFIXES)}.")
    if curves > MOST_CURVES:
        raise InputError(f"A figure takes at most {MOST_CURVES} settings, not {curves}. Use --csv for more.")
    if find_spec("matplotlib") is None:
        raise InputError(
            'Figures need matplotlib. Get it with: pip install matplotlib (the "figures" extra).'
        )
    require_writable(path)


def save_curves(rules: Rules, results: Sequence[Curves], path: str) -> None:
    figure = _new_figure(path, f"Learning curves, {describe_rules(rules)}")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, measure, title in zip(
        panels, ("value", "believed"), ("What it truly gets", "What it believes"), strict=True
    ):
        for place, result in enumerate(results):
            episodes = [point.episodes for point in result.median]
            low, middle, high = ([getattr(p, measure) for p in result.percentile(n)] for n in (25, 50, 75))
            colour = COLOURS[place % len(COLOURS)]
            dashes = ("-", "-.", ":")[place // len(COLOURS)]
            label = f"{describe_training(result.settings)} ({words.counted(len(result.by_seed), 'seed')})"
            axes.plot(episodes, middle, dashes, color=colour, linewidth=2.5, label=_plain(label))
            axes.fill_between(episodes, low, high, color=colour, alpha=0.18, linewidth=0)
        axes.axhline(
            optimum(rules),
            color="grey",
            linestyle="--",
            label=f"best play: {words.amount(rules, optimum(rules))}",
        )
        axes.set_xscale("linear" if all(result.settings.textbook for result in results) else "log")
        axes.xaxis.set_major_formatter(lambda episodes, _: words.short(episodes))
        axes.set_title(title, fontsize=16)
        axes.set_xlabel("episodes", fontsize=14)
        axes.tick_params(labelsize=13)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel(words.aim(rules) + ", %" * (rules.target is not None), fontsize=14)
    note = "Lines are medians; bands hold the middle half of the seeds."
    figure.legend(
        *panels[0].get_legend_handles_labels(),
        loc="outside lower center",
        ncols=2,
        fontsize=13,
        frameon=False,
        title=note,
    )
    _save(figure, path)


def save_map(score: Score, round_in_view: int, path: str) -> None:
    """Up to six rounds around the one in view."""
    agent = score.agent
    graph = score.agent.graph
    scored = f"{words.amount(agent.rules, score.value)} of {words.amount(agent.rules, score.optimal_value)}"
    figure = _new_figure(path, f"The policy of {agent.name}, which gets {scored}")
    first = max(0, min(round_in_view - MOST_ROUNDS // 2, len(graph.lived_rounds) - MOST_ROUNDS))
    shown = list(enumerate(graph.lived_rounds, start=1))[first : first + MOST_ROUNDS]
    for place, (round_, rows) in enumerate(shown, start=1):
        axes = figure.add_subplot(ceil(len(shown) / 3), min(3, len(shown)), place)
        health, gold = graph.health_and_gold(round_)
        best = best_of(agent.q[rows])
        reach = score.reach[rows]
        size = min(28, 9000 / len(gold)) + 300 * np.sqrt(reach)
        is_tied = best.sum(axis=1) > 1
        groups = [(str(action), best[:, action] & ~is_tied, *ACTION_LOOKS[action]) for action in ACTIONS]
        for label, chosen, colour, marker in [*groups, ("tied or untried", is_tied, "#BBBBBB", "D")]:
            axes.scatter(
                gold[chosen],
                health[chosen],
                size[chosen],
                colour,
                marker=marker,
                label=label,
                linewidths=0,
                rasterized=len(gold) > 2000,
            )
        costly = score.is_wrong[rows] & (reach > 0)
        axes.scatter(
            gold[costly],
            health[costly],
            2.5 * size[costly],
            facecolors="none",
            edgecolors="red",
            linewidths=2,
            label="wrong, and reached",
        )
        axes.set_title(_plain(f"Round {round_} {agent.rules.terms(round_).place}"), fontsize=14)
        axes.set(xlabel="gold", ylabel="health")
        axes.margins(0.1)
        axes.locator_params(integer=True, min_n_ticks=1)
    note = "A larger mark is a state that more games pass through."
    legend = figure.legend(
        *axes.get_legend_handles_labels(),
        loc="outside lower center",
        ncols=5,
        fontsize=13,
        frameon=False,
        title=note,
    )
    for handle in legend.legend_handles:
        handle.set_sizes([90])  # type: ignore[union-attr]
    _save(figure, path)


def _new_figure(path: str, title: str) -> "Figure":
    require_figure(path)
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12.8, 7.2), dpi=150, layout="constrained")
    figure.suptitle(_plain(title), fontsize=19, wrap=True)
    return figure


def _save(figure: "Figure", path: str) -> None:
    with replacing(path) as file:
        figure.savefig(file, format=Path(path).suffix.lower()[1:])


def _plain(text: str) -> str:
    """matplotlib reads what stands between dollar signs as a formula."""
    return text.replace("$", r"\$")

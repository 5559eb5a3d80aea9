"""Figures for a slide, through matplotlib, which is optional and slow to import."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import optimum
from rpg_tui.game import words
from rpg_tui.game.disk import replacing, require_writable
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import Rules
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.lab.measures import CURVE_TITLES, Curves
from rpg_tui.lab.value_map import COLUMNS, ValueMap, costliest

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg")
MOST_CURVES = 20
# They are safe for colour-blind eyes.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
CENTRED: Any = {"ha": "center", "va": "center"}
STYLE: Any = {
    "font.size": 13,
    "lines.linewidth": 2.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "text.parse_math": False,  # a user's $ is a dollar sign
    "svg.fonttype": "none",  # the viewer draws the text, in any script
}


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
    best = optimum(rules)
    is_linear = all(result.settings.textbook for result in results)
    with _figure(path, f"Learning curves, {describe_rules(rules)}") as figure:
        for axes, name in zip(figure.subplots(1, 3), CURVE_TITLES, strict=True):
            for index, result in enumerate(results):
                episodes, median, quartiles = result.series(name)
                colour = COLOURS[index % len(COLOURS)]
                dashes = ("-", "-.", ":")[index // len(COLOURS)]
                axes.plot(episodes, median, dashes, color=colour, label=result.description)
                axes.fill_between(episodes, *quartiles, color=colour, alpha=0.18, linewidth=0)
            axes.axhline(best, color="grey", linestyle="--", label=f"best play: {words.amount(rules, best)}")
            axes.set(title=CURVE_TITLES[name], xlabel="episodes", xscale="linear" if is_linear else "log")
            axes.xaxis.set_major_formatter(lambda episodes, _: words.short(episodes))
            axes.xaxis.set_minor_formatter("")
        figure.supylabel("gold" if rules.target is None else f"{words.aim(rules)}, %")
        note = "Lines are medians; bands hold the middle half of the seeds."
        figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2, title=note)


def save_map(value_map: ValueMap, score: Score, path: str) -> None:
    """The same cells as on screen."""
    agent = score.agent
    errors = costliest(score)
    healths, blocks, *_ = value_map.layout
    cells, top = value_map.cells(agent, errors)
    scored = f"{words.amount(agent.rules, score.value)} of {words.amount(agent.rules, score.optimal_value)}"
    with _figure(path, f"{agent.name}: exact score {scored}", height=5.6) as figure:
        axes = figure.add_subplot(frameon=False, xticks=[], ylabel="health")
        shades = np.full((len(healths), COLUMNS), np.nan)
        for row, across, node, _, shade, letter in cells:
            shades[row, across] = shade
            mark = "!" if agent.graph.state(node) in errors else ""
            axes.text(across, row, letter + mark, color="white" if shade > 0.5 else "black", **CENTRED)
        image = axes.imshow(shades, cmap="YlGnBu", vmin=0, vmax=1)
        for block in blocks.values():
            axes.text(block.columns.start - 0.5, -0.9, block.heading, weight="bold")
            for across, golds in zip(block.columns, block.golds, strict=False):
                axes.text(across, len(healths), words.short(golds[0]), fontsize=9, **CENTRED)
        axes.set_yticks(range(len(healths)), map(str, healths))
        if top:
            scale = figure.colorbar(image, label=value_map.lens, shrink=0.6, pad=0)
            scale.set_ticks([0, 1], labels=["0", words.short(round(top))])
        figure.supxlabel(
            f"Under each column is its least gold.\n{value_map.whose_move.capitalize()}: a adventure, "
            "i invest, s save.   ! a costly error   · unknown"
        )


def save_generalising(title: str, results: Sequence[tuple[int, float, float]], path: str) -> None:
    """Each result is a number of roads, and the scores on those roads and on others."""
    roads, trained, unseen = zip(*results, strict=True)
    with _figure(path, title) as figure:
        axes = figure.add_subplot(xscale="log", xlabel="roads trained on", ylabel="% of best play")
        axes.plot(roads, trained, "o-", color=COLOURS[0], label="on the roads that it trained on")
        axes.plot(roads, unseen, "s--", color=COLOURS[1], label="on roads that it has never seen")
        axes.set_xticks(roads, map(str, roads))
        axes.legend()


@contextmanager
def _figure(path: str, title: str, height: float = 7.2) -> Iterator["Figure"]:
    """A blank figure, which is saved once it is drawn."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = Figure(figsize=(12.8, height), dpi=150, layout="constrained")
        figure.suptitle(title, fontsize=19, wrap=True)
        yield figure
        with replacing(path) as file:
            figure.savefig(file, format=Path(path).suffix.lower()[1:])

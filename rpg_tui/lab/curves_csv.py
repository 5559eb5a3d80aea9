"""Learning curves as CSV."""

import csv
import io
from collections.abc import Iterable
from math import isnan

from rpg_tui.game.disk import replacing
from rpg_tui.lab.measures import Curves
from rpg_tui.learning.settings import TEXTBOOK_ONLY

SETTINGS = ("method", *TEXTBOOK_ONLY)
MEASURES = ("episodes", "value", "death_rate", "wrong_states", "believed")
CURVES = (*MEASURES, "reward")


def save_curves_csv(results: Iterable[Curves], path: str) -> None:
    with replacing(path) as file:
        file.write(curves_csv(results))


def curves_csv(results: Iterable[Curves], header: bool = True) -> bytes:
    """A cell is empty where a run has no such setting or figure."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if header:
        writer.writerow([*SETTINGS, "seed", *CURVES, "parameters"])
    for settings, by_seed in results:
        chosen = [getattr(settings, name) if settings.textbook else "" for name in TEXTBOOK_ONLY]
        for seed, curve in sorted(by_seed.items()):
            for point in curve:
                figures = [getattr(point, name) for name in CURVES]
                cells = ["" if isnan(figure) else figure for figure in figures]
                writer.writerow([settings.method, *chosen, seed, *cells, " ".join(settings.assignments)])
    return text.getvalue().encode(errors="replace")

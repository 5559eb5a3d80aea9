"""Learning curves as CSV."""

import csv
import io
from collections.abc import Iterable

from rpg_tui.lab.measures import Curves
from rpg_tui.learning.settings import TEXTBOOK_ONLY

SETTINGS = ("method", *TEXTBOOK_ONLY)
MEASURES = ("episodes", "value", "death_rate", "wrong_states", "believed")


def curves_csv(results: Iterable[Curves], header: bool = True) -> bytes:
    """Default training has none of the textbook's settings, so its cells for them are empty."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([[*SETTINGS, "seed", *MEASURES]] * header)
    for settings, by_seed in results:
        chosen = [
            getattr(settings, name) if settings.textbook or name == "method" else "" for name in SETTINGS
        ]
        for seed, curve in by_seed.items():
            writer.writerows([*chosen, seed, *(getattr(point, name) for name in MEASURES)] for point in curve)
    return text.getvalue().encode(errors="replace")

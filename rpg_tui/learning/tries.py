"""Which moves default training tries: mostly the close calls where play goes, judged from its own table."""

from collections.abc import Iterator

import numpy as np

from rpg_tui.exact.arrays import Floats, Ints

EVEN_SHARE = 0.2  # of the tries ignore the table, so that no move is written off for good
CLEAR_SHARE = 0.02  # a clear best move still needs a true value, since earlier rounds build on it
CACHE_SIZED = 32_768


def doubt(q: Floats, weight: np.ndarray, usual_reward: float) -> Floats:
    """For each [action, state] in `weight`: how unsure it is, times how much that could change the choice."""
    top = q.max(axis=0)
    runner_up = q.sum(axis=0) - top - q.min(axis=0)
    gap = top - np.minimum(q[: len(weight)], runner_up)
    # Noise is guessed as if a try paid all or nothing. A move that never paid may just have been unlucky.
    variance = (top + usual_reward / (weight + 1)) * np.maximum(top, usual_reward) / (weight + 1) + 1e-30
    closeness = variance / (variance + 4 * gap * gap) + CLEAR_SHARE * (q[: len(weight)] == top)
    doubts: Floats = np.sqrt(variance) * closeness
    return doubts


def share_out(tries: int, worth: Floats, rng: "np.random.Generator") -> Ints:
    """Whole numbers that add up to `tries`: a part spread evenly, and the rest by worth."""
    running = np.cumsum(worth * ((1 - EVEN_SHARE) * tries / worth.sum()) + EVEN_SHARE * tries / worth.size)
    ends: Ints = np.minimum((running + rng.random()).astype(np.int64), tries)
    ends[-1] = tries  # whatever the rounding
    ends[1:] -= ends[:-1].copy()
    return ends.reshape(worth.shape)


def in_batches(tries: Ints) -> Iterator[tuple[slice, Ints]]:
    """Splits counts into parts of a size that numpy is quick with: which counts, and how much of each."""
    ends = np.cumsum(tries)
    for start in range(0, int(ends[-1]), CACHE_SIZED):
        stop = min(start + CACHE_SIZED, int(ends[-1]))
        part = slice(int(ends.searchsorted(start, "right")), int(ends.searchsorted(stop)) + 1)
        counts = tries[part].copy()
        counts[0] = ends[part.start] - start
        counts[-1] -= ends[part.stop - 1] - stop
        yield part, counts

"""Where default training starts its episodes: mostly at the close calls, judged from its own table."""

import numpy as np

from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph
from rpg_tui.game.rules import ACTIONS

EVEN_SHARE = 0.3  # of the episodes ignore the table, so that no move is written off for good
LONG_GAME = 15  # rounds


def opening(graph: Graph, episodes: int) -> tuple[slice, int] | None:
    """Training opens by trying every move. This gives the states to start in, and for how many more episodes.

    A short game is done at once, two tries a move. A long one gets ten, round by round from the last, since a
    blank table would not live to see any reward.
    """
    is_long = len(graph.lived_rounds) > LONG_GAME
    stages, tries = (graph.lived_rounds, 10) if is_long else ([slice(0, graph.states)], 2)
    for rows in reversed(stages):
        if (left := tries * len(ACTIONS) * (graph.states - rows.start) - episodes) > 0:
            return rows, left
    return None


def importance(graph: Graph) -> Floats:
    """A game passes through one state a round, so a state matters more the fewer share its round."""
    sizes = np.array([rows.stop - rows.start for rows in graph.lived_rounds])
    return np.repeat(1 / sizes, sizes)


def worth_of_a_try(q: Floats, mean_square: Floats, weight: Floats) -> Floats:
    """For each [action, state]: how unsure its value is, times how easily that could change the choice."""
    top = q.max(axis=0)
    runner_up = q.sum(axis=0) - top - q.min(axis=0)
    gap = top - np.minimum(q, runner_up)
    samples = weight + 1
    # A few rewards can agree by chance, so a move counts as noisy until it has had many.
    noise = np.maximum(mean_square - q * q, 0) + top * top / samples
    variance = noise / samples + 1e-30
    worth: Floats = np.sqrt(variance) * variance / (variance + gap * gap)
    return worth


def share_out(episodes: int, worth: Floats, rng: np.random.Generator) -> Ints:
    """How many of the episodes start with each move."""
    share = worth * ((1 - EVEN_SHARE) / worth.sum()) + EVEN_SHARE / worth.size
    running = (np.cumsum(share) * episodes + rng.random()).astype(np.int64).clip(max=episodes)
    running[-1] = episodes  # whatever the rounding
    counts: Ints = np.diff(running, prepend=0).reshape(worth.shape)
    return counts

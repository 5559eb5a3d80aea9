"""Whole games that default training plays to see which states matter."""

import numpy as np

from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.game.rules import ACTIONS
from rpg_tui.learning.batch_simulator import BatchSimulator
from rpg_tui.learning.running_means import RunningMeans


def scout(game: BatchSimulator, table: RunningMeans, games: int) -> tuple[Ints, Floats]:
    """Plays from round 1, and gives every move made and the rewards.

    Each scout has a favourite action, and takes it unless it looks less than half as good as the best.
    Greedy scouts would never visit the line of play that the table wrongly avoids, so it would stay wrong.
    """
    favourite = np.arange(games) % len(ACTIONS) * game.width
    states = np.zeros(games, dtype=np.int32)
    made = []
    for round_ in range(1, game.last_round + 1):
        is_plausible = 2 * table.q.take(favourite + states) >= table.value.take(states)
        moves = np.where(is_plausible, favourite + states, table.best_move.take(states))
        made.append(moves)
        if round_ < game.last_round:
            states = game.step(round_, moves)
    return np.concatenate(made), game.finish(moves)

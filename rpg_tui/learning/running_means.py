"""The table of default training: each value is a running mean of its targets."""

import numpy as np

from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph
from rpg_tui.game.rules import ACTIONS
from rpg_tui.learning.trainer import Update


class RunningMeans:
    """Arrays are [action, state], so that a move's number indexes them flat."""

    def __init__(self, width: int) -> None:
        self.q = np.zeros((len(ACTIONS), width))
        self.weight = np.zeros(self.q.shape, dtype=np.float32)  # tries, with the early ones partly forgotten
        self.best_move = np.arange(width)  # what is played on with
        self.value = np.zeros(width)  # of that move

    def learn(self, rows: slice, tries: Ints | Floats, totals: Floats) -> None:
        """Q += α·(target − Q) for each of a move's targets, with α = 1 / weight."""
        q = self.q[:, rows]
        weight = self.weight[:, rows]
        weight += tries
        q += (totals - tries * q) / np.maximum(weight, 1)

    def choose(self, rows: slice, chooser: "RunningMeans") -> None:
        """In each state, settles on the move that `chooser` values most."""
        adventure, investment, save = chooser.q[:, rows]
        action = np.where(save > np.maximum(adventure, investment), 2, investment > adventure)
        self.best_move[rows] = action * self.q.shape[1] + np.arange(rows.start, rows.stop)
        self.value[rows] = self.q.take(self.best_move[rows])

    def last_update(self, graph: Graph, move: int, old: float, target: float) -> Update:
        """Tells of a move that has just learned from one target."""
        action, node = divmod(int(move), self.q.shape[1])
        alpha = 1 / float(self.weight[action, node])
        new = float(self.q[action, node])
        return Update(graph.state(node), ACTIONS[action], old, float(target), alpha, new)

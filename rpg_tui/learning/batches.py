"""The game and the table as default training meets them: thousands of moves to a numpy call.

A state is its node's number, and a move is one number too: action × `width` + state.
"""

import numpy as np
from numpy.typing import NDArray

from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph, once_per_graph
from rpg_tui.game.rules import ACTIONS

BATCH = 32_768  # moves; arrays of this size stay in the processor's cache


class BatchSimulator:
    """It plays moves, and never tells the odds.

    The dead wait in a spare state, which is cheaper than taking them out of the arrays.
    """

    def __init__(self, graph: Graph, seed: int) -> None:
        self.dead = graph.states
        self.width = graph.states + 1
        self.last_round = len(graph.lived_rounds)
        self.total_reward = 0.0
        self.rng = np.random.default_rng(seed)
        self._rules = graph.rules
        self._successors = _successors(graph)
        self.faces = len(self._successors) - 2  # of the largest die
        self._rewards = np.append(0, graph.payoffs)

    def moves_in(self, rows: slice) -> Ints:
        """[action, state]"""
        return np.add.outer(self.width * np.arange(len(ACTIONS)), np.arange(rows.start, rows.stop))

    def step(self, round_: int, moves: Ints) -> NDArray[np.int32]:
        """The states that moves before the last round lead to. Moves in one column share a roll."""
        faces = len(self._rules.terms(round_).die)
        rolls = self.rng.integers(faces, size=moves.shape[-1], dtype=np.uint16)
        # Investing and saving ignore the die: their rows of successors come after its last face.
        rows = np.maximum(rolls, (moves >= self.width) * np.uint16(self.faces - 1))
        indexes = np.multiply(rows, self.width, dtype=np.int64)
        indexes += moves
        return self._successors.take(indexes)

    def finish(self, moves: Ints) -> Floats:
        """The rewards of moves in the last round."""
        rewards = self._rewards.take(self.step(self.last_round, moves) - self.dead)
        self.total_reward += float(rewards.sum())
        return rewards


class RunningMeans:
    """A table in which each value is a mean of its targets. Arrays are [action, state]."""

    def __init__(self, width: int) -> None:
        self.q = np.zeros((len(ACTIONS), width))
        self.weight = np.zeros(self.q.shape, dtype=np.float32)  # tries, with the early ones partly forgotten
        self.best_move = np.arange(width)  # what is played on with
        self.value = np.zeros(width)  # of that move

    def learn(self, rows: slice, tries: np.ndarray, totals: Floats, chooser: "RunningMeans") -> None:
        """Q += α·(target − Q) for each of a move's targets, with α = 1 / weight."""
        for action in ACTIONS:  # one at a time, to save memory
            q = self.q[action, rows]
            weight = self.weight[action, rows]
            weight += tries[action]
            q += (totals[action] - tries[action] * q) / np.maximum(weight, 1)

        # In each state, settle on the move that `chooser` values most.
        adventure, investment, save = chooser.q[:, rows]
        best = np.where(save > np.maximum(adventure, investment), 2, investment > adventure)
        self.best_move[rows] = best * len(self.value) + np.arange(rows.start, rows.stop)
        self.value[rows] = self.q.take(self.best_move[rows])


@once_per_graph
def _successors(graph: Graph) -> NDArray[np.int32]:
    """[outcome, state]. Death is the spare state, and the endings are numbered on from it."""
    faces = max(len(graph.rules.terms(round_).die) for round_, _ in graph.backwards())
    table = np.full((faces + 2, graph.states + 1), graph.states, dtype=np.int32)
    for round_, rows in graph.backwards():
        shift = 1 if rows.stop == graph.states else 0
        for face, (action, nodes) in enumerate(graph.outcomes(round_)):
            outcome = faces - 1 + action if action else face
            table[outcome, rows] = np.where(nodes == graph.death, graph.states, nodes + shift)
    return table

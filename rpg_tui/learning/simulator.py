"""The game as learners meet it: they make moves and see what happens, never the odds."""

import random

import numpy as np

from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph


class Simulator:
    """One move at a time."""

    def __init__(self, graph: Graph, rng: random.Random) -> None:
        self._successor = graph.successors.item
        self._payoff = graph.payoffs.item
        self._faces, self._states = graph.faces, graph.states
        self._random = rng.random

    def step(self, state: int, action: int) -> tuple[int | None, float]:
        """The next state, or None when the game is over, and the reward."""
        outcome = self._faces + action - 1 if action else int(self._random() * self._faces)
        node = self._successor(outcome, state)
        if node < self._states:
            return node, 0.0
        return None, self._payoff(node - self._states)


class BatchSimulator:
    """One move in each of thousands of games.

    A move is one number, action × `width` + state. The dead wait in a spare state, which is cheaper than
    taking them out of the arrays.
    """

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self.width = graph.states + 1
        self._graph, self._rng = graph, rng
        self._successors = graph.successors.ravel()

    def step(self, moves: Ints) -> Ints:
        """The states that moves before the last round lead to."""
        return np.minimum(self._sample(moves), self._graph.states)

    def finish(self, moves: Ints) -> Floats:
        """The rewards of moves in the last round."""
        return self._graph.payoffs.take(self._sample(moves) - self._graph.states)

    def _sample(self, moves: Ints) -> Ints:
        faces = self._graph.faces
        rolls = self._rng.integers(faces, size=len(moves), dtype=np.uint16)
        # Investing and saving ignore the die: their rows of successors come after its last face.
        rows = np.maximum(rolls, (moves >= self.width) * np.uint16(faces - 1))
        return self._successors.take(rows * np.int64(self.width) + moves).astype(np.int64)

"""The game as default training meets it: one move in each of thousands of games, and never the odds."""

import numpy as np
from numpy.typing import NDArray

from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph, once_per_graph
from rpg_tui.game.rules import ACTIONS


class BatchSimulator:
    """States are node numbers, and a move is one number: action × `width` + state.

    The dead wait in a spare state, which is cheaper than taking them out of the arrays.
    """

    def __init__(self, graph: Graph, rng: "np.random.Generator") -> None:
        self.dead = graph.states
        self.width = graph.states + 1
        self.last_round = len(graph.lived_rounds)
        self._graph = graph
        self._rng = rng
        self._successors = _successors(graph)
        self._rewards = np.append(0, graph.payoffs)

    def moves_in(self, rows: slice) -> Ints:
        """[action, state]"""
        moves: Ints = np.arange(rows.start, rows.stop) + self.width * np.arange(len(ACTIONS))[:, None]
        return moves

    def step(self, round_: int, moves: Ints) -> NDArray[np.int32]:
        """The states that moves before the last round lead to."""
        faces = len(self._graph.rules.terms(round_).die)
        rolls = self._rng.integers(faces, size=len(moves), dtype=np.uint16)
        # Investing and saving ignore the die: their rows of successors come after its last face.
        rows = np.maximum(rolls, (moves >= self.width) * np.uint16(len(self._successors) - len(ACTIONS)))
        places = np.multiply(rows, self.width, dtype=np.int64)
        places += moves
        return self._successors.take(places)

    def finish(self, moves: Ints) -> Floats:
        """The rewards of moves in the last round."""
        return self._rewards.take(self.step(self.last_round, moves) - self.dead)


@once_per_graph
def _successors(graph: Graph) -> NDArray[np.int32]:
    """[outcome, state]. Death is the spare state, and the endings are numbered on from it."""
    faces = max(len(graph.rules.terms(round_).die) for round_ in range(1, graph.rules.rounds + 1))
    table = np.full((faces + 2, graph.states + 1), graph.states, dtype=np.int32)
    for round_, rows in enumerate(graph.lived_rounds, start=1):
        for face, (action, nodes) in enumerate(graph.outcomes(round_)):
            row = table[faces - 1 + action if action else face, rows]
            np.add(
                nodes, rows is graph.lived_rounds[-1], out=row, where=nodes != graph.death, casting="unsafe"
            )
    return table

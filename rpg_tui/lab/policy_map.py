"""One round of the game as a grid of health against gold, with a cursor that stays on real states."""

import numpy as np

from rpg_tui.exact.graph import Graph
from rpg_tui.game.rules import State


class PolicyMap:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._rounds = len(graph.lived_rounds)
        self.cursor = graph.rules.start
        self.turn_round(max(0, self._rounds - 2))

    def turn_round(self, by: int) -> None:
        round_ = (self.cursor.round - 1 + by) % self._rounds + 1
        self._rows = self.graph.rounds[round_ - 1]
        self._health, self._gold = self.graph.health_and_gold(self._rows)
        self.healths: list[int] = np.unique(self._health)[::-1].tolist()
        self.golds: list[int] = np.unique(self._gold).tolist()
        self.cursor = self.cursor._replace(round=round_)
        self.select(self.cursor.health, self.cursor.gold)

    def select(self, health: int, gold: int) -> None:
        """Moves to the state nearest to the one given."""
        health = min(self.healths, key=lambda each: abs(each - health))
        golds = self._gold[self._health == health]
        self.cursor = State(self.cursor.round, health, int(golds[np.abs(golds - gold).argmin()]))

    def move(self, down: int, right: int) -> None:
        _, health, gold = self.cursor
        golds = np.sort(self._gold[self._health == health]).tolist()
        self.select(_neighbour(self.healths, health, down), _neighbour(golds, gold, right))

    def nodes(self, healths: list[int], golds: list[int]) -> dict[tuple[int, int], int]:
        """The nodes in a part of the grid, by health and gold."""
        inside = np.flatnonzero(
            (self._health >= healths[-1])
            & (self._health <= healths[0])
            & (self._gold >= golds[0])
            & (self._gold <= golds[-1])
        )
        cells = zip(self._health[inside].tolist(), self._gold[inside].tolist(), strict=True)
        return dict(zip(cells, (inside + self._rows.start).tolist(), strict=True))


def _neighbour(values: list[int], value: int, by: int) -> int:
    return values[min(max(values.index(value) + by, 0), len(values) - 1)]

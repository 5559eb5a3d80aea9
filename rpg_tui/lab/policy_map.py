"""The rounds of the game as grids of health against gold, with a cursor that stays on real states."""

from functools import lru_cache

import numpy as np

from rpg_tui.exact.graph import Graph
from rpg_tui.exact.scoring import Score
from rpg_tui.game.rules import State

MOST_VISITED = 100  # costly states


class RoundGrid:
    def __init__(self, graph: Graph, round_: int) -> None:
        self.round = round_
        self._first_node = graph.rounds[round_ - 1].start
        self._health, self._gold = graph.health_and_gold(round_)
        self.healths = _distinct(self._health)[::-1]
        self.golds = _distinct(self._gold)

    def golds_with(self, health: int) -> list[int]:
        return _distinct(self._gold[self._health == health])

    def nodes(self, healths: list[int], golds: list[int]) -> dict[tuple[int, int], int]:
        """The nodes in a part of the grid, by health and gold."""
        health = self._health
        gold = self._gold
        inside = np.flatnonzero(
            (health >= healths[-1]) & (health <= healths[0]) & (gold >= golds[0]) & (gold <= golds[-1])
        )
        cells = zip(health[inside].tolist(), gold[inside].tolist(), strict=True)
        return dict(zip(cells, (inside + self._first_node).tolist(), strict=True))


class PolicyMap:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.rounds = len(graph.lived_rounds)
        self.grid = lru_cache(maxsize=8)(lambda round_: RoundGrid(graph, round_))
        self.go_to(graph.rules.start._replace(round=max(1, self.rounds - 1)))

    def go_to(self, state: State) -> None:
        """Or to the nearest state of its round that can occur."""
        grid = self.grid(state.round)
        health = min(grid.healths, key=lambda each: abs(each - state.health))
        self.cursor = State(
            state.round, health, min(grid.golds_with(health), key=lambda each: abs(each - state.gold))
        )

    def go_to_costliest(self, score: Score, after: State | None = None) -> None:
        """Or to the next costliest after a state that costs something."""
        nodes = score.costs[0][:MOST_VISITED].tolist()
        here = after and self.graph.node(after)
        if nodes:
            self.go_to(self.graph.state(nodes[(nodes.index(here) + 1) % len(nodes) if here in nodes else 0]))

    def turn_round(self, by: int) -> None:
        self.go_to(self.cursor._replace(round=(self.cursor.round - 1 + by) % self.rounds + 1))

    def move(self, down: int, right: int) -> None:
        round_, health, gold = self.cursor
        grid = self.grid(self.cursor.round)
        self.go_to(
            State(
                round_,
                _neighbour(grid.healths, health, down),
                _neighbour(grid.golds_with(health), gold, right),
            )
        )


def _distinct(values: np.ndarray) -> list[int]:
    rising = np.sort(values)
    distinct: list[int] = rising[np.diff(rising, prepend=-1) > 0].tolist()
    return distinct


def _neighbour(values: list[int], value: int, by: int) -> int:
    return values[min(max(values.index(value) + by, 0), len(values) - 1)]

"""An agent is a table of Q-values: a row for each state that can occur, and a column for each action."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from rpg_tui.exact.arrays import Flags, Floats, Ints
from rpg_tui.exact.graph import Graph
from rpg_tui.game import dice
from rpg_tui.game.game import Game
from rpg_tui.game.rules import ACTIONS, TIE_TOLERANCE, Action, Rules, State


def best_of(q: Floats) -> Flags:
    """Which actions tie for the highest value, in one row of Q-values or in a table of rows."""
    top = q.max(axis=-1, keepdims=True)
    best: Flags = q >= top - TIE_TOLERANCE * np.abs(top)
    return best


def chances_of(q: Floats) -> Floats:
    """How likely each action is: even among those that tie for the highest value."""
    best = best_of(q)
    chances: Floats = best / best.sum(axis=-1, keepdims=True)
    return chances


def blank_table(graph: Graph, value: float = 0.0) -> Floats:
    # Stored column by column: numpy compares three long columns far faster than many rows of three.
    table = np.zeros((graph.states, len(ACTIONS)), order="F")
    return table + value if value else table


class Training(Protocol):
    """As much as is needed here of the `Settings` that an agent was trained with."""

    @property
    def method(self) -> object: ...
    @property
    def episodes(self) -> int | None: ...
    @property
    def gamma(self) -> float: ...


@dataclass(frozen=True, eq=False)
class Agent:
    name: str
    graph: Graph = field(repr=False)
    q: Floats = field(repr=False)  # [node, action]
    visits: Ints | None = field(default=None, repr=False)  # None unless the values come with counts
    settings: Training | None = None
    filled: Flags | None = field(default=None, repr=False)  # for a table with gaps but no counts
    has_values: bool = True  # False if it only chooses: then `q` is 1 for its choices and 0 elsewhere

    @property
    def rules(self) -> Rules:
        return self.graph.rules

    @property
    def is_discounted(self) -> bool:
        """With γ below 1 the values rank the actions but are no longer gold."""
        return self.settings is not None and self.settings.gamma < 1

    def tried(self, nodes: int | slice | Ints = slice(None)) -> Flags:
        """Which moves the agent knows anything of."""
        if self.visits is not None:
            return self.visits[nodes] > 0
        return np.ones(self.q[nodes].shape, dtype=bool) if self.filled is None else self.filled[nodes]

    def row(self, state: State) -> list[float]:
        row: list[float] = self.q[self.graph.node(state)].tolist()
        return row

    def values(self, state: State) -> tuple[float | None, ...]:
        """The Q-value of each action, or None where it has none."""
        known = zip(self.row(state), self.tried(self.graph.node(state)), strict=True)
        return tuple(q if tried and self.has_values else None for q, tried in known)

    def tries(self, state: State) -> tuple[int | None, ...]:
        if self.visits is None:
            return (None,) * len(ACTIONS)
        return tuple(self.visits[self.graph.node(state)].tolist())

    def best(self, state: State) -> tuple[Action, ...]:
        """The agent's own choice: every action that ties for its highest value."""
        if state not in self._best:
            flags = best_of(self.q[self.graph.node(state)])
            self._best[state] = tuple(action for action in ACTIONS if flags[action])
        return self._best[state]

    def choose(self, game: Game) -> Action:
        return dice.break_tie(self.best(game.state), game.seed, game.state.round)

    def play(self, seed: int) -> Game:
        game = Game(self.rules, seed)
        while not game.is_over:
            game = game.play(self.choose(game))
        return game

    @cached_property
    def _best(self) -> dict[State, tuple[Action, ...]]:
        """Choices already looked up, since a simulation meets the same few states again and again."""
        return {}

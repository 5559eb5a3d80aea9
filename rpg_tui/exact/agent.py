"""An agent is a table of Q-values."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from rpg_tui.exact.arrays import Flags, Floats, Ints
from rpg_tui.exact.graph import Graph
from rpg_tui.game import dice
from rpg_tui.game.game import Game
from rpg_tui.game.rules import ACTIONS, Action, Rules, State
from rpg_tui.learning.settings import Settings

# Relative, so that it is wider than float rounding yet narrower than one coin at any size of gold.
TIE_TOLERANCE = 1e-13


def best_of(q: Floats) -> Flags:
    """Which actions tie for the highest value, in one row of Q-values or in a table of rows."""
    top = q.max(axis=-1, keepdims=True)
    best: Flags = q >= top - TIE_TOLERANCE * np.abs(top)
    return best


def blank_table(graph: Graph, value: float = 0.0) -> Floats:
    # Stored column by column: numpy compares three long columns far faster than many rows of three.
    return np.full((graph.states, len(ACTIONS)), value, dtype=np.float64, order="F")


@dataclass(frozen=True, eq=False)
class Agent:
    name: str
    graph: Graph = field(repr=False)
    q: Floats = field(repr=False)  # [node, action]
    visits: Ints | None = field(default=None, repr=False)  # None unless the values come with counts
    settings: Settings | None = None  # how it was trained

    @property
    def rules(self) -> Rules:
        return self.graph.rules

    @property
    def is_discounted(self) -> bool:
        """With γ below 1 the values rank the actions but are no longer gold."""
        return self.settings is not None and self.settings.gamma < 1

    def values(self, state: State) -> tuple[float | None, ...]:
        """The Q-value of each action, or None where it was never tried."""
        row = self.q[self.graph.node(state)].tolist()
        return tuple(None if tries == 0 else q for q, tries in zip(row, self.tries(state), strict=True))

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
        state = game.state
        return dice.break_tie(self.best(state), game.seed, state.round)

    def play(self, seed: int) -> Game:
        game = Game(self.rules, seed)
        while not game.is_over:
            game = game.play(self.choose(game))
        return game

    @cached_property
    def _best(self) -> dict[State, tuple[Action, ...]]:
        return {}

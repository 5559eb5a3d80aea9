"""The exact score of any agent: no games are sampled."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.agent import Agent, best_of
from rpg_tui.exact.arrays import Flags, Floats, Ints
from rpg_tui.exact.solver import solve
from rpg_tui.game.rules import Action, State


class WrongState(NamedTuple):
    state: State
    picks: tuple[Action, ...]
    best: tuple[Action, ...]
    reached: float  # the chance that a game passes through it
    cost: float  # expected loss per game


@dataclass(frozen=True, eq=False)
class Score:
    """Each figure is worked out when it is first asked for."""

    agent: Agent

    @cached_property
    def reach(self) -> Floats:
        """The chance that a game passes through each node."""
        graph = self.agent.graph
        reach = np.zeros(graph.death + 1)
        reach[0] = 1
        for round_, rows in enumerate(graph.rounds, start=1):
            places = np.flatnonzero(reach[rows] > 0)
            flow = reach[rows][places] * self._policy(rows.start + places).T
            flow[Action.ADVENTURE] /= graph.faces
            for action, next_nodes in graph.outcomes(round_, places):
                np.add.at(reach, next_nodes, flow[action])
        return reach

    @property
    def value(self) -> float:
        """Expected gold, or percent with a target."""
        return float((self._ending_chances * self.agent.graph.payoffs).sum())

    @property
    def mean_gold(self) -> float:
        return float((self._ending_chances * self.agent.graph.final_gold).sum())

    @property
    def death_rate(self) -> float:
        return min(1.0, float(self._ending_chances[-1]))

    @cached_property
    def gold_chances(self) -> tuple[Ints, Floats]:
        """Each final gold that can occur, rising, and its chance."""
        possible = self._ending_chances > 0
        gold, group = np.unique(self.agent.graph.final_gold[possible], return_inverse=True)
        return gold, np.bincount(group, self._ending_chances[possible]).astype(np.float64)

    @property
    def optimal_value(self) -> float:
        return float(self._exact_q[0].max())

    @cached_property
    def is_wrong(self) -> Flags:
        """The states in which the agent may pick a worse action than the best."""
        return np.asarray((best_of(self.agent.q) & ~best_of(self._exact_q)).any(axis=1))

    @property
    def wrong_states(self) -> int:
        return int(self.is_wrong.sum())

    @property
    def untried(self) -> int:
        """How many (state, action) pairs were never tried."""
        return 0 if self.agent.visits is None else int((self.agent.visits == 0).sum())

    @property
    def max_q_error(self) -> float:
        return float(np.abs(self.agent.q - self._exact_q).max())

    def costliest(self, count: int) -> list[WrongState]:
        """The wrong states that cost most per game. All of them together cost optimal_value − value."""
        nodes = np.flatnonzero(self.is_wrong)
        exact_q = self._exact_q[nodes]
        loss = ((exact_q.max(axis=1, keepdims=True) - exact_q) * self._policy(nodes)).sum(axis=1)
        cost = self.reach[nodes] * loss
        found = []
        for place in np.lexsort((-loss, -cost))[:count]:
            state = self.agent.graph.state(nodes[place])
            picks, best = self.agent.best(state), solve(self.agent.rules).best(state)
            found.append(WrongState(state, picks, best, float(self.reach[nodes[place]]), float(cost[place])))
        return found

    def _policy(self, nodes: Ints) -> Floats:
        """The chance of each action: even among those that tie."""
        best = best_of(self.agent.q.T.take(nodes, axis=1).T)
        chances: Floats = best / best.sum(axis=1, keepdims=True)
        return chances

    @property
    def _ending_chances(self) -> Floats:
        return self.reach[self.agent.graph.states :]

    @property
    def _exact_q(self) -> Floats:
        return solve(self.agent.rules).q

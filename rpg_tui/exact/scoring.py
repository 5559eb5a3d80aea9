"""The exact score of any agent: no games are sampled.

One pass forwards finds the chance that a game passes through each node. Every figure follows from those.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.agent import Agent, best_of, chances_of
from rpg_tui.exact.arrays import Flags, Floats, Ints
from rpg_tui.exact.graph import Graph, once_per_graph
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.game.errors import InputError, decimal_number
from rpg_tui.game.rules import ACTIONS, Action, State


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
    epsilon: float = 0.0  # the chance of a random move in place of the agent's own
    opening: tuple[State, Action] | None = None  # play starts with this move instead of in round 1

    def __post_init__(self) -> None:
        if not 0 <= float(decimal_number("epsilon", self.epsilon)) <= 1:
            raise InputError(f"epsilon must be from 0 to 1, not {self.epsilon}.")

    def __repr__(self) -> str:
        return (
            f"Score(agent={self.agent.name!r}, value={self.value:.3f}, "
            f"optimal_value={self.optimal_value:.3f}, death_rate={self.death_rate:.3f}, "
            f"wrong_states={self.wrong_states})"
        )

    @cached_property
    def reach(self) -> Floats:
        """The chance that a game passes through each node."""
        graph = self.agent.graph
        start = self.opening[0] if self.opening else self.agent.rules.start
        reach = np.zeros(graph.death + 1)
        reach[graph.node(start)] = 1
        for round_, rows in enumerate(graph.lived_rounds[start.round - 1 :], start.round):
            offsets = np.flatnonzero(reach[rows] > 0)
            policy = self._policy(rows.start + offsets)
            if self.opening and round_ == start.round:
                policy = np.eye(len(ACTIONS))[[self.opening[1]]]
            flow = reach[rows][offsets] * policy.T
            flow[Action.ADVENTURE] /= len(graph.rules.terms(round_).die)
            for action, next_nodes in graph.outcomes(round_, offsets):
                np.add.at(reach, next_nodes, flow[action])
        return reach

    @cached_property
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
        return optimum(self.agent.rules)

    @property
    def believed(self) -> float | None:
        """The agent's highest value in the opening state: what it thinks that it will get."""
        return float(self.agent.q[0].max()) if self.agent.has_values else None

    @cached_property
    def is_wrong(self) -> Flags:
        """The states in which the agent may pick a worse action than the best."""
        return np.asarray((best_of(self.agent.q) & _worse_moves(self.agent.graph)).any(axis=1))

    @cached_property
    def wrong_states(self) -> int:
        return int(np.count_nonzero(self.is_wrong))

    @property
    def untried(self) -> int | None:
        """How many (state, action) pairs were never tried. None if the table does not say."""
        if self.agent.visits is None and self.agent.filled is None:
            return None
        return int(np.count_nonzero(~self.agent.tried()))

    @property
    def max_q_error(self) -> float | None:
        if not self.agent.has_values:
            return None
        columns = zip(self.agent.q.T, self._exact_q.T, strict=True)  # one at a time, to save memory
        return max(float(np.abs(learned - exact).max()) for learned, exact in columns)

    @property
    def q_error(self) -> float | None:
        """How far its Q-values are from the exact ones on average, each move weighted by its tries."""
        weights = self.agent.tried() if self.agent.visits is None else self.agent.visits
        if not self.agent.has_values or not weights.any():
            return None
        return float(np.average(np.abs(self.agent.q - self._exact_q), weights=weights))

    @cached_property
    def costs(self) -> tuple[Ints, Floats]:
        """The wrong states that play reaches, and what each costs per game, costliest first.

        Without ε, they add up to optimal_value − value.
        """
        nodes = np.flatnonzero(self.is_wrong & (self.reach[: self.agent.graph.states] > 0))
        cost = self.reach[nodes] * self._losses(nodes)
        order = np.argsort(-cost, kind="stable")
        return nodes[order], cost[order]

    def costliest(self, count: int) -> list[WrongState]:
        """The wrong states that cost most per game; then those that it never reaches, by their loss."""
        nodes = self.costs[0][:count]
        if len(nodes) < count:
            unreached = np.flatnonzero(self.is_wrong & (self.reach[: self.agent.graph.states] == 0))
            nodes = np.append(nodes, unreached[np.argsort(-self._losses(unreached), kind="stable")])[:count]
        found = []
        for node, loss in zip(nodes.tolist(), self._losses(nodes).tolist(), strict=True):
            state = self.agent.graph.state(node)
            reached = float(self.reach[node])
            best = solve(self.agent.rules).best(state)
            found.append(WrongState(state, self.agent.best(state), best, reached, reached * loss))
        return found

    def cost_in(self, state: State) -> float:
        nodes, costs = self.costs
        return float(costs[nodes == self.agent.graph.node(state)].sum())

    def _losses(self, nodes: Ints) -> Floats:
        exact_q = self._exact_q[nodes]
        losses: Floats = ((exact_q.max(axis=1, keepdims=True) - exact_q) * self._policy(nodes)).sum(axis=1)
        return losses

    def _policy(self, nodes: Ints) -> Floats:
        greedy = chances_of(self.agent.q.T.take(nodes, axis=1).T)  # q[nodes], kept column by column
        return (1 - self.epsilon) * greedy + self.epsilon / len(ACTIONS) if self.epsilon else greedy

    @property
    def _ending_chances(self) -> Floats:
        return self.reach[self.agent.graph.states :]

    @property
    def _exact_q(self) -> Floats:
        return solve(self.agent.rules).q


@once_per_graph
def _worse_moves(graph: Graph) -> Flags:
    return ~best_of(solve(graph.rules).q)

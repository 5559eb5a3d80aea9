"""The exact solution, by backward induction."""

from functools import lru_cache

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.rules import CLASSIC, Action, Rules, State


@lru_cache(maxsize=4)
def _solve(rules: Rules) -> Agent:
    graph = graph_of(rules)
    q = blank_table(graph)
    value = np.empty(graph.death + 1)
    value[graph.states :] = graph.payoffs
    for round_, rows in reversed(list(enumerate(graph.rounds, start=1))):
        for action, next_nodes in graph.outcomes(round_):
            q[rows, action] += value.take(next_nodes)
        q[rows, Action.ADVENTURE] /= graph.faces
        value[rows] = q[rows].max(axis=1)
    q.flags.writeable = False  # every caller shares this table
    return Agent("exact", graph, q)


def solve(rules: Rules = CLASSIC) -> Agent:
    """The agent whose table is Q*."""
    return _solve(rules)


def exact_value(rules: Rules, state: State) -> float:
    """V*: what best play expects from here, or the payoff if the game is over."""
    if rules.is_over(state):
        return float(rules.payoff(state.gold))
    exact = solve(rules)
    return float(exact.q[exact.graph.node(state)].max())

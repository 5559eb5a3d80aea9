"""The exact solution, by backward induction."""

from functools import lru_cache

import numpy as np

from rpg_tui.agents.agent import Agent, blank_table
from rpg_tui.agents.graph import graph_of
from rpg_tui.game.rules import CLASSIC, Action, Rules, State


@lru_cache(maxsize=4)
def _solve(rules: Rules) -> Agent:
    graph = graph_of(rules)
    q = blank_table(graph)
    value = np.empty(graph.death + 1)
    value[graph.states :] = graph.payoffs
    for rows in reversed(graph.rounds):
        *rolls, invested, saved = graph.successors[:, rows]
        q[rows, Action.ADVENTURE] = sum(value.take(rolled) for rolled in rolls) / len(rolls)
        q[rows, Action.INVESTMENT] = value.take(invested)
        q[rows, Action.SAVE] = value.take(saved)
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

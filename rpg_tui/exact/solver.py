"""The exact solution, by backward induction.

V*(s) is what best play expects from state s, and Q*(s,a) what it expects after making move a there.
At an ending V* is just the payoff. Every move leads to the next round, so one pass from the last round to
the first finds all the other values.

A `Graph` gives each state a number, its node, so that a whole round is one slice of an array.
"""

from functools import lru_cache

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import Graph, graph_of, once_per_graph
from rpg_tui.game.rules import CLASSIC, Rules, State


@once_per_graph
def solve_graph(graph: Graph) -> Agent:
    q = blank_table(graph)
    value = np.empty(graph.death + 1)  # V* of each node; death is the last
    value[graph.states :] = graph.payoffs  # the endings come after the decision states
    for round_, rows in graph.backwards():
        q[rows] = graph.means(round_, value)  # Q*(s,a) is the mean of V*(s′) over the rolls
        value[rows] = q[rows].max(axis=1)  # V*(s) is the best Q*(s,·)
    q.flags.writeable = False  # every caller shares this table
    return Agent("exact", graph, q)


def solve(rules: Rules = CLASSIC) -> Agent:
    """The agent whose table is Q*."""
    return solve_graph(graph_of(rules))


def optimum(rules: Rules) -> float:
    """What best play expects from the start."""
    return exact_value(rules, rules.start)


@lru_cache(maxsize=65_536)
def exact_value(rules: Rules, state: State) -> float:
    """V*: what best play expects from here, or the payoff if the game is over."""
    if rules.is_over(state):
        return float(rules.payoff(state.gold))
    return max(solve(rules).row(state))

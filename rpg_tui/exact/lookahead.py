"""What follows from a position: each move, each roll, and what best play makes of them."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.agent import chances_of
from rpg_tui.exact.arrays import Floats
from rpg_tui.exact.graph import Graph, graph_of, once_per_graph
from rpg_tui.exact.solver import exact_value, solve
from rpg_tui.game.rules import ACTIONS, ADVENTURE, Action, Rules, State
from rpg_tui.game.survival import doom, health_needed, health_to_be_sure, is_doomed


class Branch(NamedTuple):
    """One outcome of a move, with what best play makes of it."""

    roll: int | None  # None without a die
    state: State
    value: float  # V*
    doomed: bool
    death: float  # the chance of dying before the end, if best play follows


class Option(NamedTuple):
    action: Action
    worth: float  # Q*, the mean of its branches' values
    doom: float
    death: float
    branches: list[Branch]


@lru_cache(maxsize=1024)
def look_ahead(rules: Rules, state: State) -> tuple[Option, ...]:
    """An option for each action."""
    options = []
    for action, worth in zip(ACTIONS, solve(rules).row(state), strict=True):
        branches = [_branch(rules, state, action, roll) for roll in rules.rolls(state.round, action)]
        death = fmean(branch.death for branch in branches)
        options.append(Option(action, worth, doom(rules, state, action), death, branches))
    return tuple(options)


def _branch(rules: Rules, state: State, action: Action, roll: int) -> Branch:
    after = rules.after(state, action, roll)
    graph = graph_of(rules)
    death = float(after.health == 0 if rules.is_over(after) else death_chances(graph)[graph.node(after)])
    shown_roll = roll if action == ADVENTURE else None
    return Branch(shown_roll, after, exact_value(rules, after), is_doomed(rules, after), death)


@lru_cache(maxsize=512)
def check_floors(rules: Rules) -> None:
    """Raises an error if an edit of `Rules.effect` has made a floor of `survival.py` wrong in any state."""
    graph = graph_of(rules)
    can_live = np.zeros(graph.death + 1, dtype=bool)
    can_live[graph.endings] = True
    is_safe = can_live.copy()
    for round_, rows in graph.backwards():
        can_live[rows] = graph.means(round_, can_live).max(axis=1) > 0
        is_safe[rows] = graph.means(round_, is_safe).max(axis=1) == 1
        health, _ = graph.health_and_gold(round_)
        wrongly_doomed = can_live[rows] & (health < health_needed(rules, round_))
        wrongly_safe = ~is_safe[rows] & (health >= health_to_be_sure(rules, round_))
        if (wrongly_doomed | wrongly_safe).any():
            raise NotImplementedError(
                "survival.py assumes that more health never leaves less, and gold only helps or only harms."
            )


@once_per_graph
def death_chances(graph: Graph) -> Floats:
    """For each node, under best play with tied moves weighted evenly."""
    q = solve(graph.rules).q
    death = np.zeros(graph.death + 1)
    death[graph.death] = 1
    for round_, rows in graph.backwards():
        death[rows] = (graph.means(round_, death) * chances_of(q[rows])).sum(axis=1).clip(max=1)
    return death

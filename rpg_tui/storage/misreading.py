"""Evidence that a dense table is laid out in another way, or for other rules, than it is being read.

A table says nothing of either, and a misread one would get a confident wrong score. Only strong evidence
counts: a poor table, or one that is filled everywhere, is as good a table as any.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.arrays import Ints
from rpg_tui.exact.graph import Graph, graph_of
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, Action, Rules
from rpg_tui.storage.dense import Layout, from_dense

POOR = 0.5
GOOD = 0.8
BEYOND_CHANCE = 0.95  # shares of the optimum
ENOUGH_STATES = 10
MOST_CELLS = 10_000_000


class Misreading(NamedTuple):
    evidence: str
    layout: Layout
    rules: Rules | None  # that fit the table, if they can be told


def misreading(
    dense: np.ndarray, graph: Graph, first_round: int | None, actions: tuple[Action, ...] | None
) -> Misreading | None:
    """What the user has said of the layout is not doubted."""
    assumed = Layout(first_round or 0, actions or ACTIONS)
    firsts = (0, 1) if first_round is None else (first_round,)
    orders = list(permutations(ACTIONS)) if actions is None else [actions]
    cells = _learned_cells(dense, graph.rules.rounds + assumed.first_round)
    strays = _strays(cells, graph, assumed.first_round)
    rules: Rules | None
    if len(strays) and 1 in firsts and not len(_strays(cells, graph, 1)):
        layout = assumed._replace(first_round=1)
        rules = graph.rules
    elif len(strays) and _is_one_game(cells) and cells[0, 0] in firsts:
        layout = assumed._replace(first_round=int(cells[0, 0]))
        rules = _fitting_rules(cells, graph.rules)
    else:
        return _better_layout(dense, graph, assumed, firsts, orders)
    better = _better_layout(dense, graph_of(rules), layout, [layout.first_round], orders) if rules else None
    evidence = f"it has learned values in states that cannot occur, such as Q{strays[0].tolist()}"
    return Misreading(evidence, better.layout if better else layout, rules)


def _learned_cells(dense: np.ndarray, end: int) -> Ints:
    """The (t, h, g) that differ from what the table was filled with, except the dead and the finished."""
    rows = dense[np.unravel_index(np.arange(0, dense.size // 3, dense.size // 3000 + 1), dense.shape[:3])]
    kinds, counts = np.unique(np.nan_to_num(rows.astype(float), nan=np.inf), axis=0, return_counts=True)
    found = [np.zeros((0, 3), dtype=np.int64)]
    for t, table in enumerate(dense):
        learned = (table != kinds[counts.argmax()]).any(axis=-1) & np.isfinite(table).all(axis=-1)
        learned[0] = False
        if t == end:
            learned &= (table != table[..., :1]).any(axis=-1)
        if sum(map(len, found)) + np.count_nonzero(learned) > MOST_CELLS:
            return found[0]
        found.append(np.insert(np.argwhere(learned), 0, t, axis=1))
    return np.concatenate(found)


def _strays(cells: Ints, graph: Graph, first_round: int) -> Ints:
    strays: Ints = cells[graph.nodes(cells + np.array([1 - first_round, 0, 0])) < 0]
    return strays


def _is_one_game(cells: Ints) -> bool:
    """Whether they spread from one opening state, as the states of some game do."""
    t, health, gold = cells.T
    if np.count_nonzero(t == t[0]) > 1 or not (t == t[0] + 1).any():
        return False
    return bool((health <= health[0]).all() and np.mean(gold >= gold[0]) > 0.9)


def _fitting_rules(cells: Ints, rules: Rules) -> Rules | None:
    """Only health and rounds can be read off a table."""
    with suppress(InputError):
        guess = replace(rules, health=int(cells[0, 1]), rounds=int(cells[-1, 0] - cells[0, 0]) + 1)
        if not len(_strays(cells, graph_of(guess), int(cells[0, 0]))):
            return guess
    return None


def _better_layout(
    dense: np.ndarray,
    graph: Graph,
    assumed: Layout,
    firsts: Sequence[int],
    orders: Sequence[tuple[Action, ...]],
) -> Misreading | None:
    def scored(layout: Layout) -> Score | None:
        with suppress(InputError):
            return Score(from_dense("", dense, graph, layout))
        return None

    top = optimum(graph.rules)
    own = scored(assumed)
    if own is None or own.value >= POOR * top:
        return None
    scores = {
        layout: scored(layout) for layout in (Layout(first, order) for first in firsts for order in orders)
    }
    layout, best = max(
        ((layout, score) for layout, score in scores.items() if score), key=lambda pair: pair[1].value
    )
    if best.value < GOOD * top or not _is_no_accident(best):
        return None
    evidence = (
        f"it gets {own.value / top:.0%} of the optimum as read, but {best.value / top:.0%} in another layout"
    )
    return Misreading(evidence, layout, graph.rules)


def _is_no_accident(score: Score) -> bool:
    """An untrained network can play well by chance in one of twelve layouts, but not with true values."""
    graph = score.agent.graph
    rows = graph.lived_rounds[-1]
    reach = score.reach[rows]
    true = solve(graph.rules).q[rows].max(axis=1)
    is_true = (true > 0) & (np.abs(score.agent.q[rows].max(axis=1) - true) <= 0.1 * true)
    if np.count_nonzero(score.reach[: graph.states]) < ENOUGH_STATES:
        return False
    return (
        bool(reach[is_true].sum() > 0.6 * reach[true > 0].sum())
        or score.value >= BEYOND_CHANCE * score.optimal_value
    )

"""Refuses a dense table that is laid out in another way, or for other rules, than it is being read.

A table says nothing of either, and a misread one would get a confident wrong score. Only strong evidence
counts: a poor table, or one that is filled everywhere, is as good a table as any.
"""

import shlex
from contextlib import suppress
from itertools import permutations, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.graph import Graph
from rpg_tui.exact.solver import solve
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, Action
from rpg_tui.storage.dense import rows_of

CONVINCING = 0.55  # a correlation that trained tables pass and untrained networks do not reach by chance
MARGIN = 0.2  # by which another layout must beat the documented one
MOST_CELLS = 10_000_000
OTHER_RULES = "If it was made for other rules, give them too: --rules, --road, --health or --rounds."

Order = tuple[Action, ...]


class Layout(NamedTuple):
    first_round: int  # the t of round 1
    actions: Order  # along the last axis
    backwards: bool = False  # t counts the rounds left


def require_fit(
    dense: np.ndarray,
    graph: Graph,
    path: Path | None,
    first_round: int | None,
    actions: Order | None,
) -> None:
    """What the user has said of the first round or the actions is not doubted."""
    assumed = found = Layout(first_round or 0, actions or ACTIONS)
    starts = [assumed]
    if first_round is None:
        starts = [
            Layout(first, assumed.actions, backwards) for backwards, first in product([False, True], [0, 1])
        ]

    cells = _learned_cells(dense)
    rounds = cells[:, 0]
    if possible := [layout for layout in starts if _can_occur(cells, graph, layout)]:
        found = possible[0]
    elif rounds[0] <= 1 and np.sum(rounds == rounds[0]) == 1:  # like any game, it has one opening state
        raise InputError(f"it has learned states that cannot occur. {OTHER_RULES}")

    fits = _correlations(dense, graph, starts, [actions] if actions else list(permutations(ACTIONS)))
    if max(fits.values(), default=0) > max(CONVINCING, fits.get(found, 0) + MARGIN):
        found = max(fits, key=fits.__getitem__)
    if found.backwards:
        raise InputError(
            f"its t seems to count the rounds left. Give table[{graph.rules.rounds}::-1] in its place."
        )
    if found != assumed:
        raise InputError(f"its values fit another layout than the usual one. {_remedy(path, found)}")


def _correlations(
    dense: np.ndarray, graph: Graph, starts: list[Layout], orders: list[Order]
) -> dict[Layout, float]:
    """How well the table's preferences agree with the solver's, in each layout that it could have."""
    exact = _preferences(solve(graph.rules).q, graph)
    fits = {}
    for first, _, backwards in starts:
        with suppress(InputError):  # the table is too small for this layout
            table = dense[graph.rules.rounds :: -1] if backwards else dense
            own = _preferences(rows_of(table, graph, first), graph)
            for order in orders:
                fits[Layout(first, order, backwards)] = float(np.sum(own * exact[:, order]))
    return fits


def _preferences(q: np.ndarray, graph: Graph) -> np.ndarray:
    """Each state's values less their mean, scaled to length 1.

    Straight-line trends in round, health and gold go too, since any smooth function has those.
    """
    q = np.nan_to_num(q).clip(-1e100, 1e100)
    q = q - q.mean(axis=1, keepdims=True)
    trends = np.insert(graph.all_states(), 0, 1, axis=1)
    q -= trends @ np.linalg.lstsq(trends, q)[0]
    q /= np.linalg.norm(q) + 1e-9  # what is left of a mere trend is rounding, and must stay small
    return np.asarray(q)


def _learned_cells(dense: np.ndarray) -> np.ndarray:
    """The (t, h, g) of the living whose values differ from each other and from the table's filling."""
    filling = dense[0, 0, -1]  # no game goes there
    learned = (dense != filling).any(axis=-1) & (dense != dense[..., :1]).any(axis=-1)
    learned &= np.isfinite(dense).all(axis=-1)
    learned[:, 0] = False
    if learned.sum() > MOST_CELLS:  # more than any game has, so it was filled everywhere
        learned[:] = False
    return np.argwhere(learned)


def _can_occur(cells: np.ndarray, graph: Graph, layout: Layout) -> bool:
    t, health, gold = cells.T
    if layout.backwards:
        t = graph.rules.rounds - t
    return -1 not in graph.nodes(np.column_stack([t + 1 - layout.first_round, health, gold]))


def _remedy(path: Path | None, layout: Layout) -> str:
    lead = "To read it," if path else "Save it with np.save, then"
    path = path or Path("table.npy")
    return (
        f"{lead} run this under the same rules:\n  rpg-tui import {shlex.quote(str(path))} "
        f"--out {shlex.quote(f'{path.stem}-agent.npz')} --first-round {layout.first_round} "
        f"--actions {','.join(map(str, layout.actions))}"
    )

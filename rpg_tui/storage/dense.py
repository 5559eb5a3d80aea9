"""A dense Q[t, h, g, a], as a notebook has it."""

from math import prod
from typing import BinaryIO

import numpy as np

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import Graph
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS

MAX_BYTES = 10**9


def dense_shape(graph: Graph) -> tuple[int, ...]:
    most_gold = int(graph.all_states()[:, 2].max())
    return graph.rules.rounds, graph.rules.health + 1, most_gold + 1, len(ACTIONS)


def require_exportable(graph: Graph) -> None:
    size = 8 * prod(dense_shape(graph))
    if size > MAX_BYTES:
        raise InputError(
            f"A dense array for these rules takes {size / 1e9:,.1f} GB, past the limit of 1 GB. "
            "Use .csv or .npz."
        )


def write_dense(agent: Agent, file: BinaryIO) -> None:
    round_, health, gold = agent.graph.all_states().T
    dense = np.zeros(dense_shape(agent.graph))
    dense[round_ - 1, health, gold] = agent.q
    np.save(file, dense, allow_pickle=False)


def rows_of(dense: np.ndarray, graph: Graph, first_round: int) -> np.ndarray:
    """A row for each node. Cells that cannot occur are never read."""
    round_, health, gold = graph.all_states().T
    try:
        return np.array(dense[round_ - 1 + first_round, health, gold], dtype=float)
    except IndexError:
        rounds, *others = dense_shape(graph)
        needed = (rounds + first_round, *others)
        raise InputError(
            f"it is too small: its shape is {dense.shape} and these rules need {needed}."
        ) from None

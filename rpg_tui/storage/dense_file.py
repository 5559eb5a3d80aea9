"""A dense Q[t, h, g, a] in an .npy file, as a notebook has it."""

from math import prod
from pathlib import Path
from typing import BinaryIO

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import Graph, graph_of
from rpg_tui.game.disk import naming_failure
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, Rules

MAX_BYTES = 10**9


def dense_shape(graph: Graph) -> tuple[int, int, int, int]:
    _, gold = graph.health_and_gold(slice(graph.states))
    return graph.rules.rounds, graph.rules.health + 1, int(gold.max()) + 1, len(ACTIONS)


def require_exportable(graph: Graph) -> None:
    size = 8 * prod(dense_shape(graph))
    if size > MAX_BYTES:
        raise InputError(
            f"A dense array for these rules takes {size / 1e9:,.1f} GB, past the limit of 1 GB. "
            "Use .csv or .npz."
        )


def to_dense(agent: Agent) -> np.ndarray:
    require_exportable(agent.graph)
    nodes, states = agent.graph.listing()
    dense = np.zeros(dense_shape(agent.graph))
    dense[states[:, 0] - 1, states[:, 1], states[:, 2]] = agent.q[nodes]
    return dense


def write_dense(agent: Agent, file: BinaryIO) -> None:
    np.save(file, to_dense(agent), allow_pickle=False)


def read_dense(path: Path, rules: Rules) -> Agent:
    with naming_failure("read", path):
        try:
            dense = np.lib.format.open_memmap(path, mode="r")
        except OSError:
            raise
        except Exception as error:  # numpy's header parser fails in many ways
            if "Python objects" in str(error):
                raise InputError(
                    f"{path} needs pickle, which is not safe. Save an array of floats."
                ) from None
            raise InputError(f"{path} is damaged or is not an .npy file ({error}).") from None
    graph = graph_of(rules)
    needed = dense_shape(graph)
    if dense.dtype.kind not in "fiu":
        raise InputError(f"{path} holds {dense.dtype} values, not real numbers.")
    if dense.ndim != len(needed) or dense.shape[-1] != len(ACTIONS):
        raise InputError(f"{path} has shape {dense.shape}; Q[t, h, g, a] needs 4 axes, the last of size 3.")
    if any(has < needs for has, needs in zip(dense.shape, needed, strict=True)):
        raise InputError(f"{path} is too small: its shape is {dense.shape} and these rules need {needed}.")
    if np.isnan(dense.min()):
        raise InputError(f"{path} holds NaN, first at Q{np.argwhere(np.isnan(dense))[0].tolist()}.")
    nodes, states = graph.listing()
    q = blank_table(graph)
    q[nodes] = dense[states[:, 0] - 1, states[:, 1], states[:, 2]]
    if not np.isfinite(q).all():
        raise InputError(f"{path} holds infinity in a state that can occur.")
    return Agent(path.name, graph, q)

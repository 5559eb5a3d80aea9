"""A dense Q[t, h, g, a], as a notebook has it."""

from math import prod
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import Graph
from rpg_tui.game.disk import naming_failure, naming_file
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, Action

MAX_BYTES = 10**9


class Layout(NamedTuple):
    first_round: int = 0  # the t of round 1
    actions: tuple[Action, ...] = ACTIONS  # along the last axis


def dense_shape(graph: Graph) -> tuple[int, int, int, int]:
    most_gold = max(graph.health_and_gold(round_ + 1)[1].max() for round_ in range(len(graph.lived_rounds)))
    return graph.rules.rounds, graph.rules.health + 1, int(most_gold) + 1, len(ACTIONS)


def require_exportable(graph: Graph) -> None:
    size = 8 * prod(dense_shape(graph))
    if size > MAX_BYTES:
        raise InputError(
            f"A dense array for these rules takes {size / 1e9:,.1f} GB, past the limit of 1 GB. "
            "Use .csv or .npz."
        )


def write_dense(agent: Agent, file: BinaryIO) -> None:
    require_exportable(agent.graph)
    round_, health, gold = agent.graph.all_states().T
    dense = np.zeros(dense_shape(agent.graph))
    dense[round_ - 1, health, gold] = agent.q
    np.save(file, dense, allow_pickle=False)


def read_array(path: Path) -> np.ndarray:
    with naming_failure("read", path), naming_file(path):
        try:
            array: np.ndarray = np.lib.format.open_memmap(path, mode="r")
        except OSError:
            raise
        except Exception as error:  # numpy's header parser fails in many ways
            if "Python objects" in str(error):
                raise InputError("it needs pickle, which is not safe. Save an array of floats.") from None
            raise InputError(f"it is damaged or is not an .npy file ({error}).") from None
        if array.nbytes > 2 * MAX_BYTES:
            raise InputError(f"it is past the limit of {2 * MAX_BYTES / 1e9:g} GB.")
        return array


def require_table(dense: np.ndarray) -> None:
    if dense.dtype.kind not in "fiub":
        raise InputError(f"it holds {dense.dtype} values, not real numbers.")
    if dense.ndim != 4 or dense.shape[-1] != len(ACTIONS) or not dense.size:
        raise InputError(f"it has shape {dense.shape}; Q[t, h, g, a] needs 4 axes, the last of size 3.")


def from_dense(name: str, dense: np.ndarray, graph: Graph, layout: Layout) -> Agent:
    """Cells that cannot occur are never read."""
    rounds, *others = dense_shape(graph)
    needed = (rounds + layout.first_round, *others)
    if any(has < needs for has, needs in zip(dense.shape, needed, strict=True)):
        raise InputError(f"it is too small: its shape is {dense.shape} and these rules need {needed}.")
    cells = graph.all_states() - [1 - layout.first_round, 0, 0]
    q = blank_table(graph)
    q[:, layout.actions] = dense[tuple(cells.T)]
    if not np.isfinite(q).all():
        node = int(np.isfinite(q).all(axis=1).argmin())
        what = "NaN" if np.isnan(q[node]).any() else "infinity"
        raise InputError(f"it holds {what} in a state that can occur: Q{cells[node].tolist()}.")
    is_one_hot = bool(((q == 0) | (q == 1)).all() and q.any(axis=1).all())
    return Agent(name, graph, q, has_values=not is_one_hot)

"""Agents made of a user's dict or function."""

from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import Graph
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, Action, State


def from_dict(table: Mapping[Any, Any], graph: Graph) -> Agent:
    """A state that it lacks is untried. One that cannot occur, such as an ending, is passed over."""
    states = _rows(list(table), "key of the dict must be (round, health, gold)", whole=True).astype(np.int64)
    values = _rows(list(table.values()), "value of the dict must be three numbers", whole=False)
    nodes = graph.nodes(states)
    if (states[:, 0] < 1).any():
        raise InputError(f"The dict has round {states[:, 0].min()}, but rounds count from 1.")
    if len(nodes) and (nodes < 0).all():
        raise InputError("No key of the dict is a state of these rules. A key is (round, health, gold).")
    q = blank_table(graph)
    filled = np.zeros((graph.states, len(ACTIONS)), dtype=bool)
    q[nodes[nodes >= 0]] = values[nodes >= 0]
    filled[nodes[nodes >= 0]] = True
    if not np.isfinite(q).all():
        raise InputError(
            f"The dict holds NaN or infinity in {graph.state(int(np.isfinite(q).all(axis=1).argmin()))}."
        )
    return Agent("dict", graph, q, filled=filled)


def from_function(policy: Callable[[State], Any], graph: Graph) -> Agent:
    """It is asked once in each state."""
    states = map(State._make, graph.all_states().tolist())
    choices = [as_action(policy(state), f"In {state} the function returned") for state in states]
    name = getattr(policy, "__name__", "function")
    return Agent(name, graph, np.eye(len(ACTIONS))[choices], has_values=False)


def as_action(given: Any, whose: str) -> Action:
    """An Action, its name or its number, from numpy too."""
    value = given.item() if isinstance(given, np.ndarray) and given.size == 1 else given
    if isinstance(value, Integral) and not isinstance(value, bool) and 0 <= int(value) < len(ACTIONS):
        return ACTIONS[int(value)]
    if isinstance(value, str) and value.strip().upper() in Action.__members__:
        return Action[value.strip().upper()]
    raise InputError(f"{whose} {given!r}, which is not an action: 0 adventure, 1 investment or 2 save.")


def _rows(items: list[Any], rule: str, whole: bool) -> np.ndarray:
    def is_right(rows: list[Any]) -> bool:
        try:
            array = np.array(rows)
        except ValueError:
            return False
        return array.shape[1:] == (3,) and array.dtype.kind in "iuf" and not (whole and (array % 1).any())

    if items and not is_right(items):
        wrong = next((item for item in items if not is_right([item])), items[0])
        raise InputError(f"Each {rule}, not {wrong!r}.")
    return np.array(items, dtype=float).reshape(-1, 3)

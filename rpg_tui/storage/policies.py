"""Agents made of a user's array, dict or function."""

from collections.abc import Callable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import Graph
from rpg_tui.game import words
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, Action, State
from rpg_tui.storage.dense import rows_of
from rpg_tui.storage.misreading import OTHER_RULES, Order, require_fit

ONE_HOT = np.eye(len(ACTIONS))  # a choice as a row of values


def from_array(
    array: np.ndarray,
    graph: Graph,
    path: Path | None = None,
    first_round: int | None = None,
    actions: Order | None = None,
) -> Agent:
    """Three values or one action for each (t, h, g), or for each of Gymnasium's "index" observations."""
    shape = array.shape
    if array.dtype.kind not in "fiub":
        raise InputError(f"it holds {array.dtype} values, not real numbers.")
    may_be_policy = array.ndim == 1 or (array.ndim == 3 and array.dtype.kind != "f")
    if may_be_policy and np.isin(array, ACTIONS).all():
        array = array[..., None] == ACTIONS

    if array.shape in ((graph.states, 3), (graph.states + 1, 3)):  # the last row is for a finished game
        rows = array[: graph.states]
    elif array.shape[3:] == (3,) and array.size:
        require_fit(array, graph, path, first_round, actions)
        rows = rows_of(array, graph, first_round or 0)
    else:
        raise InputError(
            f"it has shape {shape}. Q[t, h, g, a] needs 4 axes, the last of size 3. By index, these rules "
            f"need {graph.states:,} rows or one more, each of three values or one action. {OTHER_RULES}"
        )
    q = blank_table(graph)
    q[:, actions or ACTIONS] = rows
    only_chooses = np.isin(q, (0, 1)).all() and q.any(axis=1).all()
    return _checked(Agent(path.name if path else "array", graph, q, has_values=not only_chooses))


def from_dict(table: Mapping[Any, Any], graph: Graph) -> Agent:
    """A state that it lacks is untried."""
    has_values = not all(isinstance(value, Integral | str) for value in table.values())
    if has_values:
        rows = _triples(list(table.values()), "value must be three numbers, or each an action")
    else:
        rows = ONE_HOT[[as_action(value, "it holds") for value in table.values()]]

    nodes = _nodes_of_keys(list(table), np.ptp(rows, axis=1) > 0, graph)
    occurs = nodes >= 0
    if table and not occurs.any():
        raise InputError(f"no key is a state of these rules. {OTHER_RULES}")
    q = blank_table(graph)
    q[nodes[occurs]] = rows[occurs]
    filled = np.zeros_like(q, dtype=bool)
    filled[nodes[occurs]] = True
    return _checked(Agent("dict", graph, q, filled=filled, has_values=has_values))


def _nodes_of_keys(keys: list[Any], is_learned: np.ndarray, graph: Graph) -> np.ndarray:
    """Keys are States, or Gymnasium's "index" or "tuple" observations. Those of no decision get -1."""
    if all(isinstance(key, Integral) for key in keys):
        nodes = np.array(keys, dtype=int)
        is_stray = (nodes < 0) | (nodes > graph.states)
        nodes[nodes == graph.states] = -1
    else:
        states = _triples(keys, "key must be (round, health, gold), or each an index")
        if (states % 1).any():
            raise InputError("its keys must be whole numbers.")
        states = states.astype(int)
        nodes = graph.nodes(states)
        from_0 = states + np.array([1, 0, 0])  # in an observation, rounds count from 0
        if 0 in states[:, 0] or np.sum(graph.nodes(from_0) >= 0) > np.sum(nodes >= 0):
            states = from_0
            nodes = graph.nodes(states)
        rounds, health, _ = states.T
        is_over = (rounds == graph.rules.rounds + 1) | (health <= 0)
        is_stray = (nodes < 0) & is_learned & ~is_over
        if (
            np.sum(is_learned & ~is_over & (rounds == 1)) > 1
        ):  # no game has two openings: it is filled everywhere
            return nodes
    if is_stray.any():
        raise InputError(f"these rules never lead to its key {keys[is_stray.argmax()]}. {OTHER_RULES}")
    return nodes


def from_function(policy: Callable[[State], Any], graph: Graph) -> Agent:
    """It is asked once in each state."""
    states = map(State._make, graph.all_states().tolist())
    choices = [as_action(policy(state), f"In {state} the function returned") for state in states]
    return Agent(getattr(policy, "__name__", "function"), graph, ONE_HOT[choices], has_values=False)


def as_action(given: Any, whose: str) -> Action:
    """An Action, its name or its number, from numpy too."""
    value = given.item() if isinstance(given, np.ndarray) and given.size == 1 else given
    if isinstance(value, Integral) and not isinstance(value, bool) and value in ACTIONS:
        return Action(int(value))
    if isinstance(value, str) and value.strip().upper() in Action.__members__:
        return Action[value.strip().upper()]
    raise InputError(f"{whose} {given!r}, which is not an action: 0 adventure, 1 investment or 2 save.")


def _triples(items: list[Any], rule: str) -> np.ndarray:
    try:
        return np.array(items, dtype=float).reshape(len(items), 3)
    except (ValueError, TypeError):
        raise InputError(f"each {rule}.") from None


def _checked(agent: Agent) -> Agent:
    is_finite = np.isfinite(agent.q).all(axis=1)
    if not is_finite.all():
        state = agent.graph.state(int(is_finite.argmin()))
        raise InputError(f"it holds NaN or infinity in a state that can occur: {words.position(state)}.")
    return agent

"""The updates of one episode, read off a table before and after it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.agent import Agent
from rpg_tui.game.rules import Action, State


class Update(NamedTuple):
    state: State
    action: Action
    old: float
    target: float
    alpha: float
    new: float


def updates_between(before: Agent, after: Agent, step_size: Callable[[int, int], float]) -> list[Update]:
    """An episode never meets a state twice, so each changed count is exactly one update."""
    updates = []
    for node, action in np.argwhere(after.visits != before.visits).tolist():
        old, new, alpha = float(before.q[node, action]), float(after.q[node, action]), step_size(node, action)
        target = old + (new - old) / alpha  # new = old + α·(target − old)
        updates.append(Update(after.graph.state(node), Action(action), old, target, alpha, new))
    return updates

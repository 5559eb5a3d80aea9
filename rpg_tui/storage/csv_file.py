"""An agent's table as CSV."""

from typing import BinaryIO

from rpg_tui.exact.agent import Agent
from rpg_tui.game.rules import ACTIONS

STATES_PER_WRITE = 20_000


def write_csv(agent: Agent, file: BinaryIO) -> None:
    file.write(b"round,health,gold,action,q,visits\n")
    nodes, states = agent.graph.listing()
    names = [str(action) for action in ACTIONS]
    for first in range(0, len(nodes), STATES_PER_WRITE):
        part = slice(first, first + STATES_PER_WRITE)
        labels = [f"{round_},{health},{gold}" for round_, health, gold in states[part].tolist()]
        moves = [f"{label},{name}" for label in labels for name in names]
        values = agent.q[nodes[part]].ravel().tolist()
        visits = [""] * len(moves) if agent.visits is None else agent.visits[nodes[part]].ravel().tolist()
        lines = [
            f"{move},{'' if tries == 0 else value},{tries}\n"
            for move, value, tries in zip(moves, values, visits, strict=True)
        ]
        file.write("".join(lines).encode())

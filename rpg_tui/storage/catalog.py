"""From a name or a path to an agent, and from an agent to a file."""

import os
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import as_file, files
from pathlib import Path
from typing import BinaryIO

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.solver import solve
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.learning.settings import Settings
from rpg_tui.storage.agent_file import read_agent, write_agent
from rpg_tui.storage.csv_file import write_csv
from rpg_tui.storage.dense_file import read_dense, require_exportable, write_dense

# How each learned agent is trained under rules for which none is bundled.
LEARNED = {"q": Settings("q"), "mc": Settings("mc"), "textbook": Settings("q", textbook=True)}
NAMES = (*LEARNED, "exact", "random")

Writer = Callable[[Agent, BinaryIO], None]
WRITERS: dict[str, Writer] = {".npz": write_agent, ".npy": write_dense, ".csv": write_csv}


def needs_training(name: str, rules: Rules) -> bool:
    return name in LEARNED and rules != CLASSIC


def ready_agent(name: str, rules: Rules) -> Agent:
    """One of NAMES, provided that it needs no training."""
    if name == "exact":
        return solve(rules)
    if name == "random":
        graph = graph_of(rules)
        q = blank_table(graph)
        return Agent(name, graph, q, np.zeros_like(q, dtype=np.int64))
    with as_file(files("rpg_tui.policies") / f"{name}.npz") as path:
        return replace(read_agent(path), name=name)


def agent_in_file(path: Path, rules: Rules | None) -> Agent:
    """An agent file brings its own rules. A dense table has none, so it takes those given, or classic."""
    if not path.suffix and not os.path.lexists(path):
        raise InputError(f"No agent or file is named {str(path)!r}. The agents are {', '.join(NAMES)}.")
    if is_dense(path):
        return read_dense(path, rules or CLASSIC)
    agent = read_agent(path)
    require_rules(agent, rules or agent.rules)
    return agent


def is_dense(path: Path) -> bool:
    return path.suffix.lower() == ".npy"


def require_rules(agent: Agent, rules: Rules) -> None:
    if agent.rules != rules:
        raise InputError(
            f"{agent.name} was made for other rules: it has {describe_rules(agent.rules, rules)}, "
            f"where you gave {describe_rules(rules, agent.rules)}."
        )


def writer_for(path: str | Path, default: Writer) -> Writer:
    return WRITERS.get(Path(path).suffix.lower(), default)


def require_writable_as(path: str, rules: Rules) -> None:
    """Refuses a dense array past its limit before an agent is trained for it."""
    if is_dense(Path(path)):
        require_exportable(graph_of(rules))

"""From a name, a file or a user's table to an agent, and from an agent to a file."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.solver import solve
from rpg_tui.game.disk import naming_file, replacing, require_suffix
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.learning.network import Network
from rpg_tui.learning.training import Progress, train
from rpg_tui.storage.agent_file import read_numpy, write_agent, write_network
from rpg_tui.storage.agent_names import LEARNED, TITLES
from rpg_tui.storage.csv_file import read_csv, write_csv
from rpg_tui.storage.dense import require_exportable, write_dense
from rpg_tui.storage.misreading import Order
from rpg_tui.storage.policies import from_array, from_dict, from_function

Writer = Callable[[Agent, BinaryIO], None]
WRITERS: dict[str, Writer] = {".npz": write_agent, ".npy": write_dense, ".csv": write_csv}


def agent_from(thing: object, rules: Rules | None = None, progress: Progress | None = None) -> Agent:
    """An agent or its file brings its own rules. Anything else takes those given, or the classic ones."""
    if not isinstance(rules, Rules | None):
        raise InputError(f"rules must be Rules, not {rules!r}. Make them with road() or read_rules().")
    game = rules or CLASSIC
    match thing:
        case Agent():
            require_rules(thing, rules or thing.rules)
            return thing
        case Network():
            return thing.agent(game)
        case str() if thing in TITLES:
            return named_agent(thing, game, progress)
        case str() | os.PathLike():
            return agent_from(read_file(Path(thing), game), rules)
        case np.ndarray():
            with naming_file("array"):
                return from_array(thing, graph_of(game))
        case Mapping():
            with naming_file("dict"):
                return from_dict(thing, graph_of(game))
    if callable(thing) and not isinstance(thing, type):
        return from_function(thing, graph_of(game))
    raise InputError(
        f"A {type(thing).__name__} cannot be an agent. Give a name, a path, an array, a dict or a function."
    )


def needs_training(name: str, rules: Rules) -> bool:
    return name in LEARNED and rules != CLASSIC


def named_agent(name: str, rules: Rules, progress: Progress | None = None) -> Agent:
    if name == "exact":
        return solve(rules)
    if name == "random":
        q = blank_table(graph_of(rules))
        return Agent(name, graph_of(rules), q, visits=q.astype(int))
    if needs_training(name, rules):
        return replace(train(rules, LEARNED[name], progress), name=name)
    with as_file(files("rpg_tui.policies") / f"{name}.npz") as path:
        return replace(agent_from(path, rules), name=name)


def stored_in(name: str | Path) -> Agent | Network | np.ndarray | None:
    """What can be read of a file before the rules are known. For a CSV or an agent's name, nothing."""
    path = Path(name)
    if name in TITLES or path.suffix.lower() == ".csv":
        return None
    if not path.suffix and not os.path.lexists(path):
        raise InputError(f"No agent or file is named {str(name)!r}. The agents are {', '.join(TITLES)}.")
    return read_numpy(path)


def read_file(
    path: Path, rules: Rules, first_round: int | None = None, actions: Order | None = None
) -> Agent | Network:
    """The rules and the layout are for a user's table."""
    stored = stored_in(path)
    if isinstance(stored, np.ndarray):
        with naming_file(path):
            return from_array(stored, graph_of(rules), path, first_round, actions)
    if first_round is not None or actions:
        raise InputError(f"--first-round and --actions are for arrays, and {path} is not one.")
    return stored or read_csv(path, graph_of(rules))


def require_rules(agent: Agent, rules: Rules) -> None:
    if agent.rules != rules:
        raise InputError(
            f"{agent.name} was made for other rules: it has {describe_rules(agent.rules, rules)}, "
            f"where you gave {describe_rules(rules, agent.rules)}."
        )


def save(agent: Agent | Network, path: str | Path) -> None:
    """Writes an agent or network file, or an agent's table if the name ends in .npy or .csv."""
    if isinstance(agent, Network):
        require_suffix(path, ".npz")
        write: Any = write_network
    elif isinstance(agent, Agent):
        write = writer_for(path, write_agent, agent.rules)
    else:
        raise InputError(f"save takes an agent or a network, not a {type(agent).__name__}. See agent_from().")
    with replacing(path) as file:
        write(agent, file)


def writer_for(path: str | Path, default: Writer, rules: Rules) -> Writer:
    """Ask before any training, since it refuses what could not be written."""
    require_suffix(path, *WRITERS)
    writer = WRITERS.get(Path(path).suffix.lower(), default)
    if writer is write_dense:
        require_exportable(graph_of(rules))
    return writer

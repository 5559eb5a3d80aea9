"""From a name, a file or a user's table to an agent, and from an agent to a file."""

import os
import shlex
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import as_file, files
from pathlib import Path
from typing import BinaryIO

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.solver import solve
from rpg_tui.game.disk import naming_file, replacing, require_suffix
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, CLASSIC, Action, Rules
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.learning.network import Network
from rpg_tui.learning.training import Progress, train
from rpg_tui.storage.agent_file import (
    AGENT,
    NETWORK,
    format_of,
    opened_archive,
    read_agent,
    read_network,
    write_agent,
    write_network,
)
from rpg_tui.storage.agent_names import LEARNED, TITLES
from rpg_tui.storage.csv_file import read_csv, write_csv
from rpg_tui.storage.dense import (
    Layout,
    from_dense,
    read_array,
    require_exportable,
    require_table,
    write_dense,
)
from rpg_tui.storage.misreading import Misreading, misreading
from rpg_tui.storage.policies import from_dict, from_function

Writer = Callable[[Agent, BinaryIO], None]
WRITERS: dict[str, Writer] = {".npz": write_agent, ".npy": write_dense, ".csv": write_csv}


def agent_from(thing: object, rules: Rules | None = None, progress: Progress | None = None) -> Agent:
    """An agent or its file brings its own rules. Anything else takes those given, or the classic ones."""
    if rules is not None and not isinstance(rules, Rules):
        raise InputError(f"rules must be Rules, not {rules!r}. Make them with road() or read_rules().")
    if isinstance(thing, str) and thing in TITLES:
        return named_agent(thing, rules or CLASSIC, progress)
    if isinstance(thing, str | os.PathLike):
        path = Path(thing)
        thing = (
            read_agent(path)
            if has_own_rules(path)
            else network_in(path) or read_table(path, rules or CLASSIC)
        )
    if isinstance(thing, Network):
        return thing.agent(rules or CLASSIC)
    if isinstance(thing, Agent):
        require_rules(thing, rules or thing.rules)
        return thing
    if isinstance(thing, np.ndarray):
        return _checked_dense("array", thing, rules or CLASSIC)
    if isinstance(thing, Mapping):
        return from_dict(thing, graph_of(rules or CLASSIC))
    if callable(thing) and not isinstance(thing, type):
        return from_function(thing, graph_of(rules or CLASSIC))
    raise InputError(
        f"A {type(thing).__name__} cannot be an agent. Give a name, a path, an array, a dict or a function."
    )


def needs_training(name: str, rules: Rules) -> bool:
    return name in LEARNED and rules != CLASSIC


def named_agent(name: str, rules: Rules, progress: Progress | None = None) -> Agent:
    if name == "exact":
        return solve(rules)
    if name == "net":
        return bundled_network().agent(rules)
    if name == "random":
        q = blank_table(graph_of(rules))
        return Agent(name, graph_of(rules), q, np.zeros(q.shape, dtype=np.int64))
    if needs_training(name, rules):
        return replace(train(rules, LEARNED[name], progress), name=name)
    with as_file(files("rpg_tui.policies") / f"{name}.npz") as path:
        return replace(read_agent(path), name=name)


@cache
def bundled_network() -> Network:
    with as_file(files("rpg_tui.policies") / "net.npz") as path:
        return read_network(path)._replace(name="net")


def network_in(name: str | Path) -> Network | None:
    """The network that an agent's name or file stands for, if it is one. It can be kept for any road."""
    if name in TITLES:
        return bundled_network() if name == "net" else None
    return read_network(Path(name)) if format_of(Path(name)) == NETWORK else None


def has_own_rules(path: Path) -> bool:
    if not path.suffix and not os.path.lexists(path):
        raise InputError(f"No agent or file is named {str(path)!r}. The agents are {', '.join(TITLES)}.")
    return format_of(path) == AGENT


def read_table(
    path: Path, rules: Rules, first_round: int | None = None, actions: tuple[Action, ...] | None = None
) -> Agent:
    """A dense array, alone or in an archive, or the CSV that `export` writes."""
    if path.suffix.lower() == ".csv":
        if (first_round, actions) != (None, None):
            raise InputError(
                "--first-round and --actions are for arrays: a CSV names its rounds and actions."
            )
        return read_csv(path, graph_of(rules))
    if path.suffix.lower() == ".npy":
        return _checked_dense(path, read_array(path), rules, first_round, actions)
    with opened_archive(path) as archive:
        dense = np.asarray(archive[archive.files[0]])
    return _checked_dense(path, dense, rules, first_round, actions)


def require_rules(agent: Agent, rules: Rules) -> None:
    if agent.rules != rules:
        raise InputError(
            f"{agent.name} was made for other rules: it has {describe_rules(agent.rules, rules)}, "
            f"where you gave {describe_rules(rules, agent.rules)}."
        )


def save(agent: Agent | Network, path: str | Path) -> None:
    """Writes an agent file, or a dense array if the name ends in .npy, or CSV if it ends in .csv."""
    if isinstance(agent, Network):
        require_suffix(path, ".npz")
        with replacing(path) as file:
            write_network(agent, file)
        return
    write = writer_for(path, write_agent, agent.rules)
    with replacing(path) as file:
        write(agent, file)


def writer_for(path: str | Path, default: Writer, rules: Rules | None) -> Writer:
    """Ask before any training, since it refuses what could not be written."""
    require_suffix(path, *WRITERS)
    writer = WRITERS.get(Path(path).suffix.lower(), default)
    if writer is write_dense and rules:
        require_exportable(graph_of(rules))
    return writer


def _checked_dense(
    source: str | Path,
    dense: np.ndarray,
    rules: Rules,
    first_round: int | None = None,
    actions: tuple[Action, ...] | None = None,
) -> Agent:
    graph = graph_of(rules)
    with naming_file(source):
        require_table(dense)
        if found := misreading(dense, graph, first_round, actions):
            raise InputError(f"{found.evidence}. {_remedy(found, source, rules)}")
        return from_dense(Path(source).name, dense, graph, Layout(first_round or 0, actions or ACTIONS))


def _remedy(found: Misreading, source: str | Path, rules: Rules) -> str:
    path = source if isinstance(source, Path) else Path("table.npy")
    command = ["rpg-tui", "import", str(path), "--out", f"{path.stem}-agent.npz"]
    command += ["--first-round", "1"] * found.layout.first_round
    if found.layout.actions != ACTIONS:
        command += ["--actions", ",".join(map(str, found.layout.actions))]
    for name in ("health", "rounds", "target") if found.rules else ():
        if getattr(found.rules, name) != getattr(CLASSIC, name):
            command += [f"--{name}", str(getattr(found.rules, name))]
    if found.rules is None or found.rules != Rules(
        found.rules.health, found.rules.rounds, target=found.rules.target
    ):
        command += ["--rules", "FILE"]
    cause = "" if found.rules == rules else "It seems made for other rules. "
    lead = "To read it" if path is source else "Save it with np.save, then run"
    return f"{cause}{lead}:\n  {shlex.join(command)}"

"""The agent file: an .npz that holds a table together with its rules and training settings."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import BinaryIO

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.disk import naming_failure
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules_file import format_rules, parse_rules
from rpg_tui.learning.settings import Settings

FORMAT = "rpg-tui agent"
VERSION = 1


def write_agent(agent: Agent, file: BinaryIO) -> None:
    # Rows are stored in reading order with their states, so the file does not depend on node numbers.
    nodes, states = agent.graph.listing()
    arrays = {
        "format": np.array(FORMAT),
        "version": np.array(VERSION),
        "rules": np.array(format_rules(agent.rules)),
        "settings": np.array(json.dumps(agent.settings and asdict(agent.settings))),
        "states": states,
        "q": agent.q[nodes],
    }
    if agent.visits is not None:
        arrays["visits"] = agent.visits[nodes]
    np.savez(file, allow_pickle=False, **arrays)


def read_agent(path: Path) -> Agent:
    with naming_failure("read", path), path.open("rb") as file, _naming_damage(path):
        if file.read(2) != b"PK":
            raise InputError("not an rpg-tui agent file (.npz) or a dense table (.npy).")
        archive = np.lib.npyio.NpzFile(file, allow_pickle=False)
        if "format" not in archive or str(archive["format"]) != FORMAT:
            raise InputError("not an rpg-tui agent file. To use a table of your own, np.save it as .npy.")
        if (version := int(archive["version"])) > VERSION:
            raise InputError(
                f"made by a newer rpg-tui (format version {version}; this one reads {VERSION}). Upgrade it."
            )
        graph = graph_of(parse_rules(str(archive["rules"])))
        settings = json.loads(str(archive["settings"]))
        nodes, states = graph.listing()
        if not np.array_equal(archive["states"], states):
            raise ValueError("its states do not match its rules")
        q = _by_node(archive["q"], nodes, blank_table(graph))
        visits = None
        if "visits" in archive or settings:
            visits = _by_node(archive["visits"], nodes, np.zeros_like(q, dtype=np.int64))
        return Agent(path.name, graph, q, visits, Settings(**settings) if settings else None)


def _by_node(stored: np.ndarray, nodes: np.ndarray, table: np.ndarray) -> np.ndarray:
    if stored.shape != table.shape or not np.isfinite(stored).all():
        raise ValueError("its table has the wrong shape or holds NaN or infinity")
    table[nodes] = stored
    return table


@contextmanager
def _naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except Exception as error:  # zipfile, zlib, numpy and json each fail in ways of their own
        raise InputError(f"{path}: the agent file is damaged ({error}).") from None

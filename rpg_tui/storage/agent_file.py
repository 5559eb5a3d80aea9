"""The agent file: an .npz that holds a table together with its rules and training settings."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.lib.npyio import NpzFile

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.disk import naming_failure, naming_file
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules_file import format_rules, parse_rules
from rpg_tui.learning.settings import Settings

FORMAT = "rpg-tui agent"
VERSION = 2
MAX_BYTES = 1_100_000_000


def write_agent(agent: Agent, file: BinaryIO) -> None:
    # Rows are stored in reading order with their states, so the file does not depend on node numbers.
    nodes, states = agent.graph.listing()
    arrays = {
        "format": np.array(FORMAT),
        "version": np.array(VERSION),
        "rules": np.array(format_rules(agent.rules)),
        "settings": np.array(json.dumps(agent.settings and vars(agent.settings))),
        "has_values": np.array(agent.has_values),
        "states": states,
    }
    tables = {"q": agent.q, "visits": agent.visits, "filled": agent.filled}
    arrays |= {name: table[nodes] for name, table in tables.items() if table is not None}
    np.savez(file, allow_pickle=False, **arrays)


@contextmanager
def opened_archive(path: Path) -> Iterator[NpzFile]:
    """Any .npz, read without pickle. What goes wrong inside is reported with the file's name."""
    with naming_failure("read", path), path.open("rb") as file, naming_file(path):
        if file.read(2) != b"PK":
            raise InputError("not an agent file (.npz), a dense table (.npy) or an exported table (.csv).")
        try:
            archive = NpzFile(file, allow_pickle=False)
            if archive.zip and sum(member.file_size for member in archive.zip.infolist()) > MAX_BYTES:
                raise InputError(f"unpacked, it is past the limit of {MAX_BYTES / 1e9:g} GB.")
            yield archive
        except InputError:
            raise
        except Exception as error:  # zipfile, zlib, numpy and json each fail in ways of their own
            raise InputError(f"the file is damaged ({error}).") from None


def is_agent_file(path: Path) -> bool:
    """False for an archive of one array, which is a user's table."""
    with opened_archive(path) as archive:
        return len(archive.files) != 1


def read_agent(path: Path) -> Agent:
    with opened_archive(path) as archive:
        if "format" not in archive or str(archive["format"]) != FORMAT:
            raise InputError(
                "neither an rpg-tui agent file nor one table: "
                f"it holds {', '.join(archive.files[:9]) or 'nothing'}. "
                "Save your Q-values alone, with np.save."
            )
        if (version := int(archive["version"])) > VERSION:
            raise InputError(
                f"made by a newer rpg-tui (format version {version}; this one reads {VERSION}). Upgrade it."
            )
        graph = graph_of(parse_rules(str(archive["rules"])))
        settings = json.loads(str(archive["settings"]))
        nodes, states = graph.listing()
        if not np.array_equal(archive["states"], states):
            raise ValueError("its states do not match its rules")

        def table(name: str, kind: type) -> np.ndarray:
            stored = archive[name]
            by_node: np.ndarray = np.empty_like(blank_table(graph), dtype=kind)
            if stored.shape != by_node.shape or not np.isfinite(stored).all():
                raise ValueError("its table has the wrong shape or holds NaN or infinity")
            by_node[nodes] = stored
            return by_node

        return Agent(
            path.name,
            graph,
            table("q", np.float64),
            table("visits", np.int64) if "visits" in archive or settings else None,
            Settings(**settings) if settings else None,
            table("filled", np.bool_) if "filled" in archive else None,
            has_values=version == 1 or bool(archive["has_values"]),
        )

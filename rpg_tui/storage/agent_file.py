"""numpy's files: an agent file is a table with its rules, a network file is weights, or a user's array."""

import json
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib.npyio import NpzFile

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.disk import naming_failure, naming_file
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules_file import format_rules, parse_rules
from rpg_tui.learning.network import SHAPES, Network
from rpg_tui.learning.settings import Settings

AGENT = "rpg-tui agent"
NETWORK = "rpg-tui network"
NEWEST_VERSION = {AGENT: 3, NETWORK: 1}
MAX_BYTES = 1_100_000_000
PICKLED = "it needs pickle, which can run any code. If you trust it, call rpg_tui.api.evaluate({}) in Python."


def write_agent(agent: Agent, file: BinaryIO) -> None:
    # Only a learner's parameters need version 3. Without them, older programs can read the file too.
    settings = agent.settings and {name: value for name, value in vars(agent.settings).items() if value != {}}
    # Rows are stored in reading order with their states, so the file does not depend on node numbers.
    nodes, states = agent.graph.listing()
    tables = {"q": agent.q, "visits": agent.visits, "filled": agent.filled}
    np.savez(
        file,
        allow_pickle=False,
        format=AGENT,
        version=3 if settings and "parameters" in settings else 2,
        rules=format_rules(agent.rules),
        settings=json.dumps(settings),
        has_values=agent.has_values,
        states=states,
        **{name: table[nodes] for name, table in tables.items() if table is not None},
    )


def write_network(network: Network, file: BinaryIO) -> None:
    layers = {f"layer_{index}": matrix for index, matrix in enumerate(network.weights)}
    np.savez(file, allow_pickle=False, format=NETWORK, version=1, **layers)


def read_numpy(path: Path) -> Agent | Network | np.ndarray:
    """What goes wrong is reported with the file's name."""
    with naming_failure("read", path), path.open("rb") as file, naming_file(path):
        if file.peek().startswith(b"\x80"):
            raise InputError(PICKLED.format(f"pickle.load(open({str(path)!r}, 'rb'))"))
        try:
            return _read_array(path) if path.suffix.lower() == ".npy" else _read_archive(file, path.name)
        except InputError:
            raise
        except Exception as error:  # zipfile, zlib, numpy and json each fail in ways of their own
            if "Python objects" not in str(error) and "allow_pickle" not in str(error):
                raise InputError(f"the file is damaged ({error}).") from None
            key = "[NAME]" if path.suffix == ".npz" else ""
            call = f"np.load({str(path)!r}, allow_pickle=True){key}.item()"
            raise InputError(PICKLED.format(call)) from None


def _read_array(path: Path) -> np.ndarray:
    array: np.ndarray = np.lib.format.open_memmap(path, mode="r")
    if array.nbytes > 2e9:
        raise InputError("it is past the limit of 2 GB.")
    return array


def _read_archive(file: BinaryIO, name: str) -> Agent | Network | np.ndarray:
    if file.read(2) != b"PK":
        raise InputError("not an agent file (.npz), a dense table (.npy) or an exported table (.csv).")
    archive: Any = NpzFile(file, allow_pickle=False)
    if sum(member.file_size for member in archive.zip.infolist()) > MAX_BYTES:
        raise InputError("unpacked, it is past the limit of 1.1 GB.")
    if len(archive) == 1:
        return np.asarray(archive[archive.files[0]])

    kind = str(archive.get("format"))
    if kind not in NEWEST_VERSION:
        raise InputError(
            "neither an rpg-tui agent file nor one table: "
            f"it holds {', '.join(archive.files[:9]) or 'nothing'}. Save your Q-values alone, with np.save."
        )
    if archive["version"] > NEWEST_VERSION[kind]:
        raise InputError(
            f"made by a newer rpg-tui (format version {archive['version']}; "
            f"this one reads {NEWEST_VERSION[kind]}). Upgrade it."
        )
    return _agent(archive, name) if kind == AGENT else _network(archive, name)


def _network(archive: NpzFile, name: str) -> Network:
    weights = [archive[f"layer_{index}"] for index in range(len(SHAPES))]
    if [matrix.shape for matrix in weights] != SHAPES:
        raise ValueError("its layers have the wrong shapes")
    if not all(matrix.dtype.kind == "f" and abs(matrix).max() < 1e6 for matrix in weights):
        raise ValueError("a weight is NaN, huge or no number")
    return Network(weights, name)


def _agent(archive: NpzFile, name: str) -> Agent:
    graph = graph_of(parse_rules(str(archive["rules"])))
    settings = json.loads(str(archive["settings"]))
    nodes, states = graph.listing()
    if not np.array_equal(archive["states"], states):
        raise ValueError("its states do not match its rules")

    def table(key: str, kind: type) -> np.ndarray:
        stored = archive[key]
        by_node: np.ndarray = np.empty_like(blank_table(graph), dtype=kind)
        if stored.shape != by_node.shape or not np.isfinite(stored).all():
            raise ValueError("its table has the wrong shape or holds NaN or infinity")
        by_node[nodes] = stored
        return by_node

    return Agent(
        name,
        graph,
        table("q", float),
        table("visits", int) if "visits" in archive or settings else None,
        Settings(**settings) if settings else None,
        table("filled", bool) if "filled" in archive else None,
        has_values=bool(archive["version"] == 1 or archive["has_values"]),
    )

"""An agent's table as CSV."""

import csv
import re
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import Graph
from rpg_tui.game import words
from rpg_tui.game.disk import naming_file, read_text
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, State
from rpg_tui.storage.misreading import OTHER_RULES

HEADER = "round,health,gold,action,q,visits"
COLUMNS = HEADER.split(",")
ACTION_NAMED = {str(action): int(action) for action in ACTIONS}
ROW = np.dtype([("state", int, 3), ("action", int), ("q", float), ("visits", float)])
STATES_PER_WRITE = 20_000
LARGEST = 1e18
MAX_BYTES = 800_000_000
_DELIMITER = re.compile(r'(?im)^\W?"?(?:round|health|gold|action|q|visits)"? *([,;\t])')


def write_csv(agent: Agent, file: BinaryIO) -> None:
    if not agent.has_values:
        raise InputError(f"{agent.name} has choices but no values to list. Save it as .npz or .npy.")
    file.write(f"{HEADER}\n".encode())
    nodes, states = agent.graph.listing()
    for first in range(0, len(nodes), STATES_PER_WRITE):
        part = slice(first, first + STATES_PER_WRITE)
        labels = [f"{round_},{health},{gold}" for round_, health, gold in states[part].tolist()]
        moves = [f"{label},{name}" for label in labels for name in ACTION_NAMED]
        values = agent.q[nodes[part]].ravel().tolist()
        tried = agent.tried(nodes[part]).ravel().tolist()
        visits = [""] * len(moves) if agent.visits is None else agent.visits[nodes[part]].ravel().tolist()
        lines = [
            f"{move},{value if known or value else ''},{tries}\n"
            for move, value, known, tries in zip(moves, values, tried, visits, strict=True)
        ]
        file.write("".join(lines).encode())


def read_csv(path: Path, graph: Graph) -> Agent:
    rows = _rows(path)
    with naming_file(path):
        nodes = graph.nodes(rows["state"])
        if nodes.min() < 0:
            stray = State(*rows["state"][nodes.argmin()])
            raise InputError(f"{words.position(stray)} cannot occur. {OTHER_RULES}")
        moves = nodes * 3 + rows["action"]
        listed = np.bincount(moves, minlength=graph.states * 3)
        if (listed != 1).any():
            node, action = divmod(int((listed != 1).argmax()), 3)
            fault = "is listed twice." if listed.max() > 1 else f"is missing. {OTHER_RULES}"
            raise InputError(f"{ACTIONS[action]} in {words.position(graph.state(node))} {fault}")
    q = blank_table(graph)
    visits = blank_table(graph)
    q.flat[moves] = rows["q"]
    visits.flat[moves] = rows["visits"]
    counts = None if np.isnan(visits).any() else visits.astype(int)
    filled = ~np.isnan(q) if counts is None and np.isnan(q).any() else None
    return Agent(path.name, graph, np.nan_to_num(q), counts, filled=filled)


def _rows(path: Path) -> np.ndarray:
    """numpy reads an untouched export quickly. Other files, and any fault, go to `_as_resaved`."""
    text = read_text(path, MAX_BYTES)
    if text.startswith(f"{HEADER}\n1,") and path.is_file():
        untried = text.count(",,")  # their q is empty, which numpy cannot read
        file = BytesIO(text.replace(",,", ",nan,").encode()) if untried else path
        converters: Any = {3: ACTION_NAMED.__getitem__, 5: cache(_number)}
        with suppress(ValueError):
            rows = np.loadtxt(
                file, ROW, comments=None, delimiter=",", converters=converters, skiprows=1, ndmin=1
            )
            if np.sum(abs(rows["q"]) < LARGEST) + untried == len(rows):
                return rows
    with naming_file(path):
        return _as_resaved(text)


def _as_resaved(text: str) -> np.ndarray:
    """As a spreadsheet may save it: another delimiter, titles, empty rows, or the columns reordered."""
    found = _DELIMITER.search(text[:100_000].replace("\r", "\n"))
    delimiter = found[1] if found else ","
    reader = csv.reader(text.splitlines(), delimiter=delimiter, skipinitialspace=True)
    cells = ([cell.strip().lower() for cell in row] for row in reader)
    rows = []
    try:
        titles = next((row for row in cells if set(COLUMNS) <= set(row)), COLUMNS)
        columns = itemgetter(*map(titles.index, COLUMNS))
        for row in filter(any, cells):
            *state, action, q, visits = columns(row + [""] * len(titles))
            if delimiter == ";":  # then the decimal mark is a comma
                q = q.replace(",", ".")
            rows.append((tuple(map(_whole, state)), ACTION_NAMED[action], _number(q), _number(visits)))
    except KeyError as error:
        raise InputError(f"line {reader.line_num}: {error} is not adventure, investment or save.") from None
    except (ValueError, csv.Error) as error:
        raise InputError(f"line {reader.line_num}: {error}.") from None
    if not rows:
        raise InputError(f"expected the columns {HEADER} and a row for each move, as `export` writes.")
    return np.array(rows, ROW)


@lru_cache(maxsize=100_000)
def _whole(cell: str) -> int:
    if not _number(cell).is_integer():
        raise ValueError(f"{cell!r} is not a round, health or gold")
    return int(float(cell))


def _number(cell: str) -> float:
    """An empty cell is NaN."""
    if not cell:
        return np.nan
    number = float(cell)
    if not abs(number) < LARGEST:
        raise ValueError(f"{cell!r} is not a usable number")
    return number

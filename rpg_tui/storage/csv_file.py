"""An agent's table as CSV."""

import csv
import re
from array import array
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import Graph
from rpg_tui.game import words
from rpg_tui.game.disk import naming_file, read_text
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, State

COLUMNS = ("round", "health", "gold", "action", "q", "visits")
STATES_PER_WRITE = 20_000
MAX_BYTES = 800_000_000
_HEADER = re.compile(r'^\W?"?(?:round|health|gold|action|q|visits)"? *([,;\t])', re.IGNORECASE | re.MULTILINE)
_OTHER_RULES = "If it was exported under other rules, give them with --rules, --road, --health or --rounds."


def write_csv(agent: Agent, file: BinaryIO) -> None:
    if not agent.has_values:
        raise InputError(f"{agent.name} has choices but no values to list. Save it as .npz or .npy.")
    file.write(f"{','.join(COLUMNS)}\n".encode())
    nodes, states = agent.graph.listing()
    names = [str(action) for action in ACTIONS]
    for first in range(0, len(nodes), STATES_PER_WRITE):
        part = slice(first, first + STATES_PER_WRITE)
        labels = [f"{round_},{health},{gold}" for round_, health, gold in states[part].tolist()]
        moves = [f"{label},{name}" for label in labels for name in names]
        values = agent.q[nodes[part]].ravel().tolist()
        tried = agent.tried(nodes[part]).ravel().tolist()
        visits = [""] * len(moves) if agent.visits is None else agent.visits[nodes[part]].ravel().tolist()
        lines = [
            f"{move},{value if known or value else ''},{tries}\n"
            for move, value, known, tries in zip(moves, values, tried, visits, strict=True)
        ]
        file.write("".join(lines).encode())


def read_csv(path: Path, graph: Graph) -> Agent:
    text = read_text(path, MAX_BYTES)
    with naming_file(path):
        rows = _numbers(text)
        lines = rows[:, 0].astype(int)
        states = rows[:, 1:4].astype(np.int64)
        actions = rows[:, 4].astype(int)
        nodes = graph.nodes(states)
        if (nodes < 0).any():
            stray = words.position(State(*states[nodes.argmin()].tolist()))
            raise InputError(f"line {lines[nodes.argmin()]}: {stray} cannot occur. {_OTHER_RULES}")
        given = np.bincount(nodes * len(ACTIONS) + actions, minlength=graph.states * len(ACTIONS))
        if (given != 1).any():
            node, action = divmod(int((given != 1).argmax()), len(ACTIONS))
            move = f"{ACTIONS[action]} in {words.position(graph.state(node))}"
            raise InputError(
                f"{move} is listed twice." if given.max() > 1 else f"{move} is missing. {_OTHER_RULES}"
            )
        q = blank_table(graph)
        visits = blank_table(graph)
        q[nodes, actions] = rows[:, 5]
        visits[nodes, actions] = rows[:, 6]
        counts = None if np.isnan(visits).any() else visits.astype(np.int64)
        filled = ~np.isnan(q) if counts is None and np.isnan(q).any() else None
        return Agent(path.name, graph, np.nan_to_num(q), counts, filled=filled)


def _numbers(text: str) -> np.ndarray:
    """A row of line number, round, health, gold, action, q and visits for each move. Empty cells are NaN."""
    header = _HEADER.search(text.replace("\r", "\n", 1000), endpos=100_000)
    reader = csv.reader(text.splitlines(), delimiter=header[1] if header else ",", skipinitialspace=True)
    action_numbers = {str(action): int(action) for action in ACTIONS}
    numbers = array("d")
    whole = cache(_whole)
    delimiter = reader.dialect.delimiter
    try:
        titles = ([cell.strip().lower() for cell in row] for row in reader)
        found = next((each for each in titles if set(COLUMNS) <= set(each)), COLUMNS)
        columns = itemgetter(*map(found.index, COLUMNS))
        padding = [""] * len(found)
        for row in reader:
            if "".join(row).strip():
                round_, health, gold, action, q, visits = columns(row + padding)
                numbers.extend((reader.line_num, whole(round_), whole(health), whole(gold)))
                numbers.append(action_numbers[action.strip().lower()])
                numbers.extend((_number(q.strip(), delimiter), _number(visits.strip(), delimiter)))
    except (ValueError, KeyError, csv.Error) as error:
        cause = f"{error} is not adventure, investment or save" if isinstance(error, KeyError) else error
        raise InputError(f"line {reader.line_num}: {cause}.") from None
    if not numbers:
        raise InputError(
            f"expected the columns {','.join(COLUMNS)} and a row for each move, as `export` writes."
        )
    return np.array(numbers).reshape(-1, 1 + len(COLUMNS))


def _whole(cell: str) -> float:
    if not float(cell).is_integer() or abs(float(cell)) > 1e15:
        raise ValueError(f"{cell!r} is not a round, health or gold")
    return float(cell)


def _number(cell: str, delimiter: str) -> float:
    """Spreadsheets that put semicolons between cells write a decimal comma."""
    number = float(cell.replace(",", ".") if delimiter == ";" else cell) if cell else np.nan
    if cell and not abs(number) < 1e18:
        raise ValueError(f"{cell!r} is not a usable number")
    return number

"""The player's finished games and preferences, in SQLite."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from rpg_tui.game.errors import InputError
from rpg_tui.game.game import Game, Move
from rpg_tui.game.rules import Action, Rules, State
from rpg_tui.game.rules_file import format_rules, parse_rules
from rpg_tui.storage.record import Duel, Record, Turn

VERSION = 1
SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, finished TEXT NOT NULL, rules TEXT NOT NULL, seed TEXT NOT NULL,
        moves TEXT NOT NULL, agent TEXT NOT NULL, assisted INTEGER NOT NULL, rival TEXT, duel TEXT)""",
    "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA user_version = {VERSION}",
)
COLUMNS = "finished, rules, seed, moves, agent, assisted, rival, duel"
SECONDS_TO_WAIT = 10  # for another copy of the game to finish writing

_rules_in = cache(parse_rules)


class History:
    """Each call is one transaction. A store that cannot be used raises InputError and is left as it is."""

    def __init__(self, folder: Path | None = None) -> None:
        home = folder or os.environ.get("RPG_TUI_HOME") or user_data_path("rpg-tui", appauthor=False)
        self.path = Path(os.path.expanduser(home)) / "history.sqlite3"

    def add(self, *records: Record) -> None:
        with self._writing() as db:
            db.executemany(f"INSERT INTO games ({COLUMNS}) VALUES (?,?,?,?,?,?,?,?)", map(_to_row, records))

    def records(self, last: int = -1) -> list[Record]:
        """The `last` games, or all of them, oldest first."""
        rows = self._read(f"SELECT {COLUMNS} FROM games ORDER BY id DESC LIMIT ?", last)
        with self._naming_failure():
            return [_from_row(*row) for row in reversed(rows)]

    def has_beaten(self, agent: str, rules: Rules) -> bool:
        rows = self._read(
            "SELECT DISTINCT rules FROM games WHERE duel='won' AND NOT assisted AND rival=?", agent
        )
        with self._naming_failure():
            return any(_rules_in(text) == rules for (text,) in rows)

    def preferences(self) -> dict[str, str]:
        return dict(self._read("SELECT name, value FROM preferences"))

    def prefer(self, name: str, value: str) -> None:
        with self._writing() as db:
            db.execute("REPLACE INTO preferences VALUES (?, ?)", (name, value))

    def _read(self, query: str, *parameters: object) -> list[Any]:
        with self._naming_failure():
            if not self.path.exists():
                return []
            with closing(self._connect()) as db:
                db.execute("BEGIN")
                return [] if _is_blank(db) else db.execute(query, parameters).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._naming_failure():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect()) as db:
                db.execute("BEGIN IMMEDIATE")
                for statement in SCHEMA if _is_blank(db) else ():
                    db.execute(statement)
                # Writing to a file that is damaged elsewhere could ruin what can still be saved from it.
                if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise InputError("it is damaged")
                yield db
                db.execute("COMMIT")

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=SECONDS_TO_WAIT, isolation_level=None)

    @contextmanager
    def _naming_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"Cannot use the history in {self.path}: {error.strerror}.") from None
        except (InputError, sqlite3.OperationalError) as error:
            raise InputError(f"Cannot use the history in {self.path}: {error}.") from None
        except (sqlite3.Error, ValueError, LookupError, TypeError) as error:
            raise InputError(f"Cannot use the history in {self.path}: it is damaged ({error}).") from None


def _is_blank(db: sqlite3.Connection) -> bool:
    """Whether the store is still to be set up. One that this version must not touch is refused."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise InputError(f"it was made by a newer rpg-tui (schema {version}; this one reads {VERSION})")
    if version < VERSION and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise InputError("it belongs to another program")
    return bool(version < VERSION)


def _to_row(record: Record) -> tuple[object, ...]:
    game = record.game
    moves = [
        [move.action, move.after.health, move.after.gold, turn.by_agent, turn.suggested]
        for move, turn in zip(game.moves, record.turns, strict=True)
    ]
    rival, outcome = record.duel or (None, None)
    # A file's name need not be valid Unicode.
    agent, rival = (name and name.encode(errors="replace").decode() for name in (record.agent, rival))
    stored = (format_rules(game.rules), str(game.seed), json.dumps(moves))
    return (record.finished, *stored, agent, record.assisted, rival, outcome)


def _from_row(
    finished: str, rules_text: str, seed: str, moves_text: str, agent: str, assisted: int, *duel: Any
) -> Record:
    rules = _rules_in(rules_text)
    moves, turns, state = [], [], rules.start
    for number, health, gold, by_agent, suggested in json.loads(moves_text):
        move = Move(state, Action(number), State(state.round + 1, health, gold))
        moves.append(move)
        turns.append(Turn(by_agent, tuple(map(Action, suggested))))
        state = move.after
    if not rules.is_over(state):
        raise ValueError("a stored game is cut off")
    return Record(
        Game(rules, int(seed), tuple(moves)),
        tuple(turns),
        agent,
        bool(assisted),
        Duel(*duel) if duel[0] else None,
        finished,
    )

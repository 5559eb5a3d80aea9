"""The player's games, practice and preferences, in SQLite."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path

from rpg_tui.game.errors import InputError
from rpg_tui.storage.record import (
    BAD_ROW,
    Practised,
    Record,
    practised_in,
    practised_row,
    record_in,
    row_of,
    with_replays_marked,
)

Item = TypeVar("Item")
Change = Record | Practised | dict[str, str]  # the last is preferences

# The steps from each version to the next. A new file takes them all.
MIGRATIONS = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY, finished TEXT NOT NULL, rules TEXT NOT NULL, seed TEXT NOT NULL,
            moves TEXT NOT NULL, agent TEXT NOT NULL, assisted INTEGER NOT NULL, rival TEXT, duel TEXT)""",
        "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE games ADD token TEXT",
        "ALTER TABLE games ADD given_up INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD forfeited INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD road TEXT",
        "ALTER TABLE games ADD day TEXT",
        "ALTER TABLE games ADD stars INTEGER",
        "ALTER TABLE games ADD share_lost REAL",
        "CREATE UNIQUE INDEX game_of_token ON games (token)",
        """CREATE TABLE practice (
            rules TEXT, state TEXT, solved INTEGER NOT NULL, answered TEXT NOT NULL,
            PRIMARY KEY (rules, state))""",
    ),
    ("ALTER TABLE games ADD rival_moves TEXT",),
)
VERSION = len(MIGRATIONS)


class LockedError(InputError):
    """Another program is using the history; it is worth trying again."""


class History:
    """Each call is one transaction. A store that cannot be used raises InputError and is left as it is."""

    def __init__(self, patience: float = 3.0) -> None:
        """`patience` is the seconds to wait for another program's lock."""
        home = os.environ.get("RPG_TUI_HOME") or user_data_path("rpg-tui", appauthor=False)
        self.path = Path(os.path.expanduser(home)) / "history.sqlite3"
        self.patience = patience
        self.skipped = 0  # rows that the last call of `records` could not read; they stay in the file

    def records(self, seed: int | None = None) -> list[Record]:
        """Oldest first: all of them, or those on one seed."""
        if seed is None:
            rows = self._read("SELECT * FROM games ORDER BY id")
        else:
            rows = self._read("SELECT * FROM games WHERE seed = ? ORDER BY id", str(seed))
        records = _readable(record_in, rows)
        self.skipped = len(rows) - len(records)
        return with_replays_marked(records)

    def practised(self) -> list[Practised]:
        return _readable(practised_in, self._read("SELECT * FROM practice", since=2))

    def preferences(self) -> list[tuple[str, str]]:
        return [(row["name"], row["value"]) for row in self._read("SELECT * FROM preferences")]

    def store(self, *changes: Change) -> None:
        with self._writing() as db:
            for change in changes:
                if isinstance(change, Record):
                    _store_game(db, row_of(change))
                elif isinstance(change, Practised):
                    db.execute("REPLACE INTO practice VALUES (?, ?, ?, ?)", practised_row(change))
                else:
                    db.executemany("REPLACE INTO preferences VALUES (?, ?)", change.items())

    def _read(self, query: str, *parameters: object, since: int = 1) -> list[dict[str, Any]]:
        """Reading never migrates the file. `since` is the first version that can answer the query."""
        with self._naming_failure():
            try:
                self.path.stat()
            except FileNotFoundError:
                return []
            with closing(self._connect()) as db:
                db.execute("BEGIN")
                if _version(db) < since:
                    return []
                found = db.execute(query, parameters)
                names = [column[0] for column in found.description]
                return [dict(zip(names, row, strict=True)) for row in found]

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._naming_failure():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect()) as db:
                db.execute("BEGIN IMMEDIATE")
                version = _version(db)
                # Writing to a file that is damaged elsewhere could ruin what can still be saved from it.
                if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise InputError("it is damaged")
                for number, statements in enumerate(MIGRATIONS[version:], start=version + 1):
                    for statement in (*statements, f"PRAGMA user_version = {number}"):
                        db.execute(statement)
                yield db
                db.execute("COMMIT")

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self.path, timeout=self.patience, isolation_level=None)
        db.text_factory = lambda data: data.decode(errors="replace")  # one bad cell must not hide the rest
        return db

    @contextmanager
    def _naming_failure(self) -> Iterator[None]:
        opening = f"Cannot use the history in {self.path}"
        try:
            yield
        except OSError as error:
            raise InputError(f"{opening}: {error.strerror}.") from None
        except (InputError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise LockedError(f"{opening}: another program has locked it.") from None
            raise InputError(f"{opening}: {error}.") from None
        except sqlite3.Error as error:
            raise InputError(f"{opening}: it is damaged ({error}).") from None


def _store_game(db: sqlite3.Connection, row: dict[str, Any]) -> None:
    """A stored move is never changed: a quest's row is replaced only by one that goes on from it."""
    columns = ", ".join(row)
    values = ", ".join(f":{name}" for name in row)
    db.execute(
        f"INSERT INTO games ({columns}) VALUES ({values}) "
        f"ON CONFLICT (token) DO UPDATE SET ({columns}) = ({values}) "
        "WHERE given_up AND instr(:moves, substr(moves, 1, length(moves) - 1)) = 1",
        row,
    )


def _version(db: sqlite3.Connection) -> int:
    """0 for a store that is still to be set up. One that this program must not touch is refused."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise InputError(f"it was made by a newer rpg-tui (schema {version}; this one reads {VERSION})")
    if version < 1 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise InputError("it belongs to another program")
    return version


def _readable(read: Callable[[dict[str, Any]], Item], stored: list[dict[str, Any]]) -> list[Item]:
    items = []
    for row in stored:
        with suppress(*BAD_ROW):
            items.append(read(row))
    return items

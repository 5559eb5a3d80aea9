"""The history as a game needs it: it answers at once, also when the file cannot be used."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from rpg_tui.game.errors import InputError
from rpg_tui.storage.history import Change, History, LockedError
from rpg_tui.storage.record import Practised, Record, with_replays_marked

Item = TypeVar("Item")

SECONDS_ON_LEAVING = 1.5


class Keeper:
    """One thread writes the changes in order. What it cannot write yet stays in the queue."""

    def __init__(self, patience: float = 0.05) -> None:
        """No call takes much more than `patience` seconds, whatever the disk or another program does."""
        self.history = History(patience)
        self.failure: InputError | None = None  # of the last use of the file
        self._known: dict[str, Record] = {}  # every game read or kept so far, by its token
        self._unsaved: deque[Change] = deque()
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._is_leaving = False
        self.preferences = dict(self._read(self.history.preferences))

    def records(self, seed: int | None = None) -> list[Record]:
        """Oldest first. Of a quest that another copy of the program has played on, the stored moves stand."""
        found = {record.token: record for record in self._read(lambda: self.history.records(seed))}
        for token, known in self._known.copy().items():
            if seed in (None, known.seed) and (token not in found or known.continues(found[token])):
                found[token] = known
        self._known |= found
        return with_replays_marked(found.values())

    def practised(self) -> list[Practised]:
        return self._read(self.history.practised)

    def keep(self, change: Change) -> None:
        if isinstance(change, Record):
            self._known[change.token] = change
        self._unsaved.append(change)
        wait([self._writer.submit(self._write)], self.history.patience)

    def prefer(self, name: str, value: str) -> None:
        self.preferences[name] = value
        self.keep({name: value})

    def close(self) -> list[Record]:
        """Makes a last attempt, and gives the games that could not be stored."""
        wait([self._writer.submit(self._write)], SECONDS_ON_LEAVING)
        self._is_leaving = True
        self._writer.shutdown()
        return list({each.token: each for each in self._unsaved if isinstance(each, Record)}.values())

    def _read(self, read: Callable[[], list[Item]]) -> list[Item]:
        try:
            return read()
        except InputError as error:
            self.failure = error
            return []

    def _write(self) -> None:
        """It waits out a lock. After any other failure, the next change tries again."""
        while self._unsaved and not self._is_leaving:
            try:
                self.history.store(self._unsaved[0])
            except InputError as error:
                self.failure = error
                if not isinstance(error, LockedError):
                    return
            else:
                self._unsaved.popleft()
                self.failure = None

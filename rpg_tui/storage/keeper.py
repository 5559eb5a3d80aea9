"""The history as a screen needs it: it answers at once, and writes on a thread of its own."""

import time
from collections.abc import Callable
from pathlib import Path
from threading import Lock, Thread
from typing import Any, TypeVar

from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import Rules, State
from rpg_tui.storage.history import History, LockedError
from rpg_tui.storage.record import Card, QuestResult, Record, with_replays_marked

Answer = TypeVar("Answer")

SECONDS_TO_WAIT = 0.02  # for a lock, each time
SECONDS_BETWEEN_TRIES = 0.1
SECONDS_ON_LEAVING = 1.5


class Keeper:
    """Answers hold what was last readable in the file, with this sitting's changes on top."""

    def __init__(self, folder: Path | None = None) -> None:
        self.history = History(folder, patience=SECONDS_TO_WAIT)
        self.failure: InputError | None = None  # of the last use of the file
        self.is_locked_out = False  # at the last reading
        self._records: dict[str, Record] = {}
        self._cards: dict[tuple[Rules, State], Card] = {}
        self._last_read: dict[str, Any] = {}
        self._unsaved: dict[object, Record | Card | str] = {}
        self._lock = Lock()
        self._writing = Lock()
        self._writer: Thread | None = None
        self._give_up_at = float("inf")
        self.preferences = dict(self._read(self.history.preferences, dict[str, str]()))

    def records(self) -> list[Record]:
        stored = {record.token: record for record in self._read(self.history.records, list[Record]())}
        return with_replays_marked((stored | self._records).values())

    def quests(self) -> list[QuestResult]:
        own = {token: record.quest for token, record in self._records.items() if record.quest}
        return list((self._read(self.history.quests, dict[str, QuestResult]()) | own).values())

    def cards(self) -> list[Card]:
        stored = {(card.rules, card.state): card for card in self._read(self.history.cards, list[Card]())}
        return list((stored | self._cards).values())

    def is_replay(self, rules: Rules, seed: int) -> bool:
        """Whether a quest begun now would be one."""
        own = [record for record in self._records.values() if record.game.rules == rules]
        try:
            return any(each.quest or each.game.seed == seed for each in own) or self.history.is_replay(
                rules, seed
            )
        except InputError:
            return False

    def keep(self, record: Record) -> None:
        self._records[record.token] = record
        self._save(record.token, record)

    def keep_card(self, card: Card) -> None:
        self._cards[card.rules, card.state] = card
        self._save((card.rules, card.state), card)

    def prefer(self, name: str, value: str) -> None:
        self.preferences[name] = value
        self._save(name, value)

    def close(self) -> list[Record]:
        """Makes a last attempt, and gives the games that could not be stored."""
        self._give_up_at = time.monotonic() + SECONDS_ON_LEAVING
        with self._lock:
            writer = self._running_writer() if self._unsaved else None
        if writer:
            writer.join()
        return [item for item in self._unsaved.values() if isinstance(item, Record)]

    def _read(self, read: Callable[[], Answer], at_first: Answer) -> Answer:
        # Our own write is soon over, and is worth waiting for if there is no earlier answer to give.
        is_ours = self._writing.acquire(timeout=SECONDS_TO_WAIT if read.__name__ in self._last_read else 0.5)
        try:
            self._last_read[read.__name__] = read()
            self.is_locked_out = False
        except InputError as error:
            self.is_locked_out = is_ours and isinstance(error, LockedError)
            self.failure = error if is_ours else self.failure
        finally:
            if is_ours:
                self._writing.release()
        answer: Answer = self._last_read.get(read.__name__, at_first)
        return answer

    def _save(self, key: object, item: Record | Card | str) -> None:
        with self._lock:
            self._unsaved[key] = item
            self._running_writer()

    def _running_writer(self) -> Thread:
        if self._writer is None:
            self._writer = Thread(target=self._write, name="history", daemon=True)
            self._writer.start()
        return self._writer

    def _write(self) -> None:
        """It waits out a lock. After any other failure, the next change tries again."""
        while True:
            with self._lock:
                batch = dict(self._unsaved)
            failure = self._store(batch)
            with self._lock:
                self.failure = failure
                if failure is None:
                    self._unsaved = {
                        key: item for key, item in self._unsaved.items() if batch.get(key) is not item
                    }
                may_retry = isinstance(failure, LockedError) and time.monotonic() < self._give_up_at
                if not self._unsaved or (failure and not may_retry):
                    self._writer = None
                    return
            if failure:
                time.sleep(SECONDS_BETWEEN_TRIES)

    def _store(self, batch: dict[object, Record | Card | str]) -> InputError | None:
        try:
            with self._writing:
                self.history.store(
                    [item for item in batch.values() if isinstance(item, Record)],
                    [item for item in batch.values() if isinstance(item, Card)],
                    {str(name): item for name, item in batch.items() if isinstance(item, str)},
                )
        except InputError as error:
            return error
        return None

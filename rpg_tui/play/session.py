"""One sitting at the game: the match, with the history and the challenge around it."""

from collections.abc import Iterator
from contextlib import contextmanager

from rpg_tui.game.errors import InputError
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.match import LEVELS, Level, Match
from rpg_tui.storage.history import History
from rpg_tui.storage.record import Record

FIRST_RIVAL, FINAL_RIVAL = "textbook", "q"


class Session:
    def __init__(self, advisor: Advisor, history: History, seed: int, level: Level | None = None) -> None:
        self.advisor, self.history, self.rules = advisor, history, advisor.rules
        self.preferences: dict[str, str] = {}
        self.notices: list[str] = []  # for the screen to show and remove
        self._history_failed = False
        self._unsaved: list[Record] = []
        self._last: Record | None = None
        self._beat_first_rival = False
        self._before_challenge: tuple[str, Level] | None = None
        with self._history_may_fail():
            self.preferences = history.preferences()
        remembered: Level = next(
            (each for each in LEVELS if each == self.preferences.get("advice")), "always"
        )
        self.match = Match(advisor, seed, level or remembered, self._keep)

    @property
    def in_challenge(self) -> bool:
        return self._before_challenge is not None

    def prefer(self, name: str, value: str) -> None:
        self.preferences[name] = value
        with self._history_may_fail():
            self.history.prefer(name, value)

    def next_level(self) -> None:
        self.match.set_level(LEVELS[(LEVELS.index(self.match.level) + 1) % len(LEVELS)])
        self.prefer("advice", self.match.level)

    def new_game(self) -> None:
        if self.in_challenge:
            self.advisor.select(self.next_rival())
        self.match.new_game()

    def step(self) -> None:
        """One step of auto-play: the agent's move, or a new game after the last."""
        (self.new_game if self.match.game.is_over else self.match.agent_move)()

    def next_rival(self) -> str:
        with self._history_may_fail():
            self._beat_first_rival = self._beat_first_rival or self.history.has_beaten(
                FIRST_RIVAL, self.rules
            )
        return FINAL_RIVAL if self._beat_first_rival else FIRST_RIVAL

    def challenge(self) -> None:
        """A new game: a duel with the advice hidden."""
        match = self.match
        self._before_challenge = self._before_challenge or (self.advisor.name, match.level)
        match.auto.is_on = False
        match.set_level("off")
        match.is_duel = True
        self.new_game()

    def toggle_duel(self) -> None:
        self.match.is_duel = not self.match.is_duel
        self.leave_challenge()

    def leave_challenge(self) -> None:
        """Back to the agent and the advice level from before it."""
        if self._before_challenge:
            self.advisor.select(self._before_challenge[0])
            self.match.set_level(self._before_challenge[1])
        self._before_challenge = None

    def learn_or_pause(self) -> None:
        """Pauses or resumes the advisor's training or, if there is none, brings in a blank advisor."""
        worker, settings = self.advisor.worker, self.advisor.agent.settings
        if worker and worker.has_work:
            worker.toggle()
        else:
            self.advisor.learn(settings.method if settings else "q", self.match.game.seed)

    def records(self, last: int = -1) -> list[Record]:
        stored: list[Record] = []
        with self._history_may_fail():
            stored = self.history.records(last)
        return stored + self._unsaved

    def last_record(self) -> Record | None:
        return self._last or next(iter(self.records(last=1)), None)

    def close(self) -> None:
        self.advisor.pause()
        self._save()

    def _keep(self, record: Record) -> None:
        self._last = record
        self._beat_first_rival |= record.duel == (FIRST_RIVAL, "won") and not record.assisted
        if record.by_player:
            self._unsaved.append(record)
            self._save()

    def _save(self) -> None:
        """Games that could not be stored are tried again with the next one, and on leaving."""
        if self._unsaved:
            with self._history_may_fail():
                self.history.add(*self._unsaved)
                self._unsaved.clear()

    @contextmanager
    def _history_may_fail(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not self._history_failed:
                self.notices.append(f"{error} You can play on, but games are not being stored.")
            self._history_failed = True

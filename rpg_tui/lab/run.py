"""A training run that can be watched: it moves in small steps and keeps its curve."""

from collections import deque
from dataclasses import replace
from threading import Lock

import numpy as np

from rpg_tui.exact.scoring import Score
from rpg_tui.game.rules import Rules
from rpg_tui.lab.measures import Point, checkpoints, measure, median_point
from rpg_tui.lab.updates import Update, updates_between
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.training import goal_of, new_trainer

TABLE_BUDGET = 8_000_000  # how many earlier Q-values a run keeps


class Run:
    """With several seeds the curve is their median, and the agent is the first seed's."""

    def __init__(self, rules: Rules, settings: Settings, points: int | None, seeds: int = 1) -> None:
        """The curve gets `points` points or, with None, one per batch, which leaves the batches whole."""
        self.settings = settings
        self._trainers = [new_trainer(rules, replace(settings, seed=settings.seed + n)) for n in range(seeds)]
        self.goal = goal_of(self._trainers[0])
        self._marks = deque(checkpoints(self._trainers[0], points) if points else [])
        self._lock = Lock()
        self.curve: list[Point] = []
        self.tables: list[tuple[int, np.ndarray]] = []  # episodes, and the Q-values by then
        self._table_every = 1
        self._measure()
        self._record()

    @property
    def is_done(self) -> bool:
        return self.latest.episodes >= self.goal

    def advance(self) -> bool:
        """Trains one batch. True if that added a point to the curve."""
        with self._lock:
            trainer = min(self._trainers, key=lambda each: each.episodes)
            while self._marks and self._marks[0] <= trainer.episodes:
                self._marks.popleft()
            mark = self._marks[0] if self._marks else min(self.goal, trainer.episodes + trainer.stride)
            trainer.run(max(0, min(trainer.stride, mark - trainer.episodes)))
            if any(each.episodes < mark for each in self._trainers):
                return False
            self._measure()
            self._record()
            return True

    def one_episode(self) -> list[Update]:
        """Trains one episode and tells what it changed."""
        with self._lock:
            trainer = self._trainers[0]
            before = trainer.snapshot()
            trainer.run(1)
            self._measure()
            return updates_between(before, self.score.agent, trainer.step_size)

    def _measure(self) -> None:
        scores = [Score(trainer.snapshot()) for trainer in self._trainers]
        points = [measure(*pair) for pair in zip(self._trainers, scores, strict=True)]
        self.score, self.latest = scores[0], median_point(points)

    def _record(self) -> None:
        # Lists are replaced, not changed, because the screen reads them from another thread.
        q = self.score.agent.q
        if len(self.curve) % self._table_every == 0:
            self.tables = [*self.tables, (self.latest.episodes, q.astype(np.float32))]
        if len(self.tables) > max(4, TABLE_BUDGET // q.size):
            self.tables = self.tables[::2]
            self._table_every *= 2
        self.curve = [*self.curve, self.latest]

"""A training run that can be watched: it moves in small steps and keeps its curves."""

from dataclasses import replace
from threading import Lock

import numpy as np

from rpg_tui.exact.scoring import Score
from rpg_tui.game.rules import Rules
from rpg_tui.lab.measures import Curves, Point, checkpoints, measure
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.trainer import Trainer, Update
from rpg_tui.learning.training import new_trainer
from rpg_tui.storage.catalog import named_agent

TABLE_BUDGET = 2_000_000  # how many earlier Q-values a run keeps
SCORING_BUDGET = 20_000_000  # states × points × seeds, since each point scores every state


class Run:
    """With several seeds the agent is the first seed's.

    Making one does no work, and runs no user's code. Its attributes are replaced, never changed, because a
    screen reads them from another thread.
    """

    def __init__(self, rules: Rules, settings: Settings, points: int | None, seeds: int = 1) -> None:
        """It is measured about `points` times or, with None, after each stride that `train` would take."""
        self.rules, self.settings, self._points = rules, settings, points
        self.score = Score(named_agent("random", rules))  # a blank agent
        self.curves = Curves(settings, {settings.seed + n: [] for n in range(seeds)})
        self.episodes, self.goal = 0, settings.episodes
        self.tables: list[tuple[int, np.ndarray]] = []  # episodes, and the Q-values by then
        self.trainers: list[Trainer] = []
        self._marks: list[int] = []
        self._table_every = 1
        self._lock = Lock()

    @property
    def is_done(self) -> bool:
        return self.goal is not None and self.episodes >= self.goal

    @property
    def latest(self) -> Point | None:
        """The median of the seeds."""
        return next(reversed(self.curves.median), None)

    def advance(self) -> bool:
        """Trains one stride of one seed. True if that added a point to the curves."""
        with self._lock:
            if not self.trainers:
                self._start()
                return False
            trainer = min(self.trainers, key=lambda each: each.episodes)
            mark = next(
                (mark for mark in self._marks if mark > self.episodes), self.episodes + trainer.stride
            )
            mark = min(mark, trainer.goal)
            trainer.run(max(0, min(trainer.stride, mark - trainer.episodes)))
            if any(each.episodes < mark for each in self.trainers):
                return False
            self._measure()
            return True

    def one_episode(self) -> list[Update]:
        """Trains one episode and tells what it changed in the first seed's table."""
        with self._lock:
            if not self.trainers:
                self._start()
            updates = self.trainers[0].one_episode()
            for other in self.trainers[1:]:
                other.run(max(0, self.trainers[0].episodes - other.episodes))
            self._measure()
            return updates

    def _start(self) -> None:
        trainers = [
            new_trainer(self.rules, replace(self.settings, seed=seed)) for seed in self.curves.by_seed
        ]
        if self._points:
            affordable = SCORING_BUDGET // (trainers[0].graph.states * len(trainers))
            self._marks = checkpoints(trainers[0], min(self._points, max(5, affordable)))
        self.trainers, self.goal = trainers, trainers[0].goal
        if self.settings.textbook:  # default training is quicker than scoring a blank table
            self._measure()

    def _measure(self) -> None:
        by_seed = {}
        for trainer in reversed(self.trainers):  # one at a time, since a score is as large as the game
            score = Score(trainer.snapshot())
            by_seed[trainer.settings.seed] = [
                *self.curves.by_seed[trainer.settings.seed],
                measure(trainer, score),
            ]
        score.costs  # noqa: B018 - worked out here, so that the map need not
        self.score, self.curves = score, Curves(self.settings, dict(sorted(by_seed.items())))
        self.episodes = trainer.episodes
        self._keep_table(score.agent.q, len(by_seed[trainer.settings.seed]))

    def _keep_table(self, q: np.ndarray, points: int) -> None:
        if (points - 1) % self._table_every == 0:
            self.tables = [*self.tables, (self.episodes, q.astype(np.float32))]
        if len(self.tables) > max(2, TABLE_BUDGET // q.size):
            self.tables = self.tables[::2]
            self._table_every *= 2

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
LARGE_GAME = 100_000  # states
SCORING_BUDGET = 20_000_000  # states × points × seeds, since each point scores every state


class Run:
    """With several seeds the agent is the first seed's.

    Making one does no work, and runs no user's code. Its attributes are replaced, never changed, because a
    screen reads them from another thread.
    """

    def __init__(self, rules: Rules, settings: Settings, points: int | None, seeds: int = 1) -> None:
        """It is measured about `points` times or, with None, after each stride that `train` would take."""
        self.rules = rules
        self.settings = settings
        self._points = points
        self.score = Score(named_agent("random", rules))  # a blank agent
        self.curves = Curves(settings, {settings.seed + n: [] for n in range(seeds)})
        self.episodes = 0
        self.goal = settings.episodes  # the former is the mean of the seeds
        self.tables: list[tuple[int, np.ndarray]] = []  # episodes, and the Q-values by then
        self.formula = self.idea = ""
        self._trainers: dict[int, Trainer] = {}
        self._by_seed = dict(self.curves.by_seed)
        self._marks: list[int] = []
        self._table_every = 1
        self._lock = Lock()

    @property
    def is_done(self) -> bool:
        return self.goal is not None and self.episodes >= self.goal

    @property
    def agent_episodes(self) -> int:
        settings = self.score.agent.settings
        return (settings and settings.episodes) or 0

    @property
    def latest(self) -> Point | None:
        """The median of the seeds."""
        return next(reversed(self.curves.median), None)

    def advance(self) -> bool:
        """Trains one stride of one seed. True if that added a point to the curves."""
        with self._lock:
            done = {seed: curve[-1].episodes if curve else 0 for seed, curve in self._by_seed.items()}
            waiting = [seed for seed in done if self.goal is None or done[seed] < self.goal]
            if not waiting:
                return False
            seed = waiting[0] if self._is_large else min(waiting, key=done.__getitem__)
            trainer = self._trainer(seed)
            mark = min(
                next((mark for mark in self._marks if mark > done[seed]), done[seed] + trainer.stride),
                trainer.goal,
            )
            trainer.run(min(trainer.stride, mark - trainer.episodes))
            if trainer.episodes < mark:
                return False
            self._measure(trainer)
            can_be_stepped_on = seed == self.settings.seed and self._points is not None
            if trainer.episodes >= trainer.goal and not can_be_stepped_on:
                del self._trainers[seed]
            is_news = self._is_large or seed == waiting[-1]
            if is_news:
                self._publish()
            return is_news

    def one_episode(self) -> list[Update]:
        """Trains one episode of the first seed and tells what it changed."""
        with self._lock:
            trainer = self._trainer(self.settings.seed)
            updates = trainer.one_episode()
            if len(self._by_seed) == 1:
                self._measure(trainer)
                self._publish()
            else:  # a point that only one seed has would spoil the medians
                self.score = Score(trainer.snapshot())
            return updates

    @property
    def _is_large(self) -> bool:
        """Then the seeds run one after another, since their tables would fill the memory."""
        return self.score.agent.graph.states > LARGE_GAME

    def _trainer(self, seed: int) -> Trainer:
        if seed not in self._trainers:
            trainer = self._trainers[seed] = new_trainer(self.rules, replace(self.settings, seed=seed))
            self.goal = trainer.goal
            self.formula = trainer.formula
            self.idea = trainer.idea
            if self._points:
                affordable = SCORING_BUDGET // (trainer.graph.states * len(self._by_seed))
                self._marks = checkpoints(trainer, min(self._points, max(4, affordable)))
            if self.settings.textbook and not self._is_large:
                self._measure(trainer)  # the curve starts from the blank table
        return self._trainers[seed]

    def _measure(self, trainer: Trainer) -> None:
        seed = trainer.settings.seed
        score = Score(trainer.snapshot())
        self._by_seed[seed] = [*self._by_seed[seed], measure(trainer, score)]
        if seed == self.settings.seed:
            score.costs  # noqa: B018 - worked out here, so that the map need not
            self.score = score
            if self._points:
                self._keep_table(trainer.episodes, len(self._by_seed[seed]))

    def _publish(self) -> None:
        self.curves = Curves(self.settings, dict(self._by_seed))
        self.episodes = sum(curve[-1].episodes for curve in self._by_seed.values() if curve) // len(
            self._by_seed
        )

    def _keep_table(self, episodes: int, points: int) -> None:
        q = self.score.agent.q
        if (points - 1) % self._table_every == 0:
            self.tables = [*self.tables, (episodes, q.astype(np.float32))]
        if len(self.tables) > max(2, TABLE_BUDGET // q.size):
            self.tables = self.tables[::2]
            self._table_every *= 2

"""A training run that can be watched: it moves in small steps and keeps its curves."""

from dataclasses import replace
from threading import Lock
from typing import cast

from rpg_tui.exact.scoring import Score
from rpg_tui.game.rules import Rules
from rpg_tui.lab.measures import Curves, checkpoints, measure
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.textbook import TextbookTrainer
from rpg_tui.learning.trainer import Trainer
from rpg_tui.learning.training import new_trainer
from rpg_tui.storage.catalog import named_agent

# A large game gets fewer seeds and points. Each budget counts states.
MEMORY_BUDGET = 1_500_000  # states × seeds: each seed has its own tables
SCORING_BUDGET = 20_000_000  # states × seeds × points: each point scores every state


class Run:
    """Its seeds train side by side, and the one that it shows is the median by exact score.

    Making one does no work, and runs no user's code. What a screen reads is replaced, never changed, because
    training has a thread of its own.
    """

    def __init__(self, rules: Rules, settings: Settings, points: int | None, seeds: int = 1) -> None:
        """It is measured about `points` times or, with None, after each stride that `train` would take."""
        self.rules = rules
        self.settings = settings
        self.score = Score(replace(named_agent("random", rules), name="blank AI"))
        self.curves = Curves(settings, {})
        self.seed = settings.seed  # the one that is shown
        self.episodes = 0
        self.goal: int | None = None
        self.lock = Lock()  # held while it trains
        states = self.score.agent.graph.states
        seeds = min(seeds, MEMORY_BUDGET // states | 1)  # an odd number, so that one is the median
        self._seeds = range(self.seed, self.seed + seeds)
        self._trainers: dict[int, Trainer] = {}
        self._points = points and min(points, max(4, SCORING_BUDGET // (states * seeds)))

    @property
    def trainers(self) -> dict[int, Trainer]:
        for seed in self._seeds[len(self._trainers) :]:
            self._trainers[seed] = new_trainer(self.rules, replace(self.settings, seed=seed))
        return self._trainers

    @property
    def learner(self) -> TextbookTrainer:
        """The trainer of the seed that is shown, in a run of textbook training."""
        return cast(TextbookTrainer, self.trainers[self.seed])

    @property
    def is_done(self) -> bool:
        return self.goal is not None and self.episodes >= self.goal

    def advance(self) -> bool:
        """Trains one stride towards the next checkpoint. True if that added a point to the curves."""
        with self.lock:
            if self.is_done:  # by a thread that was still at work
                return False
            trainer = min(self.trainers.values(), key=lambda each: each.episodes)
            mark = min(self.episodes + trainer.stride, trainer.goal)
            if self._points:
                mark = next(
                    (each for each in checkpoints(trainer, self._points) if each > self.episodes), mark
                )
            trainer.run(min(trainer.stride, mark - trainer.episodes))
            if any(each.episodes < mark for each in self.trainers.values()):
                return False
            self.add_point()
            if self.is_done and not self.settings.textbook:
                self._trainers = {}  # they are large, and only a learner can be stepped further
            return True

    def add_point(self) -> None:
        scores = {seed: Score(trainer.snapshot()) for seed, trainer in self.trainers.items()}
        by_seed = {}
        for seed, trainer in self.trainers.items():
            curve = self.curves.by_seed.get(seed, [])
            by_seed[seed] = [*curve, measure(trainer, scores[seed], curve)]
        self.curves = Curves(self.settings, by_seed)
        self.seed = sorted(scores, key=lambda seed: scores[seed].value)[len(scores) // 2]
        self.show(scores[self.seed])

    def show(self, score: Score) -> None:
        """Takes up the newest score of the seed that is shown."""
        score.costs  # noqa: B018 - worked out on this thread, so that the map need not
        self.score = score
        trainer = self.trainers[self.seed]
        self.episodes = trainer.episodes
        self.goal = trainer.goal

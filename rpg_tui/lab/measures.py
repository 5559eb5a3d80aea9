"""Learning curves: a trainer's exact score, measured from outside as it goes."""

from itertools import groupby, zip_longest
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.scoring import Score
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.trainer import Trainer


class Point(NamedTuple):
    episodes: int
    total_reward: float
    epsilon: float  # NaN if it explores by other means
    value: float
    believed: float
    death_rate: float
    wrong_states: float


class Curves(NamedTuple):
    """Of runs that differ only in their seed."""

    settings: Settings
    by_seed: dict[int, list[Point]]

    @property
    def median(self) -> list[Point]:
        return self.percentile(50)

    def percentile(self, percent: float) -> list[Point]:
        """At each moment, of the seeds that have got that far."""
        moments = [[point for point in points if point] for points in zip_longest(*self.by_seed.values())]
        if len(self.by_seed) == 1 or not moments:
            return [points[0] for points in moments]
        rows = [
            row
            for _, same in groupby(moments, len)
            for row in np.percentile(list(same), percent, axis=1).tolist()
        ]
        return [Point(round(episodes), *others) for episodes, *others in rows]


def measure(trainer: Trainer, score: Score) -> Point:
    epsilon = np.nan if trainer.epsilon is None else trainer.epsilon
    figures = (score.value, score.believed or 0.0, score.death_rate, score.wrong_states)
    return Point(trainer.episodes, trainer.total_reward, epsilon, *figures)


def checkpoints(trainer: Trainer, count: int) -> list[int]:
    """When to measure. Default training gains most early on, so its checkpoints spread out as it goes."""
    goal = trainer.goal
    if trainer.settings.textbook or goal == 0:
        marks = np.linspace(0, goal, count + 1)[1:]
    else:
        marks = np.geomspace(min(max(10, trainer.least_stride), goal), goal, count)
    return sorted({round(mark) for mark in marks.tolist()})


def recent_rewards(points: list[Point], window: int = 4) -> list[float]:
    """Reward per episode for each point after the first, averaged over the last few checkpoints."""
    earlier = [points[max(0, place - window)] for place in range(1, len(points))]
    return [
        (now.total_reward - then.total_reward) / max(1, now.episodes - then.episodes)
        for now, then in zip(points[1:], earlier, strict=True)
    ]

"""Learning curves: a trainer's exact score, measured from outside as it goes."""

from statistics import median
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.scoring import Score
from rpg_tui.learning.training import Trainer, goal_of


class Point(NamedTuple):
    episodes: int
    total_reward: float
    epsilon: float
    value: float
    death_rate: float
    wrong_states: float


def measure(trainer: Trainer, score: Score) -> Point:
    return Point(
        trainer.episodes,
        trainer.total_reward,
        trainer.epsilon,
        score.value,
        score.death_rate,
        score.wrong_states,
    )


def median_point(points: list[Point]) -> Point:
    """Of runs that differ only in their seed."""
    return Point(points[0].episodes, *(median(column) for column in list(zip(*points, strict=True))[1:]))


def checkpoints(trainer: Trainer, count: int) -> list[int]:
    """When to measure. Default training gains most early on, so its checkpoints spread out as it goes."""
    goal = goal_of(trainer)
    if trainer.settings.textbook or goal == 0:
        marks = np.linspace(0, goal, count + 1)[1:]
    else:
        marks = np.geomspace(min(10, goal), goal, count)
    return sorted({round(mark) for mark in marks.tolist()})


def recent_rewards(points: list[Point], window: int = 4) -> list[float]:
    """Reward per episode for each point after the first, averaged over the last few checkpoints."""
    earlier = [points[max(0, place - window)] for place in range(1, len(points))]
    return [
        (now.total_reward - then.total_reward) / max(1, now.episodes - then.episodes)
        for now, then in zip(points[1:], earlier, strict=True)
    ]

"""Learning curves: a trainer's exact score, measured from outside as it goes."""

from collections.abc import Sequence
from math import nan
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.scoring import Score
from rpg_tui.learning.catalog import describe_training
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.trainer import Trainer

# The three curves of a run, on screen and in a figure.
CURVE_TITLES = {"value": "Exact score", "believed": "What it believes", "reward": "Reward per episode"}


class Point(NamedTuple):
    """A figure that a learner does not have is NaN."""

    episodes: int
    total_reward: float
    reward: float  # per episode since the point before, random moves included
    epsilon: float
    value: float
    believed: float
    q_error: float
    death_rate: float
    wrong_states: float


class Series(NamedTuple):
    """A line on a chart."""

    x: Sequence[float]
    y: Sequence[float]
    band: Sequence[Sequence[float]] = ()  # a lower and an upper level for the same x


class Curves(NamedTuple):
    """Of runs that differ only in their seed."""

    settings: Settings
    by_seed: dict[int, list[Point]]

    @property
    def description(self) -> str:
        seeds = f", {len(self.by_seed)} seeds" if len(self.by_seed) > 1 else ""
        return describe_training(self.settings) + seeds

    @property
    def median(self) -> list[Point]:
        return self.percentile(50)

    def percentile(self, percent: float) -> list[Point]:
        curves = list(self.by_seed.values())
        if len(curves) < 2:
            return next(iter(curves), [])
        rows = np.percentile(curves, percent, axis=0).tolist()
        return [Point(round(episodes), *others) for episodes, *others in rows]

    def column(self, name: str, percent: float = 50) -> list[float]:
        return [getattr(point, name) for point in self.percentile(percent)]

    def series(self, name: str) -> Series:
        """The median of a figure by episode, between its quartiles."""
        return Series(
            self.column("episodes"), self.column(name), [self.column(name, 25), self.column(name, 75)]
        )


def measure(trainer: Trainer, score: Score, curve: list[Point]) -> Point:
    """The point that follows `curve`."""
    episodes, paid, *_ = curve[-1] if curve else (0, 0)
    reward = (trainer.total_reward - paid) / max(1, trainer.episodes - episodes)
    figures = (
        trainer.epsilon,
        score.value,
        score.believed,
        score.q_error,
        score.death_rate,
        score.wrong_states,
    )
    return Point(trainer.episodes, trainer.total_reward, reward, *(nan if x is None else x for x in figures))


def checkpoints(trainer: Trainer, count: int) -> list[int]:
    """When to measure. Default training gains most early on, so its checkpoints thin out as it goes."""
    goal = trainer.goal
    if trainer.settings.textbook or goal == 0:
        marks = np.linspace(0, goal, count + 1)[1:]
    else:
        marks = np.geomspace(min(max(10, trainer.least_stride), goal), goal, count)
    return sorted({round(mark) for mark in marks.tolist()})

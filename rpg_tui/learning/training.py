"""One way to drive either kind of trainer."""

from collections.abc import Callable

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.rules import Rules
from rpg_tui.learning.batched import BatchedTrainer
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.textbook import TextbookTrainer

Trainer = BatchedTrainer | TextbookTrainer
Progress = Callable[[int, int], None]  # told how much is done, and out of how much


def new_trainer(rules: Rules, settings: Settings) -> Trainer:
    return (TextbookTrainer if settings.textbook else BatchedTrainer)(graph_of(rules), settings)


def goal_of(trainer: Trainer) -> int:
    """The episodes to run in all: those asked for, or what suits the game."""
    return trainer.planned if trainer.settings.episodes is None else trainer.settings.episodes


def train(rules: Rules, settings: Settings, progress: Progress | None = None) -> Agent:
    trainer = new_trainer(rules, settings)
    goal = goal_of(trainer)
    while trainer.episodes < goal:
        trainer.run(min(trainer.stride, goal - trainer.episodes))
        if progress:
            progress(trainer.episodes, goal)
    return trainer.snapshot()

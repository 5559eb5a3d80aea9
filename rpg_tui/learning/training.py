"""From settings to a trained agent."""

from collections.abc import Callable

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.rules import Rules
from rpg_tui.learning.backward_methods import BackwardMonteCarlo, BackwardQLearning
from rpg_tui.learning.from_start import FromStartTrainer
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.textbook import TextbookTrainer
from rpg_tui.learning.trainer import Trainer

Progress = Callable[[int, int], None]  # told how much is done, and out of how much


def new_trainer(rules: Rules, settings: Settings) -> Trainer:
    graph = graph_of(rules)
    if settings.textbook:
        return TextbookTrainer(graph, settings)
    if settings.from_start:
        return FromStartTrainer(graph, settings)
    return {"q": BackwardQLearning, "mc": BackwardMonteCarlo}[str(settings.method)](graph, settings)


def train(rules: Rules, settings: Settings, progress: Progress | None = None) -> Agent:
    trainer = new_trainer(rules, settings)
    while trainer.episodes < trainer.goal:
        trainer.run(min(trainer.stride, trainer.goal - trainer.episodes))
        if progress:
            progress(trainer.episodes, trainer.goal)
    return trainer.snapshot()

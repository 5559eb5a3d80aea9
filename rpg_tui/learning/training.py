"""From settings to a trained agent."""

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.learning.backward import BackwardMonteCarlo, BackwardQLearning
from rpg_tui.learning.from_start import FromStartTrainer
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.textbook import TextbookTrainer
from rpg_tui.learning.trainer import Progress as Progress
from rpg_tui.learning.trainer import Trainer


def new_trainer(rules: Rules, settings: Settings) -> Trainer:
    graph = graph_of(rules)
    if settings.textbook:
        return TextbookTrainer(graph, settings)
    if settings.from_start:
        return FromStartTrainer(graph, settings)
    if settings.method == "mc":
        return BackwardMonteCarlo(graph, settings)
    return BackwardQLearning(graph, settings)


def train(
    rules: Rules = CLASSIC, settings: Settings | None = None, progress: Progress | None = None
) -> Agent:
    """Learns an agent from sampled play. Without settings: default training with Q-learning."""
    settings = settings or Settings()
    if not isinstance(rules, Rules) or not isinstance(settings, Settings):
        raise InputError("train takes Rules and Settings, as in train(Rules(), Settings(method=MyLearner)).")
    if settings.method == "net":
        raise InputError("A network is not trained for one game. Call train_network().")
    trainer = new_trainer(rules, settings)
    trainer.run(trainer.goal, progress)
    return trainer.snapshot()

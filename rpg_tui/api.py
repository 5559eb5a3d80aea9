"""The Python API: rules, solve, train, evaluate, load and save."""

from dataclasses import replace
from pathlib import Path

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game.disk import replacing
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Action, Rules, State
from rpg_tui.game.rules_file import read_rules
from rpg_tui.learning import training
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.training import Progress, new_trainer
from rpg_tui.storage import catalog
from rpg_tui.storage.agent_file import write_agent

__all__ = [
    "CLASSIC",
    "Action",
    "Agent",
    "InputError",
    "Rules",
    "Score",
    "Settings",
    "State",
    "evaluate",
    "load",
    "new_trainer",
    "read_rules",
    "save",
    "solve",
    "train",
]


def train(
    rules: Rules = CLASSIC, settings: Settings | None = None, progress: Progress | None = None
) -> Agent:
    """Learns an agent from sampled play. Without settings: default training with Q-learning."""
    return training.train(rules, settings or Settings(), progress)


def evaluate(agent: Agent) -> Score:
    """The agent's exact score."""
    return Score(agent)


def load(name: str | Path, rules: Rules | None = None, progress: Progress | None = None) -> Agent:
    """`q`, `mc`, `textbook`, `exact`, `random` or a file. Learners are trained here if none is bundled."""
    if isinstance(name, Path) or name not in catalog.NAMES:
        return catalog.agent_in_file(Path(name), rules)
    rules = rules or CLASSIC
    if catalog.needs_training(name, rules):
        return replace(train(rules, catalog.LEARNED[name], progress), name=name)
    return catalog.ready_agent(name, rules)


def save(agent: Agent, path: str | Path) -> None:
    """Writes an agent file, or a dense array if the name ends in .npy, or CSV if it ends in .csv."""
    with replacing(path) as file:
        catalog.writer_for(path, write_agent)(agent, file)

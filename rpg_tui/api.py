"""The Python API: rules and roads, solve, train, evaluate, load and save."""

from pathlib import Path

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.road_picker import road
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game.errors import InputError, whole_number
from rpg_tui.game.roads import road_range
from rpg_tui.game.rules import CLASSIC, Action, Rules, State
from rpg_tui.game.rules_file import read_rules
from rpg_tui.learning import network
from rpg_tui.learning.learner import Learner
from rpg_tui.learning.network import Network
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.training import Progress, new_trainer, train
from rpg_tui.storage.catalog import agent_from, save

__all__ = [
    "CLASSIC",
    "Action",
    "Agent",
    "InputError",
    "Learner",
    "Network",
    "Rules",
    "Score",
    "Settings",
    "State",
    "agent_from",
    "evaluate",
    "load",
    "new_trainer",
    "read_rules",
    "road",
    "save",
    "solve",
    "train",
    "train_network",
]


def train_network(
    roads: str | None = None,
    episodes: int = network.EPISODES,
    seed: int = 0,
    progress: Progress | None = None,
) -> Network:
    """Learns a network on a range of roads, such as "1..100". By default, as the bundled one was learned."""
    episodes = whole_number("episodes", episodes, 0)
    seed = whole_number("seed", seed, 0, 2**64)
    chosen = None if roads is None else [road(name) for name in road_range(str(roads))]
    return network.train(chosen, episodes, seed, progress)


def evaluate(agent: object, rules: Rules | None = None, epsilon: float = 0.0) -> Score:
    """The exact score of anything that `agent_from` takes. With `epsilon`, of its ε-greedy play."""
    return Score(agent_from(agent, rules), epsilon)


def load(name: str | Path, rules: Rules | None = None, progress: Progress | None = None) -> Agent:
    """An agent by its name or file. Learners are trained here if none is bundled."""
    return agent_from(name, rules, progress)

"""What every kind of training offers."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import NamedTuple

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph
from rpg_tui.game.rules import Action, State
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.simulator import Result


class Update(NamedTuple):
    """One value moved towards a target, as it really happened."""

    state: State
    action: Action
    old: float
    target: float
    alpha: float
    new: float
    table: str = ""  # named if the learner has several
    result: Result | None = None  # of the move, if the learner played it in this episode
    next_values: tuple[float, ...] = ()  # of the state that it led to, at the time


class Trainer(ABC):
    """It can be stopped and resumed, and gives the same table for the same calls."""

    formula = idea = ""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self.graph = graph
        self.settings = settings
        self.episodes = 0
        self.total_reward = 0.0

    @property
    def goal(self) -> int:
        """The episodes to run in all: those asked for, or what suits the game."""
        return self.planned if self.settings.episodes is None else self.settings.episodes

    @property
    def epsilon(self) -> float | None:
        """None if it explores by other means than random moves."""
        return None

    @property
    @abstractmethod
    def planned(self) -> int: ...

    @property
    @abstractmethod
    def stride(self) -> int:
        """How many episodes it best runs at a time."""

    @property
    def least_stride(self) -> int:
        """The fewest episodes that can move the values of round 1."""
        return 1

    @abstractmethod
    def run(self, episodes: int) -> None: ...

    @abstractmethod
    def one_episode(self) -> list[Update]:
        """Runs one episode and tells what it changed."""

    @abstractmethod
    def snapshot(self) -> Agent: ...

    def _agent(self, name: str, q: Floats, visits: Ints) -> Agent:
        method = self.settings.method
        named = method.__name__ if isinstance(method, type) else method
        return Agent(
            name, self.graph, q, visits, replace(self.settings, method=named, episodes=self.episodes)
        )

"""What every kind of training offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph
from rpg_tui.game.errors import whole_number
from rpg_tui.learning.batches import BatchSimulator, RunningMeans
from rpg_tui.learning.catalog import method_title
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.simulator import Simulator

Progress = Callable[[int, int], None]  # told how much is done, and out of how much


class Trainer(ABC):
    """It can be stopped and resumed, and gives the same table for the same calls."""

    game: Simulator | BatchSimulator
    least_stride = 1  # the fewest episodes that can move the values of round 1

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self.graph = graph
        self.settings = settings
        self.name = method_title(settings.method)
        self.episodes = 0
        self.steps = 0  # moves played

    @property
    def goal(self) -> int:
        """The episodes to run in all: those asked for, or what suits the game."""
        return self.planned if self.settings.episodes is None else self.settings.episodes

    @property
    def total_reward(self) -> float:
        return self.game.total_reward

    @property
    def epsilon(self) -> float | None:
        """None if it explores by other means than random moves."""
        return None

    def run(self, episodes: int, progress: Progress | None = None) -> None:
        end = self.episodes + whole_number("episodes", episodes, 0)
        while self.episodes < end:
            self._run(min(self.stride, end - self.episodes))
            if progress:
                progress(self.episodes, end)

    @property
    @abstractmethod
    def planned(self) -> int: ...

    @property
    @abstractmethod
    def stride(self) -> int:
        """How many episodes it best runs at a time."""

    @abstractmethod
    def _run(self, episodes: int) -> None:
        """At most one stride."""

    @abstractmethod
    def snapshot(self) -> Agent: ...

    def _agent(self, q: Floats, visits: Ints) -> Agent:
        settings = replace(self.settings, episodes=self.episodes)
        if isinstance(settings.method, type):  # an agent file can hold only its name
            settings = replace(settings, method=settings.method.__name__)
        return Agent(self.name, self.graph, q, visits, settings)


class BatchTrainer(Trainer):
    """It plays thousands of moves at a time."""

    game: BatchSimulator
    table_count = 1  # the first chooses the moves, and the last is the agent's

    def __init__(self, graph: Graph, settings: Settings) -> None:
        super().__init__(graph, settings)
        self.game = BatchSimulator(graph, settings.seed)
        self._tables = [RunningMeans(self.game.width) for _ in range(self.table_count)]
        self._visits = np.zeros(self._tables[0].q.shape, dtype=np.int64)

    def snapshot(self) -> Agent:
        """Without the spare state of the dead."""
        return self._agent(self._tables[-1].q[:, :-1].copy().T, self._visits[:, :-1].copy().T)

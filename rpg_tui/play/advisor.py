"""The agent that advises: one of several, each ready or still learning in the background."""

from dataclasses import replace

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.scoring import Score
from rpg_tui.game.rules import Rules
from rpg_tui.lab.run import Run
from rpg_tui.lab.worker import Worker
from rpg_tui.learning.settings import METHODS, Settings
from rpg_tui.storage import catalog

LEARNING_POINTS = 200
SECONDS_PER_POINT = 0.25
TITLES = {**METHODS, "exact": "exact solver", "random": "random play"}


class Advisor:
    score: Score  # of the agent in use; a learning agent is taken up only in `poll`, so it acts as shown

    def __init__(self, rules: Rules, first: str | Agent = "q") -> None:
        self.rules = rules
        self.name = ""
        self._sources: dict[str, Score | Worker | None] = dict.fromkeys(catalog.NAMES)
        if isinstance(first, Agent):
            self.adopt(first)
        else:
            self.select(first)

    @property
    def agent(self) -> Agent:
        return self.score.agent

    @property
    def title(self) -> str:
        return TITLES.get(self.name, self.name)

    @property
    def honest_name(self) -> str:
        """A win over an agent that is still in training must not pass for a win over the finished one."""
        finished = self.worker is None or (self.score is self.worker.runs[0].score and self.worker.is_done)
        return self.name if finished else f"{self.name} in training"

    @property
    def worker(self) -> Worker | None:
        source = self._sources.get(self.name)
        return source if isinstance(source, Worker) else None

    @property
    def is_preparing(self) -> bool:
        """A named agent is still being trained for these rules."""
        return self.name in catalog.NAMES and self.worker is not None and self.worker.is_running

    def select(self, name: str) -> None:
        self.pause()
        source = self._sources[name] or self._open(name)
        self.name, self._sources[name] = name, source
        if isinstance(source, Worker):
            source.resume()
            self.poll()
        else:
            self.score = source

    def select_next(self) -> None:
        names = list(self._sources)
        self.select(names[(names.index(self.name) + 1) % len(names)])

    def adopt(self, agent: Agent) -> None:
        """Adds an agent from a file or the lab."""
        self._add(agent.name, Score(agent))

    def learn(self, method: str, seed: int) -> None:
        """Adds a blank agent that learns at a pace that can be followed."""
        run = Run(self.rules, replace(Settings(method), seed=seed % 2**64), LEARNING_POINTS)
        self._add(f"new {METHODS[method]}", Worker([run], SECONDS_PER_POINT))

    def poll(self) -> None:
        if self.worker:
            self.score = self.worker.runs[0].score

    def pause(self) -> None:
        if self.worker:
            self.worker.pause()

    def _add(self, name: str, source: Score | Worker) -> None:
        """Under a name of its own, so that it never inherits another agent's place or tally."""
        unique, number = name, 1
        while unique in self._sources:
            number += 1
            unique = f"{name} {number}"
        self._sources[unique] = source
        self.select(unique)

    def _open(self, name: str) -> Score | Worker:
        if catalog.needs_training(name, self.rules):
            return Worker([Run(self.rules, catalog.LEARNED[name], points=None)], seconds_per_point=0)
        return Score(catalog.ready_agent(name, self.rules))

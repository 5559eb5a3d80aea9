"""The agent that advises: one of several, each ready or still learning in the background."""

import time
from pathlib import Path

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.scoring import Score
from rpg_tui.game.rules import Action, Rules, State
from rpg_tui.lab.run import Run
from rpg_tui.lab.worker import Worker
from rpg_tui.learning.catalog import METHODS, method_title
from rpg_tui.learning.settings import Settings
from rpg_tui.storage import catalog
from rpg_tui.storage.agent_names import LEARNED, TITLES
from rpg_tui.storage.record import IN_TRAINING

LEARNING_POINTS = 60
SECONDS_PER_POINT = 0.5


class Advisor:
    """An agent that must be trained for these rules starts at the first `poll`."""

    score: Score  # of the agent in use; a learning agent is taken up only in `poll`, so it acts as shown

    def __init__(self, rules: Rules, first: str | Agent = "q") -> None:
        self.rules = rules
        self.name = ""
        self._sources: dict[str, Score | Worker | None] = dict.fromkeys(TITLES)
        self._is_waking = False
        if isinstance(first, Agent):
            self.adopt(first)
        else:
            self.select(first)

    @property
    def agent(self) -> Agent:
        return self.score.agent

    @property
    def names(self) -> list[str]:
        return list(self._sources)

    @property
    def title(self) -> str:
        return agent_title(self.name)

    @property
    def honest_name(self) -> str:
        """A win over an agent that is still in training must not pass for a win over the finished one."""
        return self.name + IN_TRAINING * self.is_unfinished

    @property
    def worker(self) -> Worker | None:
        source = self._sources.get(self.name)
        return source if isinstance(source, Worker) else None

    @property
    def is_unfinished(self) -> bool:
        return self.worker is not None and not (
            self.worker.is_done and self.score is self.worker.runs[0].score
        )

    @property
    def is_learning(self) -> bool:
        """Whether a later `poll` may bring a better agent."""
        worker = self.worker
        return (
            worker is not None
            and self.is_unfinished
            and (self._is_waking or worker.is_running or worker.is_done)
        )

    @property
    def is_preparing(self) -> bool:
        """A named agent is still being trained for these rules."""
        return self.name in TITLES and self.is_learning

    def suggestion(self, state: State) -> tuple[Action, ...]:
        """Empty where the agent knows nothing: a guess is no suggestion."""
        return self.agent.best(state) if self.agent.tried(self.agent.graph.node(state)).any() else ()

    def select(self, name: str) -> None:
        self.pause()
        source = self._sources[name] or self._open(name)
        self.name = name
        self._sources[name] = source
        self.score = source.runs[0].score if isinstance(source, Worker) else source
        self._is_waking = True

    def select_next(self) -> None:
        self.select(self.names[(self.names.index(self.name) + 1) % len(self.names)])

    def adopt(self, agent: Agent) -> None:
        """Adds an agent from a file, the lab or a quest."""
        known = [
            name for name, each in self._sources.items() if isinstance(each, Score) and each.agent is agent
        ]
        self.select(known[0]) if known else self._add(agent.name, Score(agent))

    def learn(self, method: str | Path | type, seed: int) -> None:
        """Adds a blank agent that learns at a pace that can be followed."""
        run = Run(self.rules, Settings(method, seed=seed % 2**64), LEARNING_POINTS)
        self._add(f"new {method_title(method)}", Worker([run], SECONDS_PER_POINT))

    def learn_or_pause(self, seed: int) -> None:
        """Pauses or resumes the training or, if there is none, brings in a blank agent of the same method."""
        worker = self.worker
        settings = self.agent.settings
        if worker and worker.has_work:
            self.poll()
            worker.toggle()
        elif worker:
            self.learn(worker.runs[0].settings.method, seed)
        else:  # an agent file may name any Python file, which must never be run
            self.learn(str(settings.method) if settings and settings.method in METHODS else "q", seed)

    def poll(self) -> None:
        if worker := self.worker:
            if self._is_waking:
                worker.resume()
            self.score = worker.runs[0].score
        self._is_waking = False

    def wait(self) -> None:
        """Until a named agent is trained."""
        while self.is_preparing:
            time.sleep(0.01)
            self.poll()

    def pause(self) -> None:
        """Until the agent is selected again."""
        self._is_waking = False
        if self.worker:
            self.worker.pause()

    def _add(self, name: str, source: Score | Worker) -> None:
        """Under a name of its own, so that it never inherits another agent's place or tally."""
        unique = name
        number = 1
        while unique in self._sources:
            number += 1
            unique = f"{name} {number}"
        self._sources[unique] = source
        self.select(unique)

    def _open(self, name: str) -> Score | Worker:
        if catalog.needs_training(name, self.rules):
            return Worker([Run(self.rules, LEARNED[name], points=None)], seconds_per_point=0)
        return Score(catalog.named_agent(name, self.rules))


def agent_title(name: str) -> str:
    plain = name.removesuffix(IN_TRAINING)
    return TITLES.get(plain, plain) + name[len(plain) :]

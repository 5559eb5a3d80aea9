"""The AI of a game: one of several, each ready or still learning in the background."""

import time

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.scoring import Score
from rpg_tui.game.rules import Action, Rules, State
from rpg_tui.lab.run import Run
from rpg_tui.lab.watching import background_learner
from rpg_tui.lab.worker import Worker
from rpg_tui.learning import network
from rpg_tui.learning.catalog import METHODS, method_title
from rpg_tui.storage import catalog
from rpg_tui.storage.agent_names import LEARNED, TITLES


class Advisor:
    """An AI that must be trained for these rules starts at the first `poll`."""

    name: str
    score: Score  # of the AI in use. One that learns is taken up only in `poll`, so that it acts as shown.
    worker: Worker | None = None  # if it learns

    def __init__(self, rules: Rules, first: str | Agent = "q") -> None:
        self.rules = rules
        self.names = [name for name in TITLES if name != "net" or network.takes(rules)]
        self._opened: dict[str, Score | Worker] = {}
        self._is_waking = False
        if isinstance(first, Agent):
            self.adopt(first)
        else:
            self.select(first)

    @property
    def agent(self) -> Agent:
        return self.score.agent

    @property
    def title(self) -> str:
        return agent_title(self.name)

    @property
    def is_learning(self) -> bool:
        """Whether a later `poll` may bring a better AI."""
        if self.worker is None:
            return False
        if self.worker.is_done:
            return self.score is not self.worker.runs[0].score
        return self._is_waking or self.worker.is_running

    @property
    def is_preparing(self) -> bool:
        """A named AI is still being trained for these rules."""
        return self.name in TITLES and self.is_learning

    def suggestion(self, state: State) -> tuple[Action, ...]:
        """Empty where the AI knows nothing: a guess is no suggestion."""
        return self.agent.best(state) if self.agent.tried(self.agent.graph.node(state)).any() else ()

    def select(self, name: str) -> None:
        self.pause()
        source = self._opened[name] = self._opened.get(name) or self._open(name)
        self.name = name
        self.worker = source if isinstance(source, Worker) else None
        self.score = source.runs[0].score if isinstance(source, Worker) else source
        self._is_waking = True

    def select_next(self) -> None:
        self.select(following(self.names, self.name))

    def adopt(self, agent: Agent) -> None:
        """Adds an AI from a file or the lab."""
        self._add(agent.name, Score(agent))

    def learn(self, method: str, seed: int) -> None:
        """Adds a blank AI that learns from the method's own file, at a pace that can be followed."""
        self._add(f"new {method_title(method)}", background_learner(self.rules, method, seed))

    def learn_or_pause(self, seed: int) -> None:
        """Pauses or resumes the training or, if there is none, brings in a blank AI of the same method."""
        settings = self.agent.settings
        if self.worker and self.worker.has_work:
            self.poll()
            self.worker.toggle()
        elif self.worker:
            self.learn(str(self.worker.runs[0].settings.method), seed)
        else:  # an agent file may name any Python file, which must never be run
            self.learn(str(settings.method) if settings and settings.method in METHODS else "q", seed)

    def poll(self) -> None:
        if self.worker:
            if self._is_waking:
                self.worker.resume()
            self.score = self.worker.runs[0].score
        self._is_waking = False

    def wait(self) -> None:
        """Until a named AI is trained."""
        while self.is_preparing:
            self.poll()
            time.sleep(0.01)

    def pause(self) -> None:
        """Until the AI is selected again."""
        self._is_waking = False
        if self.worker:
            self.worker.pause()

    def _add(self, name: str, source: Score | Worker) -> None:
        """Under a name of its own, so that it never passes for another AI in a tally or the record."""
        unique = name
        number = 1
        while unique in TITLES or unique in self._opened:
            number += 1
            unique = f"{name} {number}"
        self.names.append(unique)
        self._opened[unique] = source
        self.select(unique)

    def _open(self, name: str) -> Score | Worker:
        if catalog.needs_training(name, self.rules):
            return Worker([Run(self.rules, LEARNED[name], points=None)], seconds_per_point=0)
        return Score(catalog.named_agent(name, self.rules))


def following(names: list[str], name: str) -> str:
    """After the last comes the first."""
    return names[(names.index(name) + 1) % len(names)]


def agent_title(name: str) -> str:
    return TITLES.get(name, name)

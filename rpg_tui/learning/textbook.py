"""Textbook training: runs a Learner one episode at a time, and turns its values into an agent."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from types import FrameType

import numpy as np

from rpg_tui.exact.agent import Agent, blank_table
from rpg_tui.exact.graph import Graph
from rpg_tui.game.errors import InputError, whole_number
from rpg_tui.game.rules import ACTIONS, Action, State
from rpg_tui.learning.catalog import learner_class, method_title, naming_the_line
from rpg_tui.learning.learner import Learner, Table, formula_and_idea, title_of
from rpg_tui.learning.settings import HAS_DEFAULT_TRAINING, TEXTBOOK_EPISODES, Settings
from rpg_tui.learning.simulator import MAX_STEPS, Result
from rpg_tui.learning.trainer import Trainer, Update


class TextbookTrainer(Trainer):
    planned = TEXTBOOK_EPISODES
    stride = 1_000

    def __init__(self, graph: Graph, settings: Settings) -> None:
        super().__init__(graph, settings)
        method = learner_class(settings.method)
        self._name = "textbook " * (settings.method in HAS_DEFAULT_TRAINING) + title_of(method)
        self.formula, self.idea = formula_and_idea(method)
        with naming_the_line(settings.method):
            self.learner = method(graph.rules, settings)
        if not hasattr(self.learner, "game"):
            raise InputError(f"{method_title(settings.method)}: put what __init__ does in setup(self).")

    @property
    def epsilon(self) -> float:
        return self.learner.epsilon

    def run(self, episodes: int) -> None:
        learner = self.learner
        decay = self.settings.decay
        with naming_the_line(self.settings.method):
            for _ in range(whole_number("episodes", episodes, 0)):
                learner.game.steps_left = MAX_STEPS
                learner.episode()
                learner.epsilon *= decay
                self.episodes += 1
        self.total_reward = learner.game.total_reward

    def one_episode(self) -> list[Update]:
        """Listens in on the learner's own calls, so a wrong rule shows its wrong targets."""
        learner = self.learner
        step = self.learner.game.step
        update = self.learner.update
        results: dict[tuple[State, Action], Result] = {}
        updates: list[Update] = []

        def watched_step(state: State, action: Action) -> Result:
            results[state, action] = step(state, action)
            return results[state, action]

        def watched_update(state: State, action: Action, target: float, table: Table | None = None) -> None:
            values = (learner.q if table is None else table)[state]
            before = list(values)
            result = results.get((state, action))
            ahead = tuple(map(float, learner.values(result[0]))) if result and result[0] else ()
            update(state, action, target, **({} if table is None else {"table": table}))
            name = next((name for name, each in vars(learner).items() if each is table is not None), "")
            change = (before[action], float(target), learner.alpha, values[action])
            updates.append(Update(State(*state), Action(action), *change, name, result, ahead))

        vars(learner)["update"] = watched_update
        vars(learner.game)["step"] = watched_step
        try:
            self.run(1)
        finally:
            del vars(learner)["update"], vars(learner.game)["step"]
        return updates

    def values_of(self, states: Iterable[State]) -> list[list[float]]:
        """What the learner makes of some states. A KeyError means that it has not tried one."""
        rows = []
        with naming_the_line(self.settings.method), unnoticed(self.learner):
            for state in states:
                try:
                    row = self.learner.values(state)
                except KeyError:
                    row = [self.settings.initial_q] * len(ACTIONS)
                if len(row) != len(ACTIONS):
                    raise ValueError("values(state) must give three numbers")
                rows.append([float(row[action]) for action in ACTIONS])
        return rows

    def line_in(self, frames: Iterable[tuple[FrameType, int]]) -> int | None:
        """The first line that is in the user's file."""
        return next(
            (line for frame, line in frames if frame.f_code.co_filename == self.settings.method), None
        )

    def snapshot(self) -> Agent:
        learner = self.learner
        name = method_title(self.settings.method)
        if not isinstance(learner.q, dict) or not isinstance(learner.visits, defaultdict):
            raise InputError(
                f"{name}: self.q and self.visits must stay tables by state; see self.new_table()."
            )
        q = blank_table(self.graph, self.settings.initial_q)
        visits = np.zeros(q.shape, dtype=np.int64, order="F")
        if states := [state for state in learner.visits | learner.q if state is not None]:
            with naming_the_line(self.settings.method):
                values = np.array([learner.values(state) for state in states], dtype=np.float64)
                rows = np.fromiter(chain.from_iterable(states), np.int64).reshape(len(states), 3)
            if values.shape[1:] != (len(ACTIONS),):
                raise InputError(f"{name}: values(state) must give three numbers.")
            if not np.isfinite(values).all():
                first = states[int(np.isfinite(values).all(axis=1).argmin())]
                raise InputError(f"{name}: a value in {first} is NaN or infinity.")
            nodes = self.graph.nodes(rows)
            can_occur = nodes >= 0  # a learner may look up others, which have no place in an agent
            q[nodes[can_occur]] = values[can_occur]
            visits[nodes[can_occur]] = np.array([learner.visits.get(s, (0, 0, 0)) for s in states])[can_occur]
        return self._agent(self._name, q, visits)


@contextmanager
def unnoticed(learner: Learner) -> Iterator[None]:
    """Looking a state up can add a row to a table or draw a random number. This takes both back."""
    tables = [(table, len(table)) for table in vars(learner).values() if isinstance(table, dict)]
    draws = learner.rng.getstate()
    yield
    learner.rng.setstate(draws)
    for table, size in tables:
        while len(table) > size:
            table.popitem()

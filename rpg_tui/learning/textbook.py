"""Textbook training: runs a Learner one episode at a time, and turns its values into an agent."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from rpg_tui.exact.agent import Agent, best_of, blank_table
from rpg_tui.exact.arrays import Floats
from rpg_tui.exact.graph import Graph
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, State
from rpg_tui.learning.catalog import METHODS, learner_class, naming_the_line, require_parameters
from rpg_tui.learning.learner import Learner, formula_and_idea, title_of
from rpg_tui.learning.settings import HAS_DEFAULT_TRAINING, TEXTBOOK_EPISODES, Settings
from rpg_tui.learning.simulator import Simulator
from rpg_tui.learning.trainer import Trainer

MAX_VALUE = 1e100  # far past any reward, yet safe to add, square and draw


class TextbookTrainer(Trainer):
    game: Simulator
    planned = TEXTBOOK_EPISODES
    stride = 1_000

    def __init__(self, graph: Graph, settings: Settings) -> None:
        super().__init__(graph, settings)
        method = learner_class(settings.method)
        require_parameters(method, settings)
        self.name = title_of(method)
        if settings.method in HAS_DEFAULT_TRAINING:
            self.name = f"textbook {self.name}"
        self.formula, self.idea = formula_and_idea(method)
        with naming_the_line(settings.method):
            self.learner = method(graph.rules, settings)
            if not hasattr(self.learner, "game"):
                raise InputError("put what __init__ does in setup(self).")
        self.game = self.learner.game

    @property
    def epsilon(self) -> float:
        return self.learner.epsilon

    def _run(self, episodes: int) -> None:
        learner = self.learner
        game = self.game
        with naming_the_line(self.settings.method):
            for _ in range(episodes):
                game.steps = 0
                learner.episode()
                learner.epsilon *= self.settings.decay
                self.steps += game.steps
                self.episodes += 1

    def values_of(self, states: Collection[State]) -> Floats:
        """[state, action], as the learner has them now. A KeyError means that it has not tried a state."""
        rows = []
        with naming_the_line(self.settings.method), _unnoticed(self.learner):
            for state in states:
                try:
                    row = self.learner.values(state)
                except KeyError:
                    row = [self.settings.initial_q] * len(ACTIONS)
                rows.append(_by_action(row))
            values = np.array(rows, dtype=np.float64).reshape(len(rows), len(ACTIONS))
            is_sound = (abs(values) < MAX_VALUE).all(axis=1)
            if not is_sound.all():
                state = list(states)[is_sound.argmin()]
                raise InputError(f"a value in {state} is NaN or infinity, or past {MAX_VALUE:g}.")
        return values

    def snapshot(self) -> Agent:
        learner = self.learner
        with naming_the_line(self.settings.method):
            if not isinstance(learner.q, dict | np.ndarray):
                raise InputError("self.q must stay a table by state; see self.new_table().")
            is_tabular = type(learner).values is Learner.values or self.settings.method in METHODS
            if is_tabular and isinstance(learner.q, dict):
                states = [state for state in self.game.visits | learner.q if state is not None]
            else:  # it may have an opinion of states that it never met
                states = [State(*row) for row in self.graph.all_states().tolist()]
            rows = np.fromiter(chain.from_iterable(states), np.int64).reshape(len(states), 3)
        nodes = self.graph.nodes(rows)
        can_occur = nodes >= 0  # a learner may look up others, which an agent has no row for
        q = blank_table(self.graph, self.settings.initial_q)
        q[nodes[can_occur]] = self.values_of(states)[can_occur]
        tries = [self.game.visits.get(state, (0, 0, 0)) for state in states]
        visits = np.zeros_like(q, dtype=np.int64)
        visits[nodes[can_occur]] = np.reshape(tries, rows.shape)[can_occur]
        if learner.has_values:
            return self._agent(q, visits)
        return replace(self._agent(best_of(q).astype(np.float64), visits), has_values=False)


def _by_action(row: Any) -> tuple[float, ...]:
    """A row may be a list, an array or a dict by action."""
    if isinstance(row, dict):
        row = row.copy()  # looking into a defaultdict would add to it
        with suppress(KeyError):
            return tuple(row[action] for action in ACTIONS)
    elif len(row) == len(ACTIONS):
        return tuple(row)
    raise InputError("values(state) must give three numbers, for the actions 0, 1 and 2.")


@contextmanager
def _unnoticed(learner: Learner) -> Iterator[None]:
    """Looking a state up can add a row to a defaultdict or draw a random number. This takes both back.

    A row that the learner's own code put in a plain dict stays, since it may have kept a note of that.
    """
    tables = [(table, len(table)) for table in vars(learner).values() if isinstance(table, defaultdict)]
    draws = learner.game.rng.getstate()
    yield
    learner.game.rng.setstate(draws)
    for table, size in tables:
        while len(table) > size:
            table.popitem()

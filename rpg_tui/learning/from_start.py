"""Default training with every episode from round 1: ε-greedy games, thousands to a numpy call."""

import numpy as np

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.arrays import Ints
from rpg_tui.exact.graph import Graph
from rpg_tui.game.errors import whole_number
from rpg_tui.game.rules import ACTIONS
from rpg_tui.learning.batch_simulator import BatchSimulator
from rpg_tui.learning.catalog import METHODS, method_title
from rpg_tui.learning.learner import formula_and_idea
from rpg_tui.learning.running_means import RunningMeans
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.trainer import Trainer, Update
from rpg_tui.learning.tries import CACHE_SIZED

MOVES_PER_BATCH = 20_000_000  # bounds the memory that one batch takes


class FromStartTrainer(Trainer):
    def __init__(self, graph: Graph, settings: Settings) -> None:
        super().__init__(graph, settings)
        self.formula, _ = formula_and_idea(METHODS[str(settings.method)])
        self.idea = "The moves of a game are learned from the last to the first, with α one over their tries."
        self._rng = np.random.default_rng(settings.seed)
        self._game = BatchSimulator(graph, self._rng)
        self._table = RunningMeans(self._game.width)
        self._visits = np.zeros(self._table.q.shape)

    @property
    def epsilon(self) -> float:
        return min(1.0, float((4 * self.graph.states / (self.episodes + 1)) ** (1 / 3)))

    @property
    def planned(self) -> int:
        rounds = self._game.last_round
        return max(min(2_000_000 * rounds, 200_000_000 // rounds), 100 * self.graph.states)

    @property
    def stride(self) -> int:
        """Few episodes to a batch while the policy still changes fast."""
        wanted = max(self.graph.states, min(self.episodes // 4, CACHE_SIZED))
        return min(wanted, MOVES_PER_BATCH // self._game.last_round)

    def run(self, episodes: int) -> None:
        goal = self.episodes + whole_number("episodes", episodes, 0)
        while self.episodes < goal:
            self._batch(min(self.stride, goal - self.episodes))

    def one_episode(self) -> list[Update]:
        updates: list[Update] = []
        self._batch(1, updates)
        return updates

    def snapshot(self) -> Agent:
        q = self._table.q[:, :-1].copy()
        visits = self._visits[:, :-1].astype(np.int64)
        return self._agent(method_title(self.settings.method), q.T, visits.T)

    def _batch(self, games: int, updates: list[Update] | None = None) -> None:
        game = self._game
        table = self._table
        states = np.zeros(games, dtype=np.int32)
        rounds = []
        for round_, rows in enumerate(self.graph.lived_rounds, start=1):
            moves = self._choose(states)
            states = game.step(round_, moves) if round_ < game.last_round else states
            rounds.append((rows, moves, states))
        rewards = game.finish(moves)

        table.weight *= self.episodes / (self.episodes + games)  # earlier targets came from a worse table
        tries, totals = np.zeros((2, *table.q.shape))
        for rows, moves, next_states in reversed(rounds):
            uses_reward = self.settings.method == "mc" or rows is rounds[-1][0]
            targets = rewards if uses_reward else table.value.take(next_states)  # G or r; or max Q(s′,·)
            np.add.at(tries.ravel(), moves, 1.0)
            np.add.at(totals.ravel(), moves, targets)
            old = float(table.q.flat[moves[0]])
            table.learn(rows, tries[:, rows], totals[:, rows])
            table.choose(rows, chooser=table)
            if updates is not None and moves[0] % game.width != game.dead:
                updates.append(table.last_update(self.graph, moves[0], old, targets[0]))
        self._visits += tries
        self.episodes += games
        self.total_reward += float(rewards.sum())

    def _choose(self, states: np.ndarray) -> Ints:
        """ε-greedy."""
        moves = self._table.best_move.take(states)
        explorers = self._rng.integers(len(states), size=self._rng.binomial(len(states), self.epsilon))
        moves[explorers] = (
            self._rng.integers(len(ACTIONS), size=len(explorers)) * self._game.width + states[explorers]
        )
        return moves

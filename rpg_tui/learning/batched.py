"""Default training: the textbook's two targets, for thousands of episodes per numpy call.

Tables here are [action, state], so that a move, action × width + state, indexes them flat.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph
from rpg_tui.game.rules import ACTIONS, whole_number
from rpg_tui.learning.settings import METHODS, Settings
from rpg_tui.learning.simulator import BatchSimulator
from rpg_tui.learning.starts import importance, opening, share_out, worth_of_a_try

CACHE_SIZED_BATCH = 32_768
MOVES_PER_BATCH = 100_000_000  # bounds the memory that one batch takes


class Round(NamedTuple):
    """One round of a batch. Episode i is at place i in every round from its first."""

    rows: slice
    moves: Ints
    next_states: Ints | None  # None in the last round


def planned_episodes(graph: Graph) -> int:
    """More for more states and a larger die. A small game gets as many as fit in about half a second."""
    rounds = len(graph.lived_rounds)
    return max(
        min(2_000_000 * rounds, 200_000_000 // rounds), 100 * min(max(graph.faces, 5), 20) * graph.states
    )


class BatchedTrainer:
    def __init__(self, graph: Graph, settings: Settings) -> None:
        self.graph, self.settings = graph, settings
        self.episodes = 0
        self.total_reward = 0.0
        self.planned = planned_episodes(graph)
        self._rng = np.random.default_rng(settings.seed)
        self._game = BatchSimulator(graph, self._rng)
        shape = (len(ACTIONS), self._game.width)
        self._move_numbers = np.arange(shape[0] * shape[1]).reshape(shape)
        self._importance = importance(graph)
        self._q = np.zeros(shape)
        self._mean_square = np.zeros(shape)  # of the rewards that followed: it tells how noisy each value is
        self._weight = np.zeros(shape)  # visits, with the early ones partly forgotten
        self._visits = np.zeros(shape)

    @property
    def epsilon(self) -> float:
        """Exploring starts need no other exploration. From round 1, ε falls as episodes add up."""
        if not self.settings.from_start:
            return 0.0
        return min(1.0, float((4 * self.graph.states / (self.episodes + 1)) ** (1 / 3)))

    @property
    def stride(self) -> int:
        """Episodes in a batch: enough to try every move, and few while the policy still changes fast."""
        wanted = max(5 * self.graph.states, min(self.episodes // 4, CACHE_SIZED_BATCH))
        if not self.settings.from_start and (first_pass := opening(self.graph, self.episodes)):
            _, wanted = first_pass
        return min(wanted, MOVES_PER_BATCH // len(self.graph.lived_rounds))

    def run(self, episodes: int) -> None:
        goal = self.episodes + whole_number("episodes", episodes, 0)
        while self.episodes < goal:
            batch = min(self.stride, goal - self.episodes)
            rounds, rewards = self._play(batch)
            # Early targets came from a worse table, so their weight fades as training goes on.
            self._weight *= self.episodes / (self.episodes + batch)
            self._learn(rounds, rewards)
            self.episodes += batch
            self.total_reward += float(rewards.sum())

    def step_size(self, node: int, action: int) -> float:
        return 1 / float(self._weight[action, node])

    def snapshot(self) -> Agent:
        q, visits = self._q[:, :-1].copy(), self._visits[:, :-1].astype(np.int64)
        settings = replace(self.settings, episodes=self.episodes)
        return Agent(METHODS[settings.method], self.graph, q.T, visits.T, settings)

    def _play(self, batch: int) -> tuple[list[Round], Floats]:
        """Episodes join in the round in which they start, and from then on follow the table."""
        greedy_move = self._move_numbers[0] + self._game.width * self._q.argmax(axis=0)
        if self.settings.from_start:
            states = np.zeros(batch, dtype=np.int64)
        else:
            states = np.zeros(0, dtype=np.int64)
            starts = self._starts(batch)
        rounds = []
        for rows in self.graph.lived_rounds:
            moves = greedy_move.take(states)
            if self.settings.from_start:
                explorers = self._rng.integers(batch, size=self._rng.binomial(batch, self.epsilon))
                actions = self._rng.integers(len(ACTIONS), size=len(explorers))
                moves[explorers] = actions * self._game.width + states[explorers]
            else:
                moves = np.append(moves, self._move_numbers[:, rows].repeat(starts[:, rows].ravel()))
            if rows is not self.graph.lived_rounds[-1]:
                states = self._game.step(moves)
                rounds.append(Round(rows, moves, states))
        return [*rounds, Round(rows, moves, None)], self._game.finish(moves)

    def _starts(self, batch: int) -> Ints:
        """How many episodes start with each move."""
        if first_pass := opening(self.graph, self.episodes):
            starts, rows = np.zeros_like(self._move_numbers), first_pass[0]
            starts[:, rows] = share_out(batch, np.ones(starts[:, rows].shape), self._rng)
            return starts
        worth = worth_of_a_try(self._q[:, :-1], self._mean_square[:, :-1], self._weight[:, :-1])
        return share_out(batch, worth * self._importance, self._rng)

    def _learn(self, rounds: list[Round], rewards: Floats) -> None:
        """Last round first, so that what one round learns reaches the round before in the same batch."""
        count, total, squares = np.zeros((3, *self._q.shape))
        best_value, squared_rewards = np.zeros(self._game.width), rewards * rewards
        for rows, moves, next_states in reversed(rounds):
            if not len(moves):
                break  # no episode started this early
            if self.settings.method == "mc" or next_states is None:
                targets = rewards[: len(moves)]  # G, or r where the game ends
            else:
                targets = best_value.take(next_states)  # max Q(s′,·)
            np.add.at(count.ravel(), moves, 1.0)
            np.add.at(total.ravel(), moves, targets)
            np.add.at(squares.ravel(), moves, squared_rewards[: len(moves)])

            # Q += α·(target − Q), summed over each move's targets, with α = 1 / weight.
            tries, weight = count[:, rows], self._weight[:, rows]
            q, mean_square = self._q[:, rows], self._mean_square[:, rows]
            weight += tries
            q += (total[:, rows] - tries * q) / np.maximum(weight, 1)
            mean_square += (squares[:, rows] - tries * mean_square) / np.maximum(weight, 1)
            best_value[rows] = q.max(axis=0)
        self._visits += count

"""Default training: passes over the game from its last round to its first, trying moves in every state.

An episode starts with one move in one state. Going backwards, the rounds after it are already learned, so
one pass carries the reward all the way to round 1. What a move's target is, is in `backward_methods.py`.
"""

from abc import abstractmethod

import numpy as np

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph
from rpg_tui.game.errors import whole_number
from rpg_tui.game.rules import ACTIONS
from rpg_tui.learning.batch_simulator import BatchSimulator
from rpg_tui.learning.catalog import method_title
from rpg_tui.learning.running_means import RunningMeans
from rpg_tui.learning.scouts import scout
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.trainer import Trainer, Update
from rpg_tui.learning.tries import doubt, in_batches, share_out

MOST_SCOUTS = 20_000


class BackwardTrainer(Trainer):
    table_count: int  # the first chooses the moves, and the last is the agent's
    passes: int  # of full size
    noisy_actions: int  # how many of the actions, from the first, have targets that vary

    def __init__(self, graph: Graph, settings: Settings) -> None:
        super().__init__(graph, settings)
        self._rng = np.random.default_rng(settings.seed)
        self.game = BatchSimulator(graph, self._rng)
        self._tables = [RunningMeans(self.game.width) for _ in range(self.table_count)]
        self._visits = np.zeros((len(ACTIONS), self.game.width), dtype=np.int64)
        self._traffic = np.zeros(self.game.width)  # the share of scouts that passed through each state
        self._move_count = len(ACTIONS) * graph.states
        # A player may wander where no scout does. With tries to spare, that traffic outweighs the scouts' 1.
        self._wandering = min(3, 0.5 + self.planned / self._move_count / 8_000)
        self._paid_episodes = 0
        self._updates: list[Update] | None = None

    @abstractmethod
    def targets(self, table: RunningMeans, round_: int, moves: Ints) -> Floats:
        """Plays moves of a round before the last, and gives the target of each."""

    def finish(self, moves: Ints) -> Floats:
        """Plays moves of the last round, and gives their rewards."""
        return self._counted(self.game.finish(moves))

    @property
    def least_stride(self) -> int:
        return self._move_count * self.table_count

    @property
    def stride(self) -> int:
        """Passes grow, since each learns from the one before where the close calls are."""
        full_size = max(self.planned // self.passes, 4 * self.least_stride)
        wanted = max(self.least_stride, self.planned // 100, min(4 * self.episodes, full_size))
        left = self.goal - self.episodes
        return left if 0 < left < 1.5 * wanted else wanted

    def run(self, episodes: int) -> None:
        goal = self.episodes + whole_number("episodes", episodes, 0)
        while self.episodes < goal:
            end = min(goal, self.episodes + self.stride)
            self._scout(end - self.episodes - self.least_stride)
            for turn, table in enumerate(self._tables):  # they take the episodes in turn
                self._pass(
                    table, (self.episodes + turn) // self.table_count, (end + turn) // self.table_count
                )
            self.episodes = end

    def one_episode(self) -> list[Update]:
        self._updates = updates = list[Update]()
        self.run(1)
        self._updates = None
        return updates

    def snapshot(self) -> Agent:
        q = self._tables[-1].q[:, :-1].copy()
        visits = self._visits[:, :-1].copy()
        return self._agent(method_title(self.settings.method), q.T, visits.T)

    def _scout(self, spare_episodes: int) -> None:
        games = min(MOST_SCOUTS, spare_episodes // (10 * self.game.last_round))
        if games > 0 and self.episodes >= self.least_stride:
            moves, rewards = scout(self.game, self._tables[0], games)
            self._traffic[:] = 0
            np.add.at(self._traffic, moves % self.game.width, 1 / games)
            np.add.at(self._visits.ravel(), moves, 1)
            self.episodes += len(self._counted(rewards))

    def _pass(self, table: RunningMeans, done: int, goal: int) -> None:
        """Takes one table from `done` episodes to `goal`."""
        if goal == done:
            return
        # Earlier targets came from a worse table, so their weight fades. A sure target needs no mean at all.
        table.weight[: self.noisy_actions] *= (done / goal) ** 2
        table.weight[self.noisy_actions :] = 0
        # Every move gets one try if there are enough, and otherwise those still untried, from the end.
        once = (
            range(self._move_count) if goal - done >= self._move_count else range(self._move_count)[done:goal]
        )
        rounds = self.graph.lived_rounds
        extra = share_out(
            goal - done - len(once), np.sqrt([rows.stop - rows.start for rows in rounds]), self._rng
        )
        for round_, rows in reversed(list(enumerate(rounds, start=1))):
            tries = self._tries(rows, once, extra[round_ - 1])
            if tries.any():
                self._try(table, round_, tries)
            table.choose(rows, chooser=self._tables[0])

    def _tries(self, rows: slice, once: range, extra: int) -> Ints:
        """How often to try each [action, state] of one round."""
        tries = np.zeros((len(ACTIONS), rows.stop - rows.start), dtype=np.int64)
        later = self._move_count - len(ACTIONS) * rows.stop
        tries.ravel()[max(0, once.start - later) : max(0, once.stop - later)] = 1
        if extra:
            chooser = self._tables[0]
            actions = self.noisy_actions if len(once) == self._move_count else len(ACTIONS)
            doubts = doubt(
                chooser.q[:, rows],
                chooser.weight[:actions, rows],
                self.total_reward / max(1, self._paid_episodes),
            )
            tries[:actions] += share_out(
                extra, doubts * (self._traffic[rows] + self._wandering / tries.shape[1]), self._rng
            )
        return tries

    def _try(self, table: RunningMeans, round_: int, tries: Ints) -> None:
        """Plays the tries of one round and learns from them."""
        rows = self.graph.rounds[round_ - 1]
        moves = self.game.moves_in(rows).ravel()
        totals = np.zeros(tries.size)
        for part, counts in in_batches(tries.ravel()):
            played = moves[part].repeat(counts)
            targets = (
                self.finish(played) if round_ == self.game.last_round else self.targets(table, round_, played)
            )
            totals[part] += np.add.reduceat(targets, np.cumsum(counts) - counts) * (counts > 0)
        old = float(table.q.flat[played[0]])
        table.learn(rows, tries, totals.reshape(tries.shape))
        self._visits[:, rows] += tries
        if self._updates is not None:
            name = "" if table is self._tables[-1] else "chooser"
            self._updates.append(
                table.last_update(self.graph, played[0], old, targets[0])._replace(table=name)
            )

    def _counted(self, rewards: Floats) -> Floats:
        self.total_reward += float(rewards.sum())
        self._paid_episodes += int(np.count_nonzero(rewards > 0))
        return rewards

"""Default training: backward passes over every state. It is not the textbook's loop of whole games.

A pass goes from the last round to the first and tries every move of every state, many times over. The later
rounds are learned by then, so one pass carries the reward all the way to round 1. An episode is one try.
"""

from abc import abstractmethod

import numpy as np

from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph
from rpg_tui.game.rules import ACTIONS, ADVENTURE
from rpg_tui.learning.batches import BATCH, RunningMeans
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.trainer import BatchTrainer

# A state's share of its round's tries goes by how often games reach it, and by how close a call it is:
# LEAST_SHARE + (contender's value / best value) ^ SHARPNESS.
SHARPNESS = 20  # the share halves for each 3.5% that the contender is behind
LEAST_SHARE = 0.05  # a move that looks poor may only have been unlucky
# Earlier targets came from a worse table. When a pass doubles the episodes, their weight falls to a quarter.
FADING = 2
TRIAL_GAMES = 1_000  # for each opening move; enough to find the states that a score depends on


class BackwardTrainer(BatchTrainer):
    noisy_actions: int  # how many of the actions, from the first, have targets that vary
    passes: int  # of full size; each learns from the one before where tries are needed

    def __init__(self, graph: Graph, settings: Settings) -> None:
        super().__init__(graph, settings)
        self._move_count = len(ACTIONS) * graph.states
        self.least_stride = self._move_count * self.table_count

    @abstractmethod
    def targets(self, table: RunningMeans, round_: int, moves: Ints) -> Floats:
        """Plays moves of a round, and gives the target of each."""

    @abstractmethod
    def contender(self, q: Floats) -> Floats:
        """A value for each state. The nearer it is to the state's best, the more tries the state needs."""

    @property
    def stride(self) -> int:
        """One pass. The first are small, to give rough values soon."""
        return max(self.least_stride, min(4 * self.episodes, self.planned // self.passes))

    def _run(self, episodes: int) -> None:
        for turn, table in enumerate(self._tables):  # they take the episodes in turn
            done = (self.episodes + turn) // self.table_count
            goal = (self.episodes + episodes + turn) // self.table_count
            if goal > done:
                self._pass(table, done, goal)
        self.episodes += episodes
        self.steps += episodes

    def _pass(self, table: RunningMeans, done: int, goal: int) -> None:
        """Takes one table from `done` episodes to `goal`."""
        noisy = self.noisy_actions
        chooser = self._tables[0]
        table.weight[:noisy] *= (done / goal) ** FADING
        table.weight[noisy:] = 0  # a sure target needs no mean
        # Every move is due one try. With too few for that, they take turns, from the end of the game.
        in_turn = np.zeros(self._move_count, dtype=bool)
        in_turn[: goal - done] = True
        is_due = np.roll(in_turn, done)[::-1].reshape(-1, len(ACTIONS)).T
        # The other tries go to the noisy moves. An early round has few states, and each matters more.
        spare, odd = divmod(max(0, goal - done - self._move_count), noisy)
        repeats_in = _share_out(spare, np.sqrt([rows.stop - rows.start for rows in self.graph.lived_rounds]))
        traffic = self._traffic(chooser, games=min(spare, TRIAL_GAMES))
        for round_, rows in self.graph.backwards():
            moves = self.game.moves_in(rows)
            due = is_due[:, rows]
            tries = due.astype(np.int64, order="C")
            totals = np.zeros(moves.shape)
            totals[due] = self.targets(table, round_, moves[due])
            q = chooser.q[:, rows]
            closeness = self.contender(q) / np.maximum(q.max(axis=0), 1e-9)
            reach = traffic[rows] + 1 / len(closeness)  # a player may also wander off the best lines
            repeats = _share_out(repeats_in[round_ - 1], reach * (LEAST_SHARE + closeness**SHARPNESS))
            tries[:noisy] += repeats
            totals[:noisy] += self._totals(table, round_, moves[:noisy], repeats)
            if round_ == 1:
                tries[:odd] += 1
                totals[:odd] += self.targets(table, round_, moves[:odd])
            table.learn(rows, tries, totals, chooser)
            self._visits[:, rows] += tries

    def _traffic(self, table: RunningMeans, games: int) -> Floats:
        """The share of games that reach each state, with any opening and then the best moves known."""
        traffic = np.zeros(self.game.width)
        moves = self.game.moves_in(slice(0, 1)).repeat(games)
        for round_ in range(1, self.game.last_round):
            self.steps += int(np.count_nonzero(moves % self.game.width != self.game.dead))
            states = self.game.step(round_, moves)
            np.add.at(traffic, states, 1.0)
            moves = table.best_move.take(states)
        return traffic / max(1, len(moves))

    def _totals(self, table: RunningMeans, round_: int, moves: Ints, repeats: Ints) -> Floats:
        """Plays each state's moves so many times, and adds up their targets.

        The moves of a state meet the same dice, so luck mostly cancels where they are compared.
        """
        totals = np.zeros(moves.shape)
        ends = np.cumsum(repeats)
        for start in range(0, ends[-1], BATCH):
            # The states whose tries fall in this batch, and how many of each do.
            part = slice(ends.searchsorted(start, "right"), ends.searchsorted(start + BATCH) + 1)
            bounds = np.append(0, np.minimum(ends[part] - start, BATCH))
            counts = np.diff(bounds)
            targets = self.targets(table, round_, moves[:, part].repeat(counts, axis=1))
            is_tried = counts > 0
            totals[:, part][:, is_tried] += np.add.reduceat(targets, bounds[:-1][is_tried], axis=1)
        return totals

    def _sized(self, per_state: int, most: int) -> int:
        """16 million tries settle the classic game's closest calls. The largest games get nine a move."""
        return max(16_000_000, min(per_state * self.graph.states, most), 9 * self.least_stride)


class BackwardQLearning(BackwardTrainer):
    """A try ends after one move, and its target is the value of the next state.

    The highest of several noisy values is too high on average, and over many rounds that adds up. So there
    are two tables with tries of their own: one chooses the moves, and the agent's values that choice.
    """

    table_count = 2
    noisy_actions = 1  # only an adventure can lead to more than one state
    passes = 3

    def targets(self, table: RunningMeans, round_: int, moves: Ints) -> Floats:
        if round_ == self.game.last_round:
            return self.game.finish(moves)
        return table.value.take(self.game.step(round_, moves))

    def contender(self, q: Floats) -> Floats:
        """An adventure's value must be right wherever it is, or nearly is, the best."""
        return np.asarray(q[ADVENTURE])

    @property
    def planned(self) -> int:
        """Enough to meet each face of the die 2,000 times in a state, if that takes under about a second."""
        return self._sized(per_state=2_000 * self.game.faces, most=100_000_000)


class BackwardMonteCarlo(BackwardTrainer):
    """A try plays on with the best moves known, and its target is the reward at the end."""

    noisy_actions = 3
    passes = 7  # its targets are noisier, so close calls take longer to tell from clear ones

    def targets(self, table: RunningMeans, round_: int, moves: Ints) -> Floats:
        for now in range(round_, self.game.last_round):
            states = self.game.step(now, moves)
            self.steps += int(np.count_nonzero(states != self.game.dead))
            moves = table.best_move.take(states)
        return self.game.finish(moves)

    def contender(self, q: Floats) -> Floats:
        """The runner-up. No target is built on a value, so only the choice must be right."""
        return np.asarray(np.sort(q, axis=0)[1])

    @property
    def planned(self) -> int:
        """Whole games are noisier than one move. Long ones get fewer, to keep to about ten seconds."""
        return self._sized(per_state=20_000, most=5_000_000_000 // self.game.last_round)


def _share_out(tries: int, shares: Floats) -> Ints:
    """Whole numbers in proportion to the shares, which add up to `tries`."""
    running = np.cumsum(shares)
    ends: Ints = np.rint(tries * running / running[-1]).astype(np.int64)
    return np.diff(ends, prepend=0)

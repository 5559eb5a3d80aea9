"""`--from-start`: ε-greedy games from round 1, thousands to a numpy call."""

import numpy as np

from rpg_tui.exact.arrays import Ints
from rpg_tui.game.rules import ACTIONS
from rpg_tui.learning.batches import BATCH
from rpg_tui.learning.trainer import BatchTrainer

MOVES_PER_BATCH = 20_000_000  # bounds the memory that one batch takes


class FromStartTrainer(BatchTrainer):
    @property
    def epsilon(self) -> float:
        """1 for four games a state. Then it falls slowly, since far states are met only by random moves."""
        return min(1.0, float((4 * self.graph.states / (self.episodes + 1)) ** (1 / 3)))

    @property
    def planned(self) -> int:
        """Two million games for each round, within 200 million moves; but at least 100 for each state."""
        rounds = self.game.last_round
        return max(min(2_000_000 * rounds, 200_000_000 // rounds), 100 * self.graph.states)

    @property
    def stride(self) -> int:
        """One batch. It has few games while the policy still changes fast."""
        wanted = max(self.graph.states, min(self.episodes // 4, BATCH))
        return min(wanted, MOVES_PER_BATCH // self.game.last_round)

    def _run(self, episodes: int) -> None:
        game = self.game
        table = self._tables[0]
        met = [np.zeros(episodes, dtype=np.int32)]  # the states of each round
        played = [self._choose(met[-1])]
        for round_ in range(1, game.last_round):
            met.append(game.step(round_, played[-1]))
            played.append(self._choose(met[-1]))
        targets = game.finish(played[-1])

        table.weight *= self.episodes / (self.episodes + episodes)  # earlier targets came from a worse table
        tries = np.zeros_like(self._visits)
        totals = np.zeros_like(table.q)
        for rows in reversed(self.graph.lived_rounds):
            moves = played.pop()
            np.add.at(tries.ravel(), moves, 1)
            np.add.at(totals.ravel(), moves, targets)
            table.learn(rows, tries[:, rows], totals[:, rows], chooser=table)
            if self.settings.method == "q":  # Monte Carlo's target stays the reward
                targets = table.value.take(met.pop())  # for the round before
        self._visits += tries
        self.episodes += episodes
        self.steps += int(tries[:, :-1].sum())

    def _choose(self, states: np.ndarray) -> Ints:
        """ε-greedy."""
        rng = self.game.rng
        moves = self._tables[0].best_move.take(states)
        explorers = rng.integers(len(states), size=rng.binomial(len(states), self.epsilon))
        moves[explorers] = (
            rng.integers(len(ACTIONS), size=len(explorers)) * self.game.width + states[explorers]
        )
        return moves

"""The two methods of default training. They differ in their targets, and so in what a try costs."""

import numpy as np

from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.learning.backward import BackwardTrainer
from rpg_tui.learning.running_means import RunningMeans


class BackwardQLearning(BackwardTrainer):
    """A try ends after one move.

    The highest of several noisy values is too high on average, and over many rounds that adds up. So there
    are two tables with tries of their own: one chooses the moves, and the agent's values that choice.
    """

    formula = "Q(s,a) += α·(r + Q(s′, best move in s′) − Q(s,a))"
    idea = "An episode is one try of one move. A second table, the chooser, says which move is best."
    table_count = 2
    passes = 3
    noisy_actions = 1  # only an adventure can lead to more than one state

    def targets(self, table: RunningMeans, round_: int, moves: Ints) -> Floats:
        return table.value.take(self.game.step(round_, moves))

    @property
    def planned(self) -> int:
        states = self.graph.states
        faces = max(len(self.graph.rules.terms(round_).die) for round_ in range(self.game.last_round + 1))
        return max(20_000_000, min(2_000 * faces * states, 100_000_000), 54 * states)


class BackwardMonteCarlo(BackwardTrainer):
    """A try plays on to the end of the game, with the best moves known."""

    formula = "Q(s,a) += α·(G − Q(s,a)), where G is the reward at the end"
    idea = "An episode starts with any move in any state, and plays on with the best moves known."
    table_count = 1
    passes = 7
    noisy_actions = 3

    def targets(self, table: RunningMeans, round_: int, moves: Ints) -> Floats:
        for now in range(round_, self.game.last_round):
            moves = table.best_move.take(self.game.step(now, moves))
        return self.finish(moves)

    @property
    def planned(self) -> int:
        """A long game gets fewer episodes, since each is longer."""
        states = self.graph.states
        sizes = [rows.stop - rows.start for rows in self.graph.lived_rounds]
        length = float(np.average(range(len(sizes), 0, -1), weights=np.sqrt(sizes)))
        return max(min(max(13_000_000, 20_000 * states), int(1_500_000_000 / length)), 30 * states)

from rpg_tui.game.rules import State
from rpg_tui.learning.learner import Learner


class MonteCarlo(Learner):
    """Q(s,a) += α·(G − Q(s,a)), where G = reward · γ^(moves after it)

    After the game, the target of each move is the reward that the game really paid.
    """

    title = "Monte Carlo"

    def episode(self) -> None:
        moves = []
        state: State | None = self.game.start()
        while state is not None:
            action = self.choose(state)
            moves.append((state, action))
            state, reward = self.game.step(state, action)
        for moves_after, (state, action) in enumerate(reversed(moves)):
            self.update(state, action, reward * self.gamma**moves_after)

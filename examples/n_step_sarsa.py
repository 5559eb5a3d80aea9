"""n-step SARSA: rpg-tui lab --method examples/n_step_sarsa.py --set n=2"""

from rpg_tui.api import Learner


class NStepSarsa(Learner):
    """Q(s,a) += α·(γⁿ·Q(sₙ,aₙ) − Q(s,a)), or the reward if the game ends sooner

    It looks n moves ahead. With n = 1 it is SARSA, and with n at least the rounds it is Monte Carlo.
    """

    n = 3

    def episode(self):
        moves = []
        state = self.game.start()
        while state is not None:
            action = self.choose(state)
            moves.append((state, action))
            if len(moves) > self.n:  # no reward comes before the end, so the target is just the later value
                self.update(*moves[-1 - self.n], self.gamma**self.n * self.q[state][action])
            state, reward = self.game.step(state, action)
        for moves_after, (state, action) in enumerate(reversed(moves[-self.n :])):
            self.update(state, action, self.gamma**moves_after * reward)

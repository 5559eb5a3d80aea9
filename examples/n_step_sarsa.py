"""n-step SARSA: rpg-tui lab --method examples/n_step_sarsa.py"""

from rpg_tui.api import Learner

N = 3


class NStepSarsa(Learner):
    """Q(s,a) += α·(γⁿ·Q(sₙ,aₙ) − Q(s,a)), or the reward if the game ends sooner

    It looks n moves ahead. With n = 1 it is SARSA, and with n at least the rounds it is Monte Carlo.
    """

    def episode(self):
        moves, state = [], self.game.start()
        while state is not None:
            action = self.choose(state)
            moves.append((state, action))
            if len(moves) > N:  # no reward comes before the end, so the target is just the later value
                self.update(*moves[-1 - N], self.gamma**N * self.q[state][action])
            state, reward = self.game.step(state, action)
        last = moves[-N:]
        for place, (state, action) in enumerate(last, start=1):
            self.update(state, action, self.gamma ** (len(last) - place) * reward)

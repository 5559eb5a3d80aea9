"""Q-learning that explores by upper confidence bounds: rpg-tui lab --method examples/ucb.py"""

from math import log, sqrt

from rpg_tui.api import Action, Learner


class Ucb(Learner):
    """Q(s,a) += α·(r + γ·max Q(s′,·) − Q(s,a)), choosing by Q(s,a) + c·√(ln N(s) / N(s,a))

    It makes no random moves. A move that has seldom been tried gets the benefit of the doubt.
    """

    bonus = 240  # c: well above a reward, since values start far too low

    def choose(self, state):
        tries = self.visits[state]
        if 0 in tries:
            return Action(tries.index(0))
        return max(Action, key=lambda a: self.q[state][a] + self.bonus * sqrt(log(sum(tries)) / tries[a]))

    def episode(self):
        state = self.game.start()
        while state is not None:
            action = self.choose(state)
            next_state, reward = self.game.step(state, action)
            future = 0 if next_state is None else max(self.q[next_state])
            self.update(state, action, reward + self.gamma * future)
            state = next_state

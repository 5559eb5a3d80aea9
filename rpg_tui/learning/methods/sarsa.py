from rpg_tui.learning.learner import Learner


class Sarsa(Learner):
    """Q(s,a) += α·(r + γ·Q(s′,a′) − Q(s,a))

    The target is the value of the move that is really played next, even a random one.
    """

    title = "SARSA"

    def episode(self) -> None:
        state = self.game.start()
        action = self.choose(state)
        next_state, reward = self.game.step(state, action)
        while next_state is not None:
            next_action = self.choose(next_state)
            self.update(state, action, reward + self.gamma * self.q[next_state][next_action])
            state = next_state
            action = next_action
            next_state, reward = self.game.step(state, action)
        self.update(state, action, reward)

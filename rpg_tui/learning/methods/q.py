from rpg_tui.game.rules import State
from rpg_tui.learning.learner import Learner


class QLearning(Learner):
    """Q(s,a) += α·(r + γ·max Q(s′,·) − Q(s,a))

    After each move, the target is the best value of the next state, whatever is played there.
    """

    title = "Q-learning"

    def episode(self) -> None:
        state: State | None = self.game.start()
        while state is not None:
            action = self.choose(state)
            next_state, reward = self.game.step(state, action)
            future = 0 if next_state is None else max(self.q[next_state])
            self.update(state, action, reward + self.gamma * future)
            state = next_state

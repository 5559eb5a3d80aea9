from rpg_tui.game.rules import State
from rpg_tui.learning.learner import Learner


class ExpectedSarsa(Learner):
    """Q(s,a) += α·(r + γ·(ε·mean Q(s′,·) + (1 − ε)·max Q(s′,·)) − Q(s,a))

    The target is what the next move is worth on average, with the random ones counted in.
    """

    title = "Expected SARSA"

    def episode(self) -> None:
        state: State | None = self.game.start()
        while state is not None:
            action = self.choose(state)
            next_state, reward = self.game.step(state, action)
            future = 0 if next_state is None else self.expected(self.q[next_state])
            self.update(state, action, reward + self.gamma * future)
            state = next_state

    def expected(self, values: list[float]) -> float:
        return self.epsilon * sum(values) / len(values) + (1 - self.epsilon) * max(values)

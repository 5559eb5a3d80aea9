from rpg_tui.game.rules import State
from rpg_tui.learning.learner import Learner


class DoubleQ(Learner):
    """A(s,a) += α·(r + γ·B(s′, argmax A(s′,·)) − A(s,a)), or with A and B swapped

    One table picks the next move and the other values it, so a lucky value is not also believed.
    """

    title = "Double Q-learning"

    def setup(self) -> None:
        self.a = self.new_table()
        self.b = self.new_table()

    def values(self, state: State) -> list[float]:
        return [(a + b) / 2 for a, b in zip(self.a[state], self.b[state], strict=True)]

    def episode(self) -> None:
        state: State | None = self.game.start()
        while state is not None:
            action = self.choose(state)
            next_state, reward = self.game.step(state, action)
            picker, judge = (self.a, self.b) if self.rng.random() < 0.5 else (self.b, self.a)
            future = 0.0
            if next_state is not None:
                pick = self.greedy(picker[next_state])
                future = judge[next_state][pick]
            self.update(state, action, reward + self.gamma * future, table=picker)
            state = next_state

from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from helpers import OWN_LEARNER, ROOT, S

from rpg_tui.api import CLASSIC, Learner, Rules, Settings, new_trainer
from rpg_tui.learning.catalog import METHODS
from rpg_tui.learning.recorder import Change, Step, record_episode


class ByHand(Learner):
    def episode(self):
        state = self.game.start()
        while state is not None:
            action = self.choose(state)
            next_state, reward = self.game.step(state, action)
            self.update(state, action, reward, next_state)
            state = next_state

    def update(self, state, action, reward, next_state):
        future = 0 if next_state is None else max(self.q[next_state])
        self.q[state][action] += self.alpha * (reward + self.gamma * future - self.q[state][action])


class Touchy(METHODS["mc"]):
    """A look at its table would change both its random numbers and what it replays."""

    def setup(self):
        self.q = defaultdict(lambda: [self.rng.random() for _ in range(3)])

    def episode(self):
        super().episode()
        self.update(self.rng.choice(list(self.q)), S, len(self.q))


def steps_of(method, episodes=100, **settings):
    trainer = new_trainer(CLASSIC, Settings(method, True, **settings))
    events = [event for _ in range(episodes) for event in record_episode(trainer)]
    return [event for event in events if isinstance(event, Step)]


@pytest.mark.parametrize("method", [*METHODS, ROOT / "examples/ucb.py", ByHand, Touchy])
def test_recording_changes_nothing_that_is_learned(method):
    recorded, plain = (new_trainer(CLASSIC, Settings(method, True, epsilon=0.5)) for _ in range(2))
    for _ in range(40):
        record_episode(recorded)
    plain.run(40)
    assert np.array_equal(recorded.snapshot().q, plain.snapshot().q)
    assert recorded.total_reward == plain.total_reward


def test_moves_and_changes_come_in_order_with_or_without_update():
    Path("mine.py").write_text(OWN_LEARNER, encoding="utf-8")
    for method, known in (("mine.py", (80, 0.5, "", 13)), (ByHand, ())):
        settings = Settings(method, alpha=0.5, gamma=0.5, epsilon=0, initial_q=10)
        trainer = new_trainer(Rules(rounds=2, gold=80), settings)
        trainer.learner.q[1, 12, 80][S] = 11
        trainer.learner.q[2, 11, 80][S] = 20
        first, early, last, late = record_episode(trainer)
        assert first == Step((1, 12, 80), S, (2, 11, 80), 0, "best guess", [10, 10, 11], [10, 10, 20], 0)
        assert (early.old, early.new) == (11, 10.5)
        assert last == Step((2, 11, 80), S, None, 80, "best guess", [10, 10, 20], [], 0)
        assert late == Change((2, 11, 80), S, 20, 50, *known)


@pytest.mark.parametrize("method", ["q", "sarsa"])
def test_a_move_is_random_with_chance_epsilon_even_if_it_is_also_the_best(method):
    steps = steps_of(method, 200, epsilon=0.3, decay=1)
    assert sum(step.choice == "random" for step in steps) / len(steps) == pytest.approx(0.3, abs=0.04)
    assert all(step.values[step.action] == max(step.values) for step in steps if step.choice != "random")


def test_a_learner_with_its_own_way_to_choose_is_never_called_random():
    steps = steps_of(ROOT / "examples/ucb.py")
    told = {(step.choice, step.values[step.action] == max(step.values)) for step in steps}
    assert told == {("best guess", True), ("exploring", False)}

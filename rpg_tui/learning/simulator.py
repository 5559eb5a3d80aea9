"""The game as a learner meets it: it makes a move and sees what happens, never the odds."""

from collections.abc import Callable
from functools import lru_cache
from math import floor
from random import Random

from rpg_tui.game.rules import ACTIONS, Action, Rules, State

MAX_STEPS = 200_000  # in one episode: room for much planning, yet reached in seconds by an endless loop
REMEMBERED_RESULTS = 300_000

Result = tuple[State | None, float]


class Simulator:
    def __init__(self, rules: Rules, rng: Random, visits: dict[State, list[int]]) -> None:
        self.total_reward = 0.0
        self.steps = 0  # in this episode
        self.listener: Callable[[State, Action, State | None, float], None] | None = None
        self.rng = rng
        self._rules = rules
        self._start = rules.start
        self.visits = visits
        self._remembered = _memory_of(rules)

    def start(self) -> State:
        return self._start

    def step(self, state: State, action: Action) -> Result:
        """The next state, or None once the game is over, and the reward."""
        try:
            results = self._remembered[state][action]
        except KeyError:
            results = self._work_out(state, action)
        if action:  # investing and saving throw no die
            next_state, reward = results[0]
        else:
            next_state, reward = results[floor(self.rng.random() * len(results))]
        self.visits[state][action] += 1
        self.total_reward += reward
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise RuntimeError(
                f"one episode is past the limit of {MAX_STEPS:,} moves, and still in round {state[0]}. "
                "Is `state = next_state` missing?"
            )
        if self.listener:
            self.listener(state, action, next_state, reward)
        return next_state, reward

    def _work_out(self, state: State, action: Action) -> list[Result]:
        """All that a move can lead to."""
        rules = self._rules
        if state is None or rules.is_over(State(*state)):
            raise ValueError("step() was called after the end of the game; start() begins a new one")
        if action not in ACTIONS:
            raise not_an_action(action)
        results: list[Result] = [
            (None, float(rules.payoff(after.gold))) if rules.is_over(after) else (after, 0.0)
            for after in rules.outcomes(State(*state), action)
        ]
        if len(self._remembered) * len(results) > REMEMBERED_RESULTS:
            self._remembered.clear()
        self._remembered.setdefault(state, {})[action] = results
        return results


def not_an_action(action: object) -> ValueError:
    return ValueError(f"{action!r} is not an action: use 0 (adventure), 1 (investment) or 2 (save)")


@lru_cache(maxsize=2)
def _memory_of(_rules: Rules) -> dict[State, dict[Action, list[Result]]]:
    """Learners repeat the same moves, so those under the same rules share what has been worked out."""
    return {}

"""The game as a learner meets it: it makes a move and sees what happens, never the odds."""

from collections.abc import Callable
from functools import lru_cache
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
        self._start = rules.start
        self._visits = visits
        self.rng = rng
        self._results = _results_under(rules)

    def start(self) -> State:
        return self._start

    def step(self, state: State, action: Action) -> Result:
        """The next state, or None once the game is over, and the reward."""
        results = self._results(state, action)
        if action:  # investing and saving throw no die
            next_state, reward = results[0]
        else:
            next_state, reward = results[int(self.rng.random() * len(results))]
        self._visits[state][action] += 1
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


def not_an_action(action: object) -> ValueError:
    return ValueError(f"{action!r} is not an action: use 0 (adventure), 1 (investment) or 2 (save)")


@lru_cache(maxsize=2)
def _results_under(rules: Rules) -> Callable[[State, Action], list[Result]]:
    """Learners repeat the same moves, so what each can lead to is remembered."""

    def result(state: State) -> Result:
        if rules.is_over(state):
            return None, float(rules.payoff(state.gold))
        return state, 0.0

    @lru_cache(maxsize=REMEMBERED_RESULTS // len(rules.usual_terms.die))
    def results(state: State, action: Action) -> list[Result]:
        if state is None or rules.is_over(State(*state)):
            raise ValueError("step() was called after the end of the game; start() begins a new one")
        if action not in ACTIONS:
            raise not_an_action(action)
        return [result(outcome) for outcome in rules.outcomes(State(*state), action)]

    return results

"""The game as a learner meets it: it makes a move and sees what happens, never the odds."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from rpg_tui.game.rules import ACTIONS, Action, Rules, State

Result = tuple[State | None, float]


class Simulator:
    def __init__(self, rules: Rules, rng: Random, visits: dict[State, list[int]]) -> None:
        self.total_reward = 0.0
        self._start = rules.start
        self._visits = visits
        self._random = rng.random
        self._results = _results_under(rules)

    def start(self) -> State:
        return self._start

    def step(self, state: State, action: Action) -> Result:
        """The next state, or None once the game is over, and the reward."""
        results = self._results(state, action)
        self._visits[state][action] += 1
        result = results[0] if action else results[int(self._random() * len(results))]
        self.total_reward += result[1]
        return result


@lru_cache(maxsize=2)
def _results_under(rules: Rules) -> Callable[[State, Action], list[Result]]:
    """Learners repeat the same moves, so what each can lead to is remembered."""

    @lru_cache(maxsize=300_000 // len(rules.usual_terms.die))
    def results(state: State, action: Action) -> list[Result]:
        if state is None or rules.is_over(State(*state)):
            raise ValueError("step() was called after the end of the game; start() begins a new one")
        if action not in ACTIONS:
            raise ValueError(f"{action!r} is not an action: use 0 (adventure), 1 (investment) or 2 (save)")
        outcomes = rules.outcomes(State(*state), action)
        return [(None, float(rules.payoff(s.gold))) if rules.is_over(s) else (s, 0.0) for s in outcomes]

    return results

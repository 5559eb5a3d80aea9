"""Applies a known rule to the moves that a learner made, and explains where the learner's values differ."""

from collections.abc import Iterator
from itertools import product
from math import isclose
from typing import NamedTuple

from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, CLASSIC, Action, State
from rpg_tui.learning.catalog import METHODS, method_title
from rpg_tui.learning.learner import Table
from rpg_tui.learning.recorder import Step
from rpg_tui.learning.settings import ONE_OVER_N, Settings
from rpg_tui.learning.simulator import Result

# Settings that hide nothing, as a γ of 1 or an initial value of 0 would, and that nobody writes by chance.
# α is below the default, so an approximator that is stable in training is stable here.
ALPHA = 0.08
GAMMA = 0.75
INITIAL_Q = 7
PROBE = Settings(textbook=True, alpha=ALPHA, gamma=GAMMA, epsilon=0.4, decay=1, initial_q=INITIAL_Q)
AVERAGING = Settings(textbook=True, alpha=ONE_OVER_N)
GAMMAS = (GAMMA, 0.999, 0.995, *(hundredths / 100 for hundredths in range(101)))  # that a file may fix
FUTURE_AFTER_THE_END = "It counts a future after the end of the game, where the future is 0."


class Episode(NamedTuple):
    number: int
    steps: list[Step]
    lines: dict[State, int | None]  # where in the file each state was updated
    before: Table  # the states of this episode in order, then those of earlier ones
    after: Table

    def target_of(self, step: Step, table: Table | None = None) -> float:
        """The target that takes a move's value to where the learner, or another table, has it."""
        return _target(self.before[step.state][step.action], (table or self.after)[step.state][step.action])


class Replay:
    """A built-in method that is handed the moves: this stands in for its game and for its choosing."""

    def __init__(self, rule: str, alpha: float | str = ALPHA, gamma: float = GAMMA) -> None:
        self._steps: dict[State, Step] = {}
        self._learner = METHODS[rule](CLASSIC, AVERAGING if alpha == ONE_OVER_N else PROBE)
        vars(self._learner).update(game=self, choose=self.choose, alpha=alpha, gamma=gamma)

    def start(self) -> State:
        return next(iter(self._steps))

    def choose(self, state: State) -> Action:
        self._learner.epsilon = self._steps[state].epsilon
        return self._steps[state].action

    def step(self, state: State, _action: Action) -> Result:
        return self._steps[state].next_state, self._steps[state].reward

    def values_after(self, episode: Episode) -> Table:
        """What the rule makes of the values with which the learner began the episode."""
        self._steps = {step.state: step for step in episode.steps}
        self._learner.q.update({state: row.copy() for state, row in episode.before.items()})
        self._learner.episode()
        return self._learner.q

    def differences(self, episodes: list[Episode]) -> Iterator[tuple[Episode, State, Action, float]]:
        """Each value that the learner has otherwise, with what the rule gives."""
        for episode in episodes:
            right = self.values_after(episode)
            played = [(step.state, step.action) for step in episode.steps]
            for state, action in [*played, *product(episode.after, ACTIONS)]:
                # Loose enough for a learner that counts in float32.
                if not isclose(
                    right[state][action], episode.after[state][action], rel_tol=1e-5, abs_tol=1e-5
                ):
                    yield episode, state, action, right[state][action]

    def agrees(self, episodes: list[Episode]) -> bool:
        return not any(self.differences(episodes))


def first_wrong_value(rule: str, episodes: list[Episode]) -> str | None:
    for episode, state, action, right in Replay(rule).differences(episodes):
        old = episode.before[state][action]
        new = episode.after[state][action]
        line = episode.lines.get(state)
        culprit = f"line {line}" if line else "it"
        value = f"the value of {action} in {words.position(state)}"
        change = f"In episode {episode.number}, {culprit} took {value} from {old:g} to {new:g}"
        if new == old:
            change = f"In episode {episode.number}, it left {value} at {old:g}"
        step = next((step for step in episode.steps if (step.state, step.action) == (state, action)), None)
        if step is None:
            return f"{change}, though that move was not played."
        outcome = "ended the game, which"
        if step.next_state:
            outcome = "led to the values {:g}, {:g} and {:g}, in a game that".format(*step.next_values)
        return (
            f"{change}. The move {outcome} paid {episode.steps[-1].reward:g}. With α {ALPHA} and γ {GAMMA}, "
            f"{method_title(rule)} gives "
            f"{old:g} + {ALPHA} × ({_target(old, right):zg} − {old:g}) = {right:g}."
        )
    return None


def starts_as_given(episodes: list[Episode]) -> bool:
    return set(episodes[0].steps[0].values) == {INITIAL_Q}


def own_settings(rule: str, episodes: list[Episode]) -> str | None:
    """Says so if the learner follows the rule, but with another α, γ or initial value than it was given."""
    alphas: list[float | str] = [ALPHA, ONE_OVER_N]
    for episode in episodes:  # the target of a last move is its reward, so that move shows α
        last = episode.steps[-1]
        old = episode.before[last.state][last.action]
        moved = episode.after[last.state][last.action] - old
        if moved * (last.reward - old) > 0:
            alphas.append(round(moved / (last.reward - old), 6))
            break
    for alpha, gamma in product(alphas, GAMMAS):
        if Replay(rule, alpha, gamma).agrees(episodes):
            own = []
            if alpha != ALPHA:
                own.append(f"a step size of {alpha} where self.alpha was given as {ALPHA}")
            if gamma != GAMMA:
                own.append(f"a discount of {gamma:g} where self.gamma (γ) was given as {GAMMA}")
            if not starts_as_given(episodes):
                own.append(f"initial values of its own where self.new_table() was given {INITIAL_Q}")
            return f"It is {method_title(rule)}, but with {', and '.join(own)}."
    return None


def common_mistake(rule: str, episodes: list[Episode]) -> str | None:
    """One is named only if it explains what the learner made of every move."""
    replay = Replay(rule)
    last = episodes[0].steps[-1]
    extra = episodes[0].target_of(last) - last.reward  # what it took the end of that game to be worth
    fitting = []
    for episode in episodes:
        right = replay.values_after(episode)
        for step in episode.steps:
            used = episode.target_of(step)
            targets = _mistaken_targets(episode, step, episode.target_of(step, right), extra)
            fitting.append([mistake for mistake, target in targets if isclose(target, used, abs_tol=1e-3)])
    mistake = next((mistake for mistake in fitting[0] if all(mistake in each for each in fitting)), None)
    return mistake and f"It is not {method_title(rule)}. {mistake}"


def _mistaken_targets(episode: Episode, step: Step, right: float, extra: float) -> list[tuple[str, float]]:
    """The target that each common mistake gives a move. The first is no mistake."""
    old = episode.before[step.state][step.action]
    after_the_end = [extra, *(GAMMA * each for each in step.values)]
    ahead = step.next_values or [0, 0, 0]
    own_row = step.values if step.next_state else ahead
    later = episode.after[step.next_state] if step.next_state else ahead
    futures = [
        ("The max is missing: it looks up the same action in the next state.", ahead[step.action]),
        ("It takes the max over this state's values, not the next state's.", max(own_row)),
        ("It uses the number of the best action (argmax), not its value (max).", ahead.index(max(ahead))),
        ("It takes the lowest of the next values, not the highest.", min(ahead)),
        ("It takes the plain mean of the next values.", sum(ahead) / len(ahead)),
        ("It learns a game from its last move to its first, which works, but is another method.", max(later)),
        *(("Its target takes a next move other than the one that the rule names.", each) for each in ahead),
    ]
    return [
        ("", right),
        *((FUTURE_AFTER_THE_END, right if step.next_state else right + each) for each in after_the_end),
        ("It uses the error as the target, so the old value is subtracted twice.", right - old),
        ("It never subtracts the old value from the target.", right + old),
        ("It moves the value away from the target: a sign is wrong.", 2 * old - right),
        ("It replaces the old value with the step: = stands where += should.", right - old / ALPHA),
        ("It discounts the old value too: a bracket is misplaced.", right + (1 - GAMMA) * old),
        ("It leaves the reward out of the target.", right - step.reward),
        ("It discounts the reward once too often.", right - (1 - GAMMA) * step.reward),
        ("It discounts every target once too often.", GAMMA * right),
        ("It never updates the last move of a game.", right if step.next_state else old),
        (
            "It discounts by the moves before a move, not those after it.",
            episode.steps[-1].reward * GAMMA ** episode.steps.index(step),
        ),
        *((mistake, step.reward + GAMMA * future) for mistake, future in futures),
    ]


def _target(old: float, new: float) -> float:
    """The one that takes a value from `old` to `new`."""
    return round(old + (new - old) / ALPHA, 9)

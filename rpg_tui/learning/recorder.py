"""Listens in on one episode of a learner: the moves that it made, and the values that it changed."""

import traceback
from typing import Literal, NamedTuple

from rpg_tui.game.rules import ACTIONS, Action, State
from rpg_tui.learning.learner import Learner, Table, best_actions
from rpg_tui.learning.textbook import TextbookTrainer, unnoticed

MAX_EVENTS = 10_000  # the rest of a longer episode is played, but not recorded

# "exploring" is a move other than its best, picked in a way of the learner's own.
Choice = Literal["random", "best guess", "exploring"]


class Step(NamedTuple):
    """One move, and what came of it."""

    state: State
    action: Action
    next_state: State | None
    reward: float
    choice: Choice
    values: list[float]  # of the state, as the move was made
    next_values: list[float]  # of the next state then; empty once the game is over


class Change(NamedTuple):
    """One value, before and after. The last four fields are known only if `update` made the change."""

    state: State
    action: Action
    old: float
    new: float
    target: float | None = None
    alpha: float | None = None
    table: str = ""  # named if it is not `self.q`
    line: int | None = None  # in the user's file


Event = Step | Change


def record_episode(trainer: TextbookTrainer) -> list[Event]:
    """Trains one episode, just as `run` would, and gives what happened in order.

    A change made without `update` is found by looking again at the states played from, between the moves.
    """
    learner = trainer.learner
    events: list[Event] = []
    choices: dict[tuple[State, Action], Choice] = {}
    last_seen: dict[State, list[float]] = {}

    def look_again() -> list[Change]:
        before = dict(last_seen)
        last_seen.update(zip(before, trainer.values_of(before), strict=True))
        return [
            Change(state, action, old[action], last_seen[state][action])
            for state, old in before.items()
            for action in ACTIONS
            if last_seen[state][action] != old[action]
        ]

    def note_step(state: State, action: Action, next_state: State | None, reward: float) -> None:
        if len(events) > MAX_EVENTS:
            return
        events.extend(look_again())
        state = State(*state)
        (values,) = trainer.values_of([state])
        (next_values,) = trainer.values_of([next_state]) if next_state else [[]]
        last_seen[state] = values
        by_values: Choice = "best guess" if action in best_actions(values) else "exploring"
        choice = choices.pop((state, action), by_values)
        events.append(Step(state, Action(action), next_state, reward, choice, values, next_values))

    class Listener(Learner):
        def choose(self, state: State) -> Action:
            with unnoticed(self):
                is_random = self.rng.random() < self.epsilon  # the draw that `choose` is about to make
            action = super().choose(state)
            choices[state, action] = "random" if is_random else "best guess"
            return action

        def update(self, state: State, action: Action, target: float, table: Table | None = None) -> None:
            if len(events) > MAX_EVENTS:
                super().update(state, action, target, table)
                return
            events.extend(look_again())
            row = (self.q if table is None else table)[state]
            old = list(row)
            super().update(state, action, target, table)
            look_again()  # so that this change is not found a second time
            names = {id(value): name for name, value in vars(self).items() if value is not self.q}
            name = "" if table is None else names.get(id(table), "")
            line = trainer.line_in(traceback.walk_stack(None))
            numbers = float(old[action]), float(row[action]), float(target), self.alpha
            events.append(Change(state, Action(action), *numbers, name, line))

    # The listener goes between the learner's class and `Learner`, so it also hears calls through super().
    own_class = type(learner)
    learner.__class__ = type(own_class.__name__, (own_class, Listener), {})
    learner.game.listener = note_step
    try:
        trainer.run(1)
    finally:
        learner.__class__ = own_class
        learner.game.listener = None
    return events + look_again()

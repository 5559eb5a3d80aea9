"""Listens in on one episode of a learner: the moves that it made, and the values that it changed."""

import sys
from traceback import walk_stack
from typing import Literal, NamedTuple

from rpg_tui.game.rules import ACTIONS, Action, State
from rpg_tui.learning.catalog import line_in
from rpg_tui.learning.learner import Learner, Table, best_actions
from rpg_tui.learning.textbook import TextbookTrainer

MAX_EVENTS = 5_000  # the rest of a longer episode is played, but not recorded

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
    epsilon: float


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
    own_class = type(learner)
    events: list[Event] = []
    random_moves: dict[State, Action] = {}
    last_seen: dict[State, list[float]] = {}

    def look_again() -> list[Change]:
        before = dict(last_seen)
        last_seen.update(zip(before, trainer.values_of(before).tolist(), strict=True))
        return [
            Change(state, action, old[action], last_seen[state][action])
            for state, old in before.items()
            for action in ACTIONS
            if last_seen[state][action] != old[action]
        ]

    def stop_listening() -> None:
        learner.__class__ = own_class
        trainer.game.listener = None

    def note_step(state: State, action: Action, next_state: State | None, reward: float) -> None:
        if len(events) > MAX_EVENTS:
            stop_listening()
        events.extend(look_again())
        state = State(*state)
        values, next_values = trainer.values_of([state, next_state or state]).tolist()
        last_seen[state] = values
        choice: Choice = "best guess" if action in best_actions(values) else "exploring"
        if random_moves.pop(state, None) == action:
            choice = "random"
        ahead = next_values if next_state else []
        events.append(Step(state, Action(action), next_state, reward, choice, values, ahead, learner.epsilon))

    class Listener(Learner):
        def _explore(self, state: State) -> Action:
            random_moves[state] = super()._explore(state)
            return random_moves[state]

        def update(self, state: State, action: Action, target: float, table: Table | None = None) -> None:
            events.extend(look_again())
            if table is None:
                table = self.q
            row = table[state]
            old = list(row)
            super().update(state, action, target, table)
            look_again()  # so that this change is not found a second time
            names = {id(value): name for name, value in vars(self).items() if value is not self.q}
            line = line_in(trainer.settings.method, walk_stack(sys._getframe()))
            numbers = float(old[action]), float(row[action]), float(target), self.alpha
            events.append(Change(state, Action(action), *numbers, names.get(id(table), ""), line))

    # The listener goes between the learner's class and `Learner`, so it also hears calls through super().
    learner.__class__ = type(own_class.__name__, (own_class, Listener), {})
    trainer.game.listener = note_step
    try:
        trainer.run(1)
    finally:
        stop_listening()
    return events + look_again()

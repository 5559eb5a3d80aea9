"""Says which rule a learner follows, or what is wrong with it. The learner plays as it likes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.graph import graph_of
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.learning.catalog import method_title
from rpg_tui.learning.comparing import (
    ALPHA,
    FUTURE_AFTER_THE_END,
    PROBE,
    Episode,
    Replay,
    common_mistake,
    first_wrong_value,
    own_settings,
    starts_as_given,
)
from rpg_tui.learning.learner import Table
from rpg_tui.learning.recorder import Change, Step, record_episode
from rpg_tui.learning.settings import KNOWN_RULES, TEXTBOOK_EPISODES
from rpg_tui.learning.textbook import TextbookTrainer

EPISODES = 100  # enough to meet states again, and to die in some games
EPISODES_TO_EXPLORE = 2_000  # in which even an ε of 0.001 shows
MARKER = 1e30  # a value that cannot be mistaken for gold, wherever it spreads


class Finding(NamedTuple):
    ok: bool
    matches: list[str]  # the known rules that give the learner's values
    sentence: str
    value: float | None = None  # its exact score, if it has been trained too


def check(method: str, against: str | None = None, rules: Rules = CLASSIC, seed: int = 0) -> Finding:
    """`against` is the rule that the learner should follow. Without one, any sound learner passes."""
    try:
        return _examine(TextbookTrainer(graph_of(rules), replace(PROBE, method=method, seed=seed)), against)
    except InputError as error:
        return Finding(False, [], str(error))


def _examine(trainer: TextbookTrainer, against: str | None) -> Finding:
    episodes = list(_record(trainer, EPISODES))
    can_be_replayed = all(_is_one_game(episode.steps) for episode in episodes)
    matches = []
    if can_be_replayed and starts_as_given(episodes):
        matches = [rule for rule in KNOWN_RULES if Replay(rule).agrees(episodes)]
    titles = " and ".join(map(method_title, matches))

    fault = _fault_of_any_learner(trainer, episodes)
    if against and not fault:
        if not can_be_replayed:
            fault = "An episode must play exactly one game, move after move, to its end."
        elif against in matches:
            fault = _never_explores(trainer, episodes)
        elif matches:
            fault = f"It is {titles}, where {method_title(against)} was asked for."
        elif near_miss := _near_miss([against], episodes):
            fault = near_miss
        elif trainer.learner.alpha != ALPHA:
            fault = "It changes self.alpha, which must stay as it was given."
        else:
            fault = f"It is not {method_title(against)}."
    if fault:
        evidence = first_wrong_value(against, episodes) if against and can_be_replayed else None
        return Finding(False, matches, f"{fault} {evidence}" if evidence else fault)
    if matches:
        return Finding(True, matches, f"It is {titles}.")
    hint = _near_miss(KNOWN_RULES, episodes) if can_be_replayed else None
    if hint is None:
        return Finding(True, [], "It follows none of the known rules. No fault was found.")
    return Finding(FUTURE_AFTER_THE_END not in hint, [], hint)


def _record(trainer: TextbookTrainer, count: int) -> Iterator[Episode]:
    known: Table = {}
    for number in range(1, count + 1):
        events = record_episode(trainer)
        steps = [event for event in events if isinstance(event, Step)]
        lines = {event.state: event.line for event in events if isinstance(event, Change)}
        before = {step.state: step.values for step in steps} | known
        known = dict(zip(before, trainer.values_of(before).tolist(), strict=True))
        yield Episode(number, steps, lines, before, known)


def _is_one_game(steps: list[Step]) -> bool:
    """Each move is made where the last one led, and only the last ends the game."""
    return [step.next_state for step in steps] == [*(step.state for step in steps[1:]), None]


def _near_miss(rules: Sequence[str], episodes: list[Episode]) -> str | None:
    for explanation, rule in product((own_settings, common_mistake), rules):
        if sentence := explanation(rule, episodes):
            return sentence
    return None


def _fault_of_any_learner(trainer: TextbookTrainer, episodes: list[Episode]) -> str | None:
    table = episodes[-1].after
    if len(table) == 1 and any(step.next_state for episode in episodes for step in episode.steps):
        return "It makes every move from the same state. Is `state = next_state` missing?"
    if all(episode.before == episode.after for episode in episodes):
        trainer.run(TEXTBOOK_EPISODES)  # it may learn in large batches
        if trainer.values_of(table).tolist() == list(table.values()):
            return "It changes no value at all. Its values must be in self.q, or be given by values(state)."
    elif len(table) > 1 and len(set(map(tuple, table.values()))) == 1:
        return "It keeps one row of values for all states. self.new_table() gives each state its own."
    if _has_a_future_after_the_end(trainer, table):
        return FUTURE_AFTER_THE_END
    return None


def _has_a_future_after_the_end(trainer: TextbookTrainer, states: Table) -> bool:
    """A row for None may be looked up and then not used. So the row is marked, to see if the mark spreads."""
    for table in list(vars(trainer.learner).values()):
        row = table.get(None) if isinstance(table, dict) else None
        if isinstance(row, list | tuple | np.ndarray | float) and np.any(row):
            marked = np.full(np.shape(row), MARKER)
            table[None] = marked if isinstance(row, np.ndarray) else marked.tolist()
            with suppress(InputError, OverflowError):  # what the mark breaks is not the learner's fault
                trainer.run(EPISODES)
            if abs(trainer.values_of(states)).max() > MARKER**0.5:
                return True
    return False


def _never_explores(trainer: TextbookTrainer, episodes: list[Episode]) -> str | None:
    for episode in chain(episodes, _record(trainer, EPISODES_TO_EXPLORE)):
        if any(step.choice != "best guess" for step in episode.steps):
            return None
    return "It never explores: every move is its best guess. self.choose(state) also makes random moves."

"""Practice: a deck of positions. A missed one returns the next day, and a solved one ever later."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice
from typing import NamedTuple

from rpg_tui.coach.grading import Verdict, grade
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.exact.surprises import is_close_call, is_puzzle
from rpg_tui.game import dice, words
from rpg_tui.game.errors import InputError
from rpg_tui.game.places import PLACES
from rpg_tui.game.roads import is_dated_order, road_rules
from rpg_tui.game.rules import CLASSIC, INVESTMENT, SAVE, Action, Rules, State
from rpg_tui.storage.record import Practised, Record

DECK_SIZE = 10
MOST_REPEATS = 7  # in a deck, so that there is always something new
RECENT_GAMES = 30  # searched for mistakes

Position = tuple[Rules, State]


class Problem(NamedTuple):
    rules: Rules
    state: State
    note: str
    solved: int = 0  # times in a row


class Practice:
    def __init__(self, deck: Iterator[Problem]) -> None:
        self._deck = deck
        self.problems = [next(deck)]  # those dealt so far; the last is on the table
        self.answers: list[Action] = []
        self.verdicts: list[Verdict] = []

    @property
    def problem(self) -> Problem:
        return self.problems[-1]

    @property
    def given(self) -> Action | None:
        """The answer to the problem on the table."""
        return self.answers[-1] if len(self.answers) == len(self.problems) else None

    @property
    def is_done(self) -> bool:
        return len(self.answers) == DECK_SIZE

    @property
    def summary(self) -> str:
        missed = sum(verdict.lost > 0 for verdict in self.verdicts)
        asked = len(self.verdicts)
        found = f"You found the best move in {asked - missed} of {words.counted(asked, 'position')}."
        return f"{found} What you missed returns from tomorrow." if missed else found

    def answer(self, action: Action, now: datetime) -> Practised:
        rules, state, _, solved = self.problem
        verdict = grade(rules, state, action)
        self.answers.append(action)
        self.verdicts.append(verdict)
        return Practised(rules, state, 0 if verdict.lost else solved + 1, now)

    def deal_next(self) -> None:
        self.problems.append(next(self._deck))


def days_away(solved: int) -> int:
    """1 after a miss, then 3, 9, 27…"""
    return int(3 ** min(solved, 7))


def deal(
    in_use: Rules, records: Sequence[Record], practised: Sequence[Practised], seed: int, now: datetime
) -> Iterator[Problem]:
    """The positions that are due, then the player's costliest new mistakes, then fresh ones.

    A fresh one takes a search, so each is found only when it is asked for.
    """
    answered = {(each.rules, each.state): each.answered for each in practised}
    repeats = chain(_due(in_use, practised, now), _mistakes(in_use, records, answered, now))
    deck = {problem[:2]: problem for problem in islice(repeats, MOST_REPEATS)}
    yield from deck.values()
    rng = random.Random(f"{seed} {len(practised)}")
    while len(deck) < DECK_SIZE:
        position = _fresh_position(rng)
        if position and position not in answered and position not in deck:
            deck[position] = Problem(*position, "A fresh position.")
            yield deck[position]


def _due(in_use: Rules, practised: Sequence[Practised], now: datetime) -> Iterator[Problem]:
    for rules, state, solved, answered in sorted(practised, key=lambda each: (each.solved, each.answered)):
        if _days_since(answered, now) >= days_away(solved) and _is_quick(rules, in_use):
            with suppress(InputError):  # a stored position may be one that cannot occur
                graph_of(rules).node(state)
                note = f"You have solved this {words.counted(solved, 'time')} running."
                yield Problem(rules, state, note if solved else "You missed this last time.", solved)


def _mistakes(
    in_use: Rules, records: Sequence[Record], answered: dict[Position, datetime], now: datetime
) -> Iterator[Problem]:
    """Today's wait until tomorrow, as the player has just seen their answers.

    A practised position counts again only if the player has gone wrong in it since.
    """
    # A quest that waits is left out, since the answers would give away the rest of it.
    earlier = (record for record in reversed(records) if _days_since(record.finished, now) > 0)
    costs: dict[Position, float] = defaultdict(float)
    for record in islice(earlier, RECENT_GAMES):
        if record.given_up or not record.is_readable or not _is_quick(record.game.rules, in_use):
            continue
        rules = record.game.rules
        for (state, action, _), turn in zip(record.game.moves, record.turns, strict=True):
            last_answer = answered.get((rules, state))
            if turn.agent is None and not (last_answer and last_answer >= record.finished):
                with suppress(InputError):
                    costs[rules, state] += grade(rules, state, action).lost
    for rules, state in sorted(filter(costs.get, costs), key=lambda at: -costs[at] / optimum(at[0])):
        yield Problem(rules, state, f"In your games this has cost {words.gap(rules, costs[rules, state])}.")


def _fresh_position(rng: random.Random) -> Position | None:
    """From best play on a new road with a target, if that game has a position worth asking about."""
    order = rng.sample(list(PLACES), CLASSIC.rounds)
    if is_dated_order(order):
        return None  # it could spoil a daily
    rules = road_rules(order, target=int(optimum(road_rules(order)) / 10) * 10)
    exact = solve(rules)
    moves = exact.play(rng.randrange(dice.FRESH_SEEDS)).moves
    for state, _, _ in rng.sample(moves, len(moves)):
        # Investing no gold at the Harbour is the same as saving.
        is_alike = rules.outcomes(state, INVESTMENT) == rules.outcomes(state, SAVE)
        if is_puzzle(exact, state) and not is_close_call(exact, state) and not is_alike:
            return rules, state
    return None


def _days_since(then: datetime, now: datetime) -> int:
    return (now.date() - then.astimezone(now.tzinfo).date()).days


def _is_quick(rules: Rules, in_use: Rules) -> bool:
    """A large game is practised only while it is the one in use, since it takes a while to solve."""
    return rules == in_use or rules.health * rules.rounds <= 400

"""Positions to practise on, and the answers given."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rpg_tui.coach.grading import Verdict, grade
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.game.rules import ACTIONS, Action, Rules, State
from rpg_tui.storage.record import Record

DECK_SIZE = 10
MOVES_TO_SEARCH = 1_000


class Problem(NamedTuple):
    state: State
    note: str


class Practice:
    def __init__(self, rules: Rules, problems: list[Problem]) -> None:
        self.rules, self.problems = rules, problems
        self.place = 0
        self.answers: list[Action] = []

    @property
    def problem(self) -> Problem:
        return self.problems[self.place]

    @property
    def given(self) -> Action | None:
        """The answer to the problem on the table."""
        return self.answers[self.place] if self.place < len(self.answers) else None

    @property
    def is_done(self) -> bool:
        return len(self.answers) == len(self.problems)

    @property
    def verdicts(self) -> list[Verdict]:
        return [grade(self.rules, p.state, a) for p, a in zip(self.problems, self.answers, strict=False)]

    def answer(self, action: Action) -> None:
        if self.given is None:
            self.answers.append(action)

    def deal_next(self) -> None:
        self.place = min(len(self.answers), len(self.problems) - 1)


def deal(rules: Rules, records: Sequence[Record], seed: int) -> list[Problem]:
    """The positions in which this player has lost most, filled up with tricky ones."""
    problems = [
        Problem(state, f"You have lost {words.gap(rules, lost)} here in all.")
        for state, lost in _losses(rules, records)[:DECK_SIZE]
    ]
    dealt = {problem.state for problem in problems}
    problems += [
        Problem(state, "A position to think about.") for state in _tricky(rules, seed) if state not in dealt
    ]
    return problems[:DECK_SIZE]


def _losses(rules: Rules, records: Sequence[Record]) -> list[tuple[State, float]]:
    played = Counter(
        (move.before, move.action)
        for record in records
        if record.game.rules == rules
        for move, turn in zip(record.game.moves, record.turns, strict=True)
        if not turn.by_agent
    )
    losses: dict[State, float] = {}
    for (state, action), times in played.items():
        if lost := grade(rules, state, action).lost:
            losses[state] = losses.get(state, 0) + times * lost
    return sorted(losses.items(), key=lambda item: -item[1])


def _tricky(rules: Rules, seed: int) -> list[State]:
    """Decisions from plausible games. Those in which the most gold right now is the wrong move come first."""
    rng = random.Random(seed)
    met: dict[State, None] = {}
    game = Game(rules, seed)
    for _ in range(MOVES_TO_SEARCH):
        met[game.state] = None
        game = game.play(rng.choice(ACTIONS) if rng.random() < 0.3 else solve(rules).choose(game))
        if game.is_over:
            game = Game(rules, game.seed + 1)

    def tempting(state: State) -> Verdict:
        return grade(rules, state, max(ACTIONS, key=lambda action: rules.mean_gold(state, action)))

    decisions = [state for state in met if tempting(state).is_decision]
    rng.shuffle(decisions)
    return sorted(decisions, key=lambda state: tempting(state).lost == 0)

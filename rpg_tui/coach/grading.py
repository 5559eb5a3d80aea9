"""Every move is graded here, and only the exact solver has a say.

A move's cost is V*(s) − Q*(s,a): how much less best play expects once the move is chosen. It is settled
before the die is thrown, so luck has no part in it.
"""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rpg_tui.exact.lookahead import check_floors
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.game.rules import ACTIONS, CLASSIC, Action, Rules, State


class Grade(IntEnum):
    BEST = 0
    GOOD = 1
    INACCURACY = 2
    MISTAKE = 3
    BLUNDER = 4

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


# The least cost of each grade under the classic rules. Other rules scale these by their optimum.
GRADE_FROM = {Grade.BLUNDER: 15, Grade.MISTAKE: 5, Grade.INACCURACY: 2, Grade.GOOD: 0}
MARKS = ("✓", "·", "?!", "?", "??")


class Verdict(NamedTuple):
    best: tuple[Action, ...]
    worth: float  # Q*(state, action)
    lost: float  # the cost, V*(state) − Q*(state, action)
    grade: Grade

    @property
    def is_decision(self) -> bool:
        """False where all moves are equal."""
        return len(self.best) < len(ACTIONS)

    @property
    def is_decided(self) -> bool:
        """Nothing could be won any more, so no move deserves to be called best."""
        return self.worth + self.lost == 0

    @property
    def name(self) -> str:
        return "decided" if self.is_decided else str(self.grade)


@lru_cache(maxsize=16_384)
def grade(rules: Rules, state: State, action: Action) -> Verdict:
    check_floors(rules)  # every game is graded, so none goes on with a false warning of doom
    exact = solve(rules)
    best = exact.best(state)
    values = exact.row(state)
    if action in best:
        return Verdict(best, max(values), 0.0, Grade.BEST)
    lost = max(values) - values[action]
    # Rounded, so that float error cannot give a cost of exactly 5 a better grade.
    scaled = round(lost * optimum(CLASSIC) / optimum(rules), 9)
    worst_met = next(each for each in GRADE_FROM if scaled >= GRADE_FROM[each])
    return Verdict(best, values[action], lost, worst_met)

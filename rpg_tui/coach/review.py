"""A game split into skill and luck: result = what best play expects − cost + luck."""

from collections.abc import Iterable
from functools import lru_cache
from math import isclose
from typing import NamedTuple

from rpg_tui.coach.grading import Verdict, grade
from rpg_tui.exact.solver import exact_value, optimum
from rpg_tui.game import words
from rpg_tui.game.game import Move
from rpg_tui.game.rules import Action, Rules
from rpg_tui.storage.record import Duel

STAR_LIMITS = (0.01, 0.1, 0.25)  # a star for each of these shares that the choices' cost stays under


class GradedMove(NamedTuple):
    move: Move
    verdict: Verdict
    luck: float  # V*(next state) − Q*(state, action)


class Review(NamedTuple):
    rules: Rules
    moves: tuple[GradedMove, ...]

    @property
    def expected(self) -> float:
        return optimum(self.rules)

    @property
    def lost(self) -> float:
        return sum(graded.verdict.lost for graded in self.moves)

    @property
    def share_lost(self) -> float:
        """Of the optimum, so that games on different roads compare.

        A lucky player can throw away more than there was at the start. That counts as all of it.
        """
        return min(1.0, self.lost / self.expected) if self.lost else 0.0

    @property
    def luck(self) -> float:
        return sum(graded.luck for graded in self.moves)

    @property
    def final_gold(self) -> int:
        return self.moves[-1].move.after.gold

    @property
    def result(self) -> int:
        return self.rules.payoff(self.final_gold)

    @property
    def decisions(self) -> list[GradedMove]:
        return [graded for graded in self.moves if graded.verdict.is_decision]

    @property
    def accuracy(self) -> str:
        costs = [graded.verdict.lost for graded in self.decisions]
        if not costs:
            return "no choice mattered"
        return f"{costs.count(0)} of {words.counted(len(costs), 'decision')} best"

    @property
    def stars(self) -> int:
        share = round(self.share_lost, 9)  # so that float rounding cannot put exactly a tenth under a tenth
        return sum(share < limit for limit in STAR_LIMITS)

    def against(self, other: "Review") -> Duel:
        """Whoever's choices cost less wins, because gold is mostly luck."""
        if isclose(self.lost, other.lost, abs_tol=1e-9 * self.expected):
            return "drawn"
        return "won" if self.lost < other.lost else "lost"

    def ledger_line(self) -> str:
        """Luck takes up the rounding, so that the figures still add up."""
        expected = round(self.expected, 1)
        lost = round(self.lost, 1)
        luck = round(self.result - expected + lost, 1)
        dice = f"the dice {'took' if luck < 0 else 'gave'} {abs(luck):,.1f}"
        if self.rules.target is None:
            choices = f"your choices cost {lost:,.1f}"
            return f"Best play expects {expected:,.1f}, {choices}, {dice}, you got {self.result:,}."
        return (
            f"Your chance went from {expected:.1f}% to {self.result}%. "
            f"Your choices cost {lost:.1f} percentage points, and {dice}."
        )


def review(rules: Rules, moves: Iterable[Move]) -> Review:
    return Review(rules, tuple(_graded(rules, move) for move in moves))


@lru_cache(maxsize=16_384)
def _graded(rules: Rules, move: Move) -> GradedMove:
    """A move takes V* from one state to the next in two steps: the choice's cost, then the die's luck."""
    verdict = grade(rules, move.before, move.action)
    luck = exact_value(rules, move.after) - verdict.worth if move.action == Action.ADVENTURE else 0.0
    return GradedMove(move, verdict, luck)

"""A game split into skill and luck: result = what best play expects − losses + luck."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rpg_tui.coach.grading import Verdict, grade
from rpg_tui.exact.solver import exact_value
from rpg_tui.game import words
from rpg_tui.game.game import Move
from rpg_tui.game.rules import Action, Rules


class GradedMove(NamedTuple):
    move: Move
    verdict: Verdict
    luck: float  # V*(next state) − Q*(state, action)


class Review(NamedTuple):
    rules: Rules
    moves: tuple[GradedMove, ...]

    @property
    def expected(self) -> float:
        return exact_value(self.rules, self.rules.start)

    @property
    def lost(self) -> float:
        return sum(graded.verdict.lost for graded in self.moves)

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
    def best_decisions(self) -> int:
        return sum(graded.verdict.lost == 0 for graded in self.decisions)

    def ledger(self) -> tuple[float, float, float]:
        """Expected, lost and luck to one decimal. Luck takes up the rounding, so that they still add up."""
        expected, lost = round(self.expected, 1), round(self.lost, 1)
        return expected, lost, round(self.result - expected + lost, 1)

    def ledger_line(self) -> str:
        expected, lost, luck = self.ledger()
        rules = self.rules
        return (
            f"Best play expects {words.amount(rules, expected)}, "
            f"your choices cost {words.amount(rules, lost)}, "
            f"the dice {'took' if luck < 0 else 'gave'} {words.amount(rules, abs(luck))}, "
            f"you got {self.result:,}{'' if rules.target is None else '%'}."
        )


def review(rules: Rules, moves: Iterable[Move]) -> Review:
    return Review(rules, tuple(_graded(rules, move) for move in moves))


@lru_cache(maxsize=16_384)
def _graded(rules: Rules, move: Move) -> GradedMove:
    verdict = grade(rules, move.before, move.action)
    luck = exact_value(rules, move.after) - verdict.worth if move.action == Action.ADVENTURE else 0.0
    return GradedMove(move, verdict, luck)

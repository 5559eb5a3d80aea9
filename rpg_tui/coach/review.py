"""A game split into skill and luck: result = what best play expects − losses + luck."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rpg_tui.coach.grading import Verdict, grade
from rpg_tui.exact.solver import exact_value, optimum, solve
from rpg_tui.game import words
from rpg_tui.game.game import Game, Move
from rpg_tui.game.rules import TIE_TOLERANCE, Action, Rules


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
        """Of the optimum, so that games on different roads compare."""
        return self.lost / self.expected if self.lost else 0.0

    @property
    def prospects(self) -> list[float]:
        """What best play expects at the start and after each move."""
        return [self.expected, *(exact_value(self.rules, graded.move.after) for graded in self.moves)]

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

    @property
    def accuracy(self) -> tuple[int, int]:
        return self.best_decisions, len(self.decisions)

    def lead_over(self, other: "Review") -> float:
        """How much less this game's choices lost than the other's; 0 if only rounding tells them apart."""
        lead = other.lost - self.lost
        return (
            0.0
            if abs(lead) <= TIE_TOLERANCE * max(*self.prospects, *other.prospects) * len(self.moves)
            else lead
        )

    def ledger(self) -> tuple[float, float, float]:
        """Expected, lost and luck to one decimal. Luck takes up the rounding, so that they still add up."""
        expected = round(self.expected, 1)
        lost = round(self.lost, 1)
        return expected, lost, round(self.result - expected + lost, 1)

    def ledger_line(self) -> str:
        expected, lost, luck = self.ledger()
        rules = self.rules
        unit = "" if self.rules.target is None else " points"
        return (
            f"Best play expects {words.amount(rules, expected)}, your choices cost {lost:,.1f}{unit}, "
            f"the dice {'took' if luck < 0 else 'gave'} {abs(luck):,.1f}{unit}, "
            f"you got {self.result:,}{'' if rules.target is None else '%'}."
        )


def review(rules: Rules, moves: Iterable[Move]) -> Review:
    return Review(rules, tuple(_graded(rules, move) for move in moves))


def best_line(beside: Game) -> Game:
    """Best play on a game's dice. Of tied moves it takes that game's, so the two part only where it erred."""
    exact = solve(beside.rules)
    game = beside.rewound(0)
    played = {move.before: move.action for move in beside.moves}
    while not game.is_over:
        action = played.get(game.state)
        game = game.play(
            action if action is not None and action in exact.best(game.state) else exact.choose(game)
        )
    return game


@lru_cache(maxsize=16_384)
def _graded(rules: Rules, move: Move) -> GradedMove:
    verdict = grade(rules, move.before, move.action)
    luck = exact_value(rules, move.after) - verdict.worth if move.action == Action.ADVENTURE else 0.0
    return GradedMove(move, verdict, luck)

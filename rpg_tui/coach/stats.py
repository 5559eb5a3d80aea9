"""The player's record. Skill figures come only from unassisted games under the rules in use."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from rpg_tui.coach.grading import Grade
from rpg_tui.coach.review import GradedMove, Review, review
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.storage.record import Outcome, Record

TREND_POINTS = 100
OUTCOMES: tuple[Outcome, ...] = ("won", "lost", "drawn")


@dataclass(frozen=True)
class Stats:
    """A figure is None until there is a game to take it from."""

    games: int
    assisted_games: int
    other_rules_games: int
    rated_games: int
    lost_per_decision: float | None
    accuracy: float | None
    agreement: float | None
    mean_result: float | None
    mean_without_luck: float | None
    duels: dict[Outcome, int]
    commonest_mistake: str | None
    trend: list[tuple[int, float]]  # rated games played, and the recent loss per decision by then

    def lines(self, rules: Rules) -> list[tuple[str, str]]:
        def amount(value: float | None) -> str:
            return "–" if value is None else words.amount(rules, value)

        def share(value: float | None) -> str:
            return "–" if value is None else words.percent(value)

        return [
            ("Games", f"{self.games:,}"),
            ("  assisted", f"{self.assisted_games:,}"),
            ("  under other rules", f"{self.other_rules_games:,}"),
            ("  rated", f"{self.rated_games:,}"),
            (
                f"{'Gold' if rules.target is None else 'Chance'} lost per decision",
                amount(self.lost_per_decision),
            ),
            ("Best moves", share(self.accuracy)),
            ("Agreed with the agent", share(self.agreement)),
            ("Average result", amount(self.mean_result)),
            ("  with luck taken out", amount(self.mean_without_luck)),
            ("Duels won–lost–drawn", "–".join(str(self.duels[outcome]) for outcome in OUTCOMES)),
        ]


def stats_of(records: Sequence[Record], rules: Rules) -> Stats:
    under_rules = [record for record in records if record.game.rules == rules]
    rated = [record for record in under_rules if not record.assisted]
    reviews = [review(rules, record.game.moves) for record in rated]
    decisions = [graded for each in reviews for graded in each.decisions]
    agreed = [
        graded.move.action in turn.suggested
        for record, each in zip(rated, reviews, strict=True)
        for graded, turn in zip(each.moves, record.turns, strict=True)
        if graded.verdict.is_decision
    ]
    return Stats(
        games=len(records),
        assisted_games=sum(record.assisted for record in records),
        other_rules_games=len(records) - len(under_rules),
        rated_games=len(rated),
        lost_per_decision=_mean([graded.verdict.lost for graded in decisions]),
        accuracy=_mean([graded.verdict.lost == 0 for graded in decisions]),
        agreement=_mean(agreed),
        mean_result=_mean([each.result for each in reviews]),
        mean_without_luck=_mean([each.result - each.luck for each in reviews]),
        duels={
            outcome: sum(record.duel.outcome == outcome for record in rated if record.duel)
            for outcome in OUTCOMES
        },
        commonest_mistake=_commonest_mistake(decisions),
        trend=_trend(reviews),
    )


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def _commonest_mistake(decisions: list[GradedMove]) -> str | None:
    kinds = Counter(
        (graded.move.action, graded.verdict.best[0])
        for graded in decisions
        if graded.verdict.grade >= Grade.INACCURACY
    )
    if not kinds:
        return None
    (played, best), count = kinds.most_common(1)[0]
    return f"{words.DOING[played]} when {words.DOING[best]} was better ({words.counted(count, 'time')})"


def _trend(reviews: list[Review]) -> list[tuple[int, float]]:
    """A moving average over the last 5 games, or over a twentieth of them when there are many."""
    lost = np.cumsum([0.0, *(each.lost for each in reviews)])
    decisions = np.cumsum([0, *(len(each.decisions) for each in reviews)])
    ends = np.linspace(1, len(reviews), min(TREND_POINTS, len(reviews))).round().astype(int)
    starts = np.maximum(0, ends - max(5, len(reviews) // 20))
    average = (lost[ends] - lost[starts]) / np.maximum(1, decisions[ends] - decisions[starts])
    return list(zip(ends.tolist(), average.tolist(), strict=True))

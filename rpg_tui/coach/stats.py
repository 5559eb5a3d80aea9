"""The player's record: games under the rules in use, and all quests together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import get_args

import numpy as np

from rpg_tui.coach.grading import Grade
from rpg_tui.coach.habits import costliest_habit
from rpg_tui.coach.progress import streak
from rpg_tui.coach.review import GradedMove, review
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, Rules
from rpg_tui.storage.record import IN_TRAINING, Outcome, Record

TREND_POINTS = 100

Trend = list[tuple[int, float]]  # games played, and the recent loss by then


@dataclass(frozen=True)
class Stats:
    """A figure is None until there is a game to take it from."""

    games: int
    assisted_games: int
    other_rules_games: int
    given_up_games: int
    skipped_games: int
    rated_games: int
    lost_per_decision: float | None
    accuracy: float | None
    agreement: float | None
    mean_result: float | None
    mean_without_luck: float | None
    duels: dict[Outcome, int]
    commonest_mistake: str | None
    costliest_habit: str | None
    trend: Trend  # per decision
    streak: int
    rated_quests: int
    mean_stars: float | None
    quest_share_lost: float | None
    quest_trend: Trend  # as a share of the optimum

    def game_lines(self, rules: Rules) -> list[tuple[str, str]]:
        def amount(value: float | None) -> str:
            return "–" if value is None else words.amount(rules, value)

        lost = "–" if self.lost_per_decision is None else words.gap(rules, self.lost_per_decision)
        return [
            ("Rated games", f"{self.rated_games:,}"),
            ("Lost per decision", lost),
            ("Best moves", _share(self.accuracy)),
            ("Agreed with the agent", _share(self.agreement)),
            ("Average result", amount(self.mean_result)),
            ("  with luck taken out", amount(self.mean_without_luck)),
            ("Duels won–lost–drawn", "–".join(map(str, self.duels.values()))),
        ]

    def quest_lines(self) -> list[tuple[str, str]]:
        return [
            ("Daily streak", words.counted(self.streak, "day")),
            ("Rated quests", f"{self.rated_quests:,}"),
            ("Stars a quest", "–" if self.mean_stars is None else f"{self.mean_stars:.1f}"),
            ("Optimum lost by choices", _share(self.quest_share_lost)),
        ]

    def count_line(self) -> str:
        counts = {
            "assisted": self.assisted_games,
            "under other rules": self.other_rules_games,
            "given up": self.given_up_games,
        }
        parts = [words.counted(self.games, "game"), *(f"{n:,} {kind}" for kind, n in counts.items() if n)]
        return ", ".join(parts) + f"; {self.skipped_games:,} unreadable" * (self.skipped_games > 0)


def stats_of(records: Sequence[Record], rules: Rules, today: date, skipped: int = 0) -> Stats:
    under_rules = [record for record in records if record.game.rules == rules]
    rated = [record for record in under_rules if record.rated and not record.given_up]
    reviews = [review(rules, record.game.moves) for record in rated]
    decisions = [graded for each in reviews for graded in each.decisions]
    agreed = [
        graded.move.action in turn.suggested
        for record, each in zip(rated, reviews, strict=True)
        for graded, turn in zip(each.moves, record.turns, strict=True)
        if graded.verdict.is_decision and 0 < len(turn.suggested) < len(ACTIONS)
    ]
    duels = [
        "lost" if record.forfeited else record.duel.outcome
        for record in under_rules
        if record.duel and record.counts_as_contest and not record.duel.rival.endswith(IN_TRAINING)
    ]
    quests = [record.quest for record in records if record.quest and record.rated]
    stars = [record.quest.stars for record in records if record.quest and record.counts_as_contest]
    shares = [quest.share_lost for quest in quests if quest.share_lost is not None]
    return Stats(
        games=len(records),
        assisted_games=sum(record.assisted for record in records),
        other_rules_games=len(records) - len(under_rules),
        given_up_games=sum(record.given_up for record in records),
        skipped_games=skipped,
        rated_games=len(rated),
        lost_per_decision=_mean([graded.verdict.lost for graded in decisions]),
        accuracy=_mean([graded.verdict.lost == 0 for graded in decisions]),
        agreement=_mean(agreed),
        mean_result=_mean([each.result for each in reviews]),
        mean_without_luck=_mean([each.expected - each.lost for each in reviews]),
        duels={outcome: duels.count(outcome) for outcome in get_args(Outcome)},
        commonest_mistake=_commonest_mistake(decisions),
        costliest_habit=costliest_habit(
            [r for r in records if r.rated and not r.given_up and (r.quest or r.game.rules == rules)]
        ),
        trend=_trend([each.lost for each in reviews], [len(each.decisions) for each in reviews]),
        streak=streak([record.quest for record in records if record.quest], today),
        rated_quests=len(quests),
        mean_stars=_mean(stars),
        quest_share_lost=_mean(shares),
        quest_trend=_trend(shares, [1] * len(shares)),
    )


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def _share(value: float | None) -> str:
    return "–" if value is None else words.percent(value)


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


def _trend(losses: list[float], counts: list[int]) -> Trend:
    """A moving average over the last 5 games, or over a twentieth of them when there are many."""
    lost = np.cumsum([0.0, *losses])
    counted = np.cumsum([0, *counts])
    ends = np.linspace(1, len(losses), min(TREND_POINTS, len(losses))).round().astype(int)
    starts = np.maximum(0, ends - max(5, len(losses) // 20))
    average = (lost[ends] - lost[starts]) / np.maximum(1, counted[ends] - counted[starts])
    return list(zip(ends.tolist(), average.tolist(), strict=True))

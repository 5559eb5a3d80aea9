"""The player's record: all quests together, and the games under the rules in use."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from statistics import fmean

import numpy as np

from rpg_tui.coach.faults import Fault, fault_of
from rpg_tui.coach.grading import Grade
from rpg_tui.coach.progress import default_ai, streaks
from rpg_tui.coach.review import GradedMove, review
from rpg_tui.game import words
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, Rules
from rpg_tui.storage.record import DUELS, Duel, Record

TREND_POINTS = 100
RECENT_GAMES = 15  # for the costliest habit
CHECKED_QUESTS = 30  # an older quest counts by its stored result, since reading years of roads takes seconds

Trend = list[tuple[int, float]]  # games played, and the recent cost by then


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
    duels: dict[Duel, int]
    commonest_mistake: str | None
    costliest_habit: str | None
    trend: Trend  # per decision
    streak: int
    best_streak: int
    rated_quests: int
    mean_stars: float | None
    quest_share_lost: float | None
    quest_trend: Trend  # as a share of the optimum

    def quest_figures(self) -> dict[str, str]:
        """Here and below, only those that the player's games give."""
        figures = {}
        if self.best_streak:
            figures["Streak"] = words.counted(self.streak, "day")
            figures["Best streak"] = words.counted(self.best_streak, "day")
        if self.mean_stars is not None:
            figures["Rated quests"] = f"{self.rated_quests:,}"
            figures["Average stars"] = f"{self.mean_stars:.1f}"
        if self.quest_share_lost is not None:
            figures["Average cost of choices"] = words.percent(self.quest_share_lost)
        if any(self.duels.values()):
            figures["Won–lost–drawn with the AI"] = "–".join(map(str, self.duels.values()))
        return figures

    def game_figures(self, rules: Rules) -> dict[str, str]:
        figures = {}
        if self.mean_result is not None and self.mean_without_luck is not None:
            figures["Rated games"] = f"{self.rated_games:,}"
            figures["Average result"] = words.amount(rules, self.mean_result)
            figures["  with luck taken out"] = words.amount(rules, self.mean_without_luck)
        if self.lost_per_decision is not None and self.accuracy is not None:
            figures["Cost per move"] = words.gap(rules, self.lost_per_decision)
            figures["Best moves"] = words.percent(self.accuracy)
        if self.agreement is not None:
            figures["Agreed with the AI"] = words.percent(self.agreement)
        return figures

    def count_line(self) -> str:
        counts = {
            "with help": self.assisted_games,
            "unfinished": self.given_up_games,
            "unreadable": self.skipped_games,
        }
        parts = [f"{count:,} {kind}" for kind, count in counts.items() if count]
        return ", ".join([words.counted(self.games, "game"), *parts])

    def advice(self) -> str:
        if self.costliest_habit:
            return f"Your costliest habit is {self.costliest_habit}."
        if self.trend or self.quest_trend:
            return "You made no mistakes in your recent rated games."
        return "A game is rated if you play it without help, as you do today's road."


def stats_of(stored: Sequence[Record], rules: Rules, today: date, skipped: int = 0) -> Stats:
    old = {record.token for record in stored[:-CHECKED_QUESTS] if record.is_quest}
    records = [record for record in stored if record.token in old or record.is_readable]
    under_rules = [record for record in records if record.is_under(rules)]
    rated = [record for record in under_rules if record.rated and not record.given_up and record.is_readable]
    reviews = [review(rules, record.game.moves) for record in rated]
    decisions = [graded for each in reviews for graded in each.decisions]
    agreed = [
        graded.move.action in turn.suggested
        for record, each in zip(rated, reviews, strict=True)
        for graded, turn in zip(each.moves, record.turns, strict=True)
        if graded.verdict.is_decision and 0 < len(turn.suggested) < len(ACTIONS)
    ]
    quests = [record for record in records if record.is_quest and record.rated and not record.is_waiting]
    shares = [min(1, quest.share_lost) for quest in quests if quest.share_lost is not None]
    duels = [quest.duel for quest in quests if quest.rival == default_ai(quest.road or "")]
    duels += map(_stored_duel, under_rules)
    played = [
        each
        for each in records
        if each.rated and not each.given_up and (each.is_quest or each.is_under(rules))
    ]
    streak, best_streak = streaks(records, today)
    return Stats(
        games=len(records),
        assisted_games=sum(record.assisted for record in records),
        other_rules_games=len(records) - len(under_rules),
        given_up_games=sum(record.given_up for record in records),
        skipped_games=skipped + len(stored) - len(records),
        rated_games=len(rated),
        lost_per_decision=_mean([graded.verdict.lost for graded in decisions]),
        accuracy=_mean([graded.verdict.lost == 0 for graded in decisions]),
        agreement=_mean(agreed),
        mean_result=_mean([each.result for each in reviews]),
        mean_without_luck=_mean([each.expected - each.lost for each in reviews]),
        duels={result: duels.count(result) for result in DUELS},
        commonest_mistake=_commonest_mistake(decisions),
        costliest_habit=_costliest_habit([record for record in played[-RECENT_GAMES:] if record.is_readable]),
        trend=_trend([each.lost for each in reviews], [len(each.decisions) for each in reviews]),
        streak=streak,
        best_streak=best_streak,
        rated_quests=len(quests),
        mean_stars=_mean([quest.stars or 0 for quest in quests]),
        quest_share_lost=_mean(shares),
        quest_trend=_trend(shares, [1] * len(shares)),
    )


def _stored_duel(record: Record) -> Duel | None:
    """A duel from before 0.3.0 counts as it did then."""
    if record.is_quest or record.replay or str(record.rival).endswith(" in training"):
        return None
    if record.duel and record.forfeited:
        return "lost"
    return None if record.assisted else record.duel


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def _commonest_mistake(decisions: list[GradedMove]) -> str | None:
    mistakes = (graded for graded in decisions if graded.verdict.grade >= Grade.INACCURACY)
    kinds = Counter((graded.move.action, graded.verdict.best[0]) for graded in mistakes)
    if not kinds:
        return None
    (played, best), count = kinds.most_common(1)[0]
    return f"{words.DOING[played]} when {words.DOING[best]} was better ({words.counted(count, 'time')})"


def _costliest_habit(recent: list[Record]) -> str | None:
    """The kind of mistake that cost most, as a share of the optimum so that all roads compare."""
    costs: dict[Fault, float] = defaultdict(float)
    for record in recent:
        with suppress(InputError):  # rules too large to solve
            game = review(record.game.rules, record.game.moves)
            for (state, action, _), verdict, _ in game.moves:
                if verdict.lost:
                    costs[fault_of(game.rules, state, action)] += verdict.lost / game.lost * game.share_lost
    if not costs:
        return None
    habit = max(costs, key=costs.__getitem__)
    price = words.percent(costs[habit] / len(recent))
    games = words.counted(len(recent), "rated game")
    return f"{habit.value}, which cost {price} of what best play gets in your last {games}"


def _trend(losses: list[float], counts: list[int]) -> Trend:
    """A moving average over the last 5 games, or over a twentieth of them when there are many."""
    lost = np.cumsum([0.0, *losses])
    counted = np.cumsum([0, *counts])
    ends = np.linspace(1, len(losses), min(TREND_POINTS, len(losses))).round().astype(int)
    starts = np.maximum(0, ends - max(5, len(losses) // 20))
    average = (lost[ends] - lost[starts]) / np.maximum(1, counted[ends] - counted[starts])
    return list(zip(ends.tolist(), average.tolist(), strict=True))


def sparkline(trend: Trend, width: int) -> str:
    step = len(trend) // width + 1
    first = (len(trend) - 1) % step  # so that the latest is among them
    costs = [cost for _, cost in trend[first::step]]
    return words.sparkline(costs, 0, max(costs))

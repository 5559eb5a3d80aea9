from datetime import timedelta

import pytest
from helpers import NOON, new_session, play, play_as, quest_session
from pytest import approx

from rpg_tui import api
from rpg_tui.coach import progress
from rpg_tui.coach.stats import stats_of
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.storage.history import History
from rpg_tui.storage.record import Record


def stats(rules=CLASSIC):
    return stats_of(History().records(), rules, NOON.date())


def test_skill_figures_leave_out_assisted_games_replays_and_other_rules():
    play(new_session("off"), "aasii")
    play(new_session("off"), "aaaii")
    play(new_session("always", seed=1), "iiii")
    play(new_session("off", "exact", Rules(rounds=1)), "s")
    found = stats()
    assert (found.games, found.assisted_games, found.other_rules_games, found.rated_games) == (4, 1, 1, 1)
    assert (found.lost_per_decision, found.mean_without_luck) == (approx(29.8 / 5), approx(79.368 - 29.8))
    assert (found.accuracy, found.agreement, found.mean_result) == (0.6, 0.6, 67)
    assert found.commonest_mistake == "saving when adventuring was better (1 time)"
    assert found.costliest_habit == (
        "investing when the purse is too small, which cost 22.7% of what best play gets "
        "in your last 1 rated game"
    )
    assert found.trend == [(1, approx(5.96))]


def test_a_blank_agent_agrees_with_nobody():
    play(new_session("off", "random"), "aasii")
    assert (stats().rated_games, stats().agreement) == (1, None)


def test_the_record_against_the_ai_holds_rated_quests_against_the_default_one():
    play(quest_session("8"), "sssss")
    play_as(quest_session("8"), api.solve(api.road(8)))  # a replay
    play_as(quest_session("9", rival="random"), api.solve(api.road(9)))
    play_as(quest_session(CLASSIC), api.solve())
    play(quest_session("10"), "s")  # it waits
    found = stats()
    assert (found.duels, found.given_up_games) == ({"won": 0, "lost": 1, "drawn": 1}, 1)
    assert (found.rated_quests, found.mean_stars, found.quest_share_lost) == (3, 2, approx(1 / 3))
    assert found.quest_figures()["Won–lost–drawn with the AI"] == "0–1–1"


def test_only_figures_that_the_players_games_give_are_shown():
    assert (stats().quest_figures(), stats().game_figures(CLASSIC)) == ({}, {})
    play(quest_session("8"), "sssss")
    assert "Average stars" in stats().quest_figures() and stats().game_figures(CLASSIC) == {}


def quest(road="1", day=None, stars=0, finished=True):
    return Record("", NOON, "", 0, "", "q", False, not finished, road=road, day=day, stars=stars)


@pytest.mark.parametrize(
    ("tries", "streaks"),
    [
        ([], (0, 0)),
        ([(2, True), (1, True)], (2, 2)),
        ([(2, True), (1, True), (0, True)], (3, 3)),
        ([(3, True), (2, True)], (0, 2)),
        ([(5, True), (4, True), (3, True), (1, True), (0, True)], (2, 3)),
        ([(2, True), (1, False), (0, True), (0, True)], (1, 1)),
        ([(1, True), (0, False)], (1, 1)),
    ],
)
def test_the_streak_counts_days_whose_quest_was_finished(tries, streaks):
    quests = [quest(day=NOON.date() - timedelta(ago), finished=finished) for ago, finished in tries]
    assert progress.streaks(quests, NOON.date()) == streaks


def test_a_star_opens_the_next_road_and_the_best_is_kept():
    quests = [quest("first-steps", stars=2), quest("first-steps"), quest("market-day")]
    assert (progress.best_stars(quests)["first-steps"], progress.next_road(quests)) == (2, "market-day")

from datetime import timedelta

import pytest
from helpers import NOON, SEED, new_session, play, play_as, quest_session
from pytest import approx

from rpg_tui import api
from rpg_tui.coach import progress
from rpg_tui.coach.stats import stats_of
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.storage.history import History
from rpg_tui.storage.record import QuestResult


def stats(rules=CLASSIC):
    return stats_of(History().records(), rules, NOON.date())


def duel(letters, seed, agent="textbook"):
    session = new_session("off", agent, seed=seed)
    session.toggle_duel()
    return play(session, letters)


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
    assert (
        found.costliest_habit
        == "investing when the purse is too small, 18.0 gold a game over your last 1 rated game"
    )
    assert found.trend == [(1, approx(5.96))]


def test_a_blank_agent_agrees_with_nobody():
    play(new_session("off", "random"), "aasii")
    assert (stats().rated_games, stats().agreement) == (1, None)


def test_duels_are_counted_and_one_that_was_left_is_lost_but_has_no_loss_figure():
    duel("aaaii", SEED + 1)
    duel("iiii", 2)
    duel("i", 3)
    found = stats()
    assert (found.duels, found.given_up_games, found.rated_games) == ({"won": 1, "lost": 2, "drawn": 0}, 1, 2)
    assert ("Duels won–lost–drawn", "1–2–0") in found.game_lines(CLASSIC)


def test_a_rival_in_training_is_not_beaten_for_the_record():
    session = new_session("off", rules=Rules(rounds=1))
    session.toggle_duel()
    assert play(session, "a").last_record.duel.rival == "q in training"
    assert sum(stats(Rules(rounds=1)).duels.values()) == 0


def test_quests_are_rated_together_by_the_share_lost():
    play_as(quest_session("7"), api.solve(api.road(7)))
    poor = play(quest_session("8"), "sssss").match.review
    play(quest_session("8", seed=1), "iiiii")  # a second quest on the road
    play(quest_session("9"), "s")
    found = stats()
    assert (found.rated_quests, found.mean_stars) == (3, 1)
    assert found.quest_share_lost == approx(poor.lost / poor.expected / 2)


@pytest.mark.parametrize(
    ("tries", "days"),
    [
        ([], 0),
        ([(2, True), (1, True)], 2),
        ([(2, True), (1, True), (0, True)], 3),
        ([(3, True), (2, True)], 0),
        ([(3, True), (1, True), (0, True)], 2),
        ([(2, True), (1, False), (1, True), (0, True)], 1),
        ([(1, True), (1, False), (0, False), (0, True)], 1),
    ],
)
def test_the_streak_counts_days_whose_first_try_was_finished(tries, days):
    quests = [
        QuestResult("1", NOON.date() - timedelta(ago), 0, 0.5 if finished else None)
        for ago, finished in tries
    ]
    assert progress.streak(quests, NOON.date()) == days


def test_a_star_opens_the_next_road_and_the_best_is_kept():
    quests = [
        QuestResult(road, None, stars, 0)
        for road, stars in (("first-steps", 2), ("first-steps", 0), ("market-day", 0))
    ]
    assert progress.best_stars(quests) == {"first-steps": 2, "market-day": 0}
    assert (progress.open_roads(quests), progress.next_road(quests)) == (
        ["first-steps", "market-day"],
        "market-day",
    )


def test_help_does_not_take_a_contest_off_the_record():
    for session, rest in ((duel("a", SEED + 1), "aaii"), (play(quest_session(), "s"), "ssss")):
        session.match.hint()
        play(session, rest)
    found = stats()
    assert (found.duels["lost"], found.duels["won"], found.mean_stars, found.rated_games) == (1, 0, 0, 0)

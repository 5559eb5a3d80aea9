from datetime import timedelta

import pytest
from helpers import NOON, A, S, best_letters, game_of, new_session, play, play_as, quest_session
from pytest import approx

from rpg_tui import api
from rpg_tui.api import CLASSIC, InputError, Rules
from rpg_tui.coach.progress import streaks
from rpg_tui.coach.review import review
from rpg_tui.game.roads import campaign
from rpg_tui.play import reports
from rpg_tui.play.match import Venue
from rpg_tui.play.quest import next_quest, open_day, open_quest
from rpg_tui.storage.history import History
from rpg_tui.storage.keeper import Keeper

TODAY = "2027-01-02"


@pytest.fixture(autouse=True)
def at_noon(monkeypatch):
    monkeypatch.setattr("rpg_tui.game.clock.now", lambda: NOON)


def play_best(session):
    return play(session, best_letters(session.match))


@pytest.mark.parametrize(
    ("road", "seed", "letters", "share", "stars"),
    [("market-day", 316574, "aaii", 0.032, 2), ("256", 256, "sssss", 1, 0), ("63", 63, "assii", 1, 0)],
)
def test_stars_go_by_the_share_that_the_choices_cost(road, seed, letters, share, stars):
    record = play(quest_session(road, seed, "exact"), letters).match.record
    assert (record.share_lost, record.stars) == (approx(share, abs=0.001), stars)


@pytest.mark.parametrize(
    ("pay", "stars", "shown"),
    [
        (10_000, 3, None),
        (9_901, 3, "0.9%"),
        (9_900, 2, "1%"),
        (9_001, 2, "9.9%"),
        (9_000, 1, "10%"),
        (7_501, 1, "24.9%"),
        (7_500, 0, "25%"),
    ],
)
def test_each_limit_of_the_stars_and_the_share_that_is_shown_beside_them(pay, stars, shown):
    """One round, in which adventuring ends with 10,000 gold and saving with `pay`."""
    rules = Rules(rounds=1, gold=pay, max_damage=1, gold_per_damage=10_000 - pay, multiplier=1)
    record = play(quest_session(rules, rival="exact"), "s").match.record
    sentence = (
        f"Your choices cost {shown} of best play's expected gold." if shown else "Every choice was the best."
    )
    assert (record.stars, reports.quest_result(record)[0]) == (stars, sentence)


def test_a_cost_above_all_that_there_was_is_not_put_in_percent():
    match = play(quest_session("63"), "assii").match
    assert match.review.lost > match.review.expected
    assert reports.quest_result(match.record)[0] == "Your choices cost all of best play's expected gold."


def test_a_quest_that_cannot_be_won_is_refused():
    with pytest.raises(InputError, match="nothing can be won"):
        quest_session(Rules(target=5000))


def test_the_default_rival_is_the_network_on_numbered_and_dated_roads_only():
    rivals = [quest_session(road).advisor.name for road in ("7", TODAY, "first-steps", api.road(7))]
    assert rivals == ["net", "net", "q", "q"]


def test_the_rival_is_trained_before_the_first_move_fixes_it():
    session = quest_session("first-steps", 1)
    assert session.match.waits_for_ai
    whole = api.load("q", session.rules).play(1)
    assert play(session, "s").match.record.rival_game == whole
    session.advisor.select("random")
    assert (play(session, "ss").match.ai_game, session.match.record.rival) == (whole, "q")


def test_the_rival_moves_only_after_the_player_and_plays_on_after_a_death():
    session, whole = quest_session(CLASSIC, 4823, "textbook"), api.load("textbook").play(4823)
    for made in range(1, 4):
        assert play(session, "i").match.ai_game.moves == whole.moves[:made]
    assert play(session, "i").match.ai_game == whole


def test_choices_decide_and_not_gold():
    match = play_as(quest_session(CLASSIC, 4949, "exact"), api.load("textbook")).match
    assert match.game.state.gold > match.ai_game.state.gold and match.record.duel == "lost"
    assert play_best(quest_session(CLASSIC, 1, "textbook")).match.record.duel == "won"
    assert play_best(quest_session(CLASSIC, 2, "exact")).match.record.duel == "drawn"


def test_a_duel_is_a_quest_on_the_rules_in_use_with_fresh_dice_against_the_present_ai():
    session = new_session()
    session.begin(session.free_game(Venue.of(7)))
    session.advisor.select("exact")
    duels = [session.duel() for _ in range(3)]
    assert {(duel.rules, duel.advisor.name) for duel in duels} == {(api.road(7), "exact")}
    assert len({duel.game.seed for duel in duels}) > 1


def test_a_quest_that_is_left_waits_with_its_rival_and_blocks_nothing():
    first = play(quest_session("market-day", 5, "exact"), "as").match
    play(quest_session("7"), "sssss")
    assert quest_session("market-day", 6).match.game.moves == ()
    for again in (quest_session("market-day", rival="random"), quest_session(api.road("market-day"))):
        assert (again.match.game, again.match.ai_title) == (first.game, "Exact solver")
    record = play(again, "ss").match.record
    assert (record.road, record.rated, len(History().records())) == ("market-day", True, 2)


def test_a_quest_is_stored_only_from_its_first_move():
    assert play(quest_session(TODAY), "").keeper.records() == []


@pytest.mark.parametrize("opened_after", [0, 1])
def test_a_copy_that_has_fallen_behind_takes_up_the_stored_game(opened_after):
    ahead = play(quest_session("7"), "s" * opened_after)
    behind = quest_session("7")
    play(ahead, "ss")
    assert (play(behind, "a").match.game, behind.match.was_behind) == (ahead.match.game, True)
    assert [move.action for move in play(behind, "a").match.game.moves] == [S] * (2 + opened_after) + [A]
    assert [record.game for record in History().records()] == [behind.match.game]


def test_the_history_itself_never_changes_a_stored_move():
    session = play(quest_session("7"), "s")
    other_way = session.match._after(A)
    stored = play(session, "s").match.game
    History().store(other_way)
    assert [record.game for record in History().records()] == [stored]


def test_a_replay_is_settled_when_the_game_is_stored_and_earns_stars():
    second = quest_session(TODAY)
    play_best(quest_session(TODAY))
    record = play_best(second).match.record
    assert (record.rated, record.stars) == (False, 3) and reports.share_line(record).endswith(", replay")


def test_only_the_same_rules_and_seed_make_a_replay():
    assert api.road(56) == api.road(423)
    play(quest_session("56"), "s")
    assert play_best(quest_session("423")).match.record.rated
    assert play_best(quest_session("423", seed=1)).match.record.rated
    play(new_session("always", "exact", Rules(multiplier=2), seed=1), "sssss")
    assert quest_session(Rules(multiplier=2.0), 1, "exact").match.is_replay


def test_today_comes_first_then_shows_its_result_and_the_campaign_follows_on_fresh_dice():
    session = new_session()
    session.begin(next_quest(session.keeper))
    record = play_best(session).match.record
    assert (record.day, record.seed, streaks([record], NOON.date())) == (NOON.date(), 20270102, (1, 1))
    session.begin(open_day(Keeper(), TODAY))
    assert session.match.record == record
    replay = session.another_game()
    assert (replay.game.moves, replay.game.seed, replay.is_replay) == ((), 20270102, True)
    tries = [next_quest(session.keeper) for _ in range(3)]
    assert {each.venue.road for each in tries} == {"first-steps"} and len(
        {each.game.seed for each in tries}
    ) > 1


def test_the_streak_needs_the_days_own_road_and_dice_and_a_start_on_that_day(monkeypatch):
    play_best(quest_session("2027-01-01"))
    play_best(quest_session(TODAY, seed=1))
    session = play(quest_session(TODAY), "s")
    assert streaks(History().records(), NOON.date()) == (0, 0)
    monkeypatch.setattr("rpg_tui.game.clock.now", lambda: NOON + timedelta(1))
    play_best(session)
    assert streaks(History().records(), NOON.date() + timedelta(1)) == (1, 1)
    assert session.match.title == "Road 2027-01-02"
    assert reports.what_next(TODAY, History().records()) == "Today's road, 2027-01-03, is still to be played."


def test_the_line_to_share_tells_how_it_went_and_no_move():
    flawless = play_best(quest_session(TODAY, rival="exact")).match.record
    assert reports.share_line(flawless) == "rpg-tui 2027-01-02 ★★★ ●●●●● target met, drew with Exact solver"
    session = play(quest_session("2027-01-03"), "i")
    while not session.match.game.is_over:
        session.match.confirm() if session.match.is_decided else play(session, "i")
    line = reports.share_line(session.match.record)
    assert line.startswith("rpg-tui 2027-01-03 ☆☆☆ ○") and "·" in line and line.endswith(" the AI")
    assert not any(word in line for word in ("save", "invest", "adventure", "gold"))
    assert reports.share_line(play_best(quest_session("7", 9)).match.record).startswith(
        "rpg-tui road 7 seed 9 "
    )


def test_a_decided_game_is_played_out_without_dying_if_it_can_be():
    session = play(quest_session(Rules(9, 4, target=80, save_cost=9, investment_cost=0), 1, "exact"), "iii")
    assert session.match.is_decided
    session.match.confirm()
    assert reports.outcome(session.match.game) == "target missed"


def test_stars_are_stored_and_never_recomputed(monkeypatch):
    play_best(quest_session())
    monkeypatch.setattr("rpg_tui.coach.review.STAR_LIMITS", ())
    assert open_day(Keeper(), "7").record.stars == 3


def test_every_way_into_a_campaign_road_states_its_lesson():
    for road in campaign():
        quest = open_quest(Keeper(), Venue.of(road.name))
        assert reports.opening(quest) == [road.lesson, reports.stars_rule(quest.rules)]


def test_a_step_is_told_as_the_cost_of_the_choice_and_then_the_die():
    steps = [reports.step_in_words(CLASSIC, graded) for graded in review(CLASSIC, game_of("aas").moves).moves]
    assert steps[::2] == [
        "That was a best move. The die gave 12.0 expected gold.",
        "That choice cost 11.8 expected gold.",
    ]


def test_a_flawless_daily_finds_at_least_two_surprises():
    match = play_best(quest_session(TODAY)).match
    assert sum(reports.found_surprise(match.rules, graded) for graded in match.review.moves) >= 2


def test_a_replay_that_waits_does_not_hide_the_days_result():
    session = play_best(quest_session(TODAY))
    session.begin(session.another_game())
    play(session, "s")
    session.begin(open_day(session.keeper, TODAY))
    assert session.match.record.stars == 3
    assert len(session.another_game().game.moves) == 1


def test_a_road_that_was_played_ahead_can_be_played_again_on_its_day_for_the_streak(monkeypatch):
    play_best(quest_session(TODAY))
    session = play_best(quest_session("2027-01-03"))
    monkeypatch.setattr("rpg_tui.game.clock.now", lambda: NOON + timedelta(1))
    session.begin(next_quest(session.keeper))
    assert (session.match.title, session.match.is_replay) == ("Today's road 2027-01-03", True)
    play_best(session)
    assert streaks(History().records(), NOON.date() + timedelta(1)) == (2, 2)


def test_todays_road_on_other_dice_is_not_called_todays():
    assert quest_session(TODAY, seed=5).match.title == f"Road {TODAY}"


@pytest.mark.parametrize("rules", [CLASSIC, api.road(1)], ids=["classic", "road 1"])
def test_the_lab_never_opens_on_the_rules_of_a_quest_under_way(rules):
    session = new_session(rules=rules, agent="exact")
    session.begin(session.duel())
    assert session.outside_the_quest().rules != rules

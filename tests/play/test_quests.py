import pytest
from helpers import NOON, new_session, play, play_as, quest_session
from pytest import approx

from rpg_tui import api
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.roads import campaign
from rpg_tui.play.kinds import stars_earned
from rpg_tui.play.rivals import rivals_on
from rpg_tui.play.venue import Venue
from rpg_tui.storage.history import History

TODAY = "20270102"


@pytest.fixture(autouse=True)
def at_noon(monkeypatch):
    monkeypatch.setattr("rpg_tui.game.clock.now", lambda: NOON)


def play_best(session):
    return play_as(session, api.solve(session.rules))


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (7, [(300, 94.018), (400, 246.0), (25000, 246.0)]),
        (20270102, [(75, 132.0), (100, 132.0), (25000, 182.0)]),
    ],
)
def test_a_road_has_the_same_rivals_everywhere(number, expected):
    rivals = rivals_on(graph_of(api.road(number)))
    assert [(each.settings.episodes, round(api.evaluate(each).value, 3)) for each in rivals] == expected


@pytest.mark.parametrize("name", [road.name for road in campaign()] + ["1", "2", "3"])
def test_perfect_play_earns_three_stars_against_three_different_rivals(name):
    match = play_best(quest_session(name, seed=5)).match
    games = [rival.agent.settings.episodes for rival in match.rivals]
    assert (match.stars, games) == (3, sorted(set(games)))
    assert api.evaluate(match.rivals[-1].agent).value > 0.9 * match.review.expected


def test_stars_go_by_choices_and_not_by_gold():
    lucky_losers = 0
    for seed in range(40):
        session = quest_session("7", seed)
        match = play_as(session, api.load("random", session.rules)).match
        matched = sum(rival.review.lost >= match.review.lost - 1e-9 for rival in match.rivals)
        assert match.stars == max(matched, match.review.lost < 0.05 * match.review.expected)
        lucky_losers += match.stars < sum(
            match.game.state.gold >= rival.game.state.gold for rival in match.rivals
        )
    assert lucky_losers


def test_losing_under_five_percent_is_worth_a_star_whatever_the_rivals_do():
    rivals = play_best(quest_session("7")).match.rivals
    perfect = [rival._replace(game=api.solve().play(1)) for rival in rivals]
    near, far = (play_as(play(new_session("off"), first), api.solve()).match.review for first in "si")
    assert (0 < near.share_lost < 0.05, stars_earned(near, perfect), stars_earned(far, perfect)) == (
        True,
        1,
        0,
    )


@pytest.mark.parametrize("help_", ["hint", "undo", "agent_move", "note_help"])
def test_help_forfeits_the_stars(help_):
    session = play(quest_session(), "s")
    getattr(session.match, help_)()
    (record,) = (play_best(session), History().records())[1]
    assert (record.quest.stars, record.rated, record.given_up) == (0, False, False)


def test_help_before_the_first_move_is_not_shaken_off_by_starting_again():
    session = quest_session()
    session.note_answers_shown(session.rules)
    session.new_game()
    assert (play_best(session).match.stars, len(History().records())) == (0, 1)
    session.new_game()
    assert play_best(session).match.stars == 3


def test_a_quest_is_stored_from_its_first_move_and_leaving_gives_it_up():
    session = play(quest_session(TODAY), "")
    assert History().records() == []
    play(session, "s").new_game()
    first, replay = (play_best(session), History().records())[1]
    assert (first.given_up, first.rated, first.quest.stars, first.quest.share_lost) == (True, True, 0, None)
    assert (replay.given_up, replay.rated, replay.quest.stars, session.streak) == (False, False, 3, 0)


def test_the_ai_cannot_scout_a_road_for_free():
    session = quest_session(TODAY)
    for _ in range(3):
        session.step()
    play(session, "").new_game()
    assert session.match.kind.is_replay and len(History().records()) == 1


def test_today_comes_first_and_then_the_campaign_on_fresh_dice():
    session = new_session()
    session.open_quest(session.next_quest())
    assert (session.match.kind.day, session.match.game.seed, session.match.level) == (
        NOON.date(),
        20270102,
        "off",
    )
    assert play_best(session).shares == ["rpg-tui 2027-01-02 ★★★ ●●●●● flawless"] and session.streak == 1
    assert session.next_quest() == Venue.of("first-steps")
    seeds = set()
    for _ in range(3):
        session.open_quest(session.next_quest())
        seeds.add(session.match.game.seed)
    assert len(seeds) > 1 and play_best(session).next_quest().road == "market-day"


def test_the_line_to_share_gives_no_move_away():
    session = play(quest_session("7"), "sssss")
    (line,) = session.shares
    assert (
        line.startswith("rpg-tui road 7 ☆☆☆ ") and f"lost {100 * session.match.review.share_lost:.0f}" in line
    )
    assert not any(word in line for word in ("save", "invest", "adventure", "gold"))


def test_stars_are_stored_and_never_recomputed(monkeypatch):
    play_best(quest_session())
    monkeypatch.setattr("rpg_tui.play.match.stars_earned", None)
    assert [quest.stars for quest in History().quests().values()] == [3]


def test_watching_the_master_plays_its_game_once_and_stores_nothing():
    session = play(quest_session(), "sssss")
    masters = session.match.rivals[-1].game
    session.watch_master()
    while session.auto.is_on:
        session.step()
    assert (session.match.game, len(play(session, "").records())) == (masters, 1)
    assert session.tally.expected_result == approx(api.evaluate(session.advisor.agent).value)


def test_nor_by_leaving_the_program_or_by_watching_the_same_game_outside_the_quest():
    peeker, watcher = quest_session(TODAY), new_session()
    peeker.match.hint()
    play(peeker, "")
    assert quest_session(TODAY).match.assisted
    watcher.open(Venue.of("7"))
    play(watcher, "")
    assert (quest_session("7").match.assisted, quest_session("7", seed=1).match.assisted) == (True, False)


def test_a_finished_quest_cannot_be_undone():
    match = play_best(quest_session()).match
    match.undo()
    assert (match.game.is_over, match.stars) == (True, 3)

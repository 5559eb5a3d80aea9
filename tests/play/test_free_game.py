from dataclasses import replace

import pytest
from helpers import SEED, A, I, new_session, play, wait_for
from pytest import approx

from rpg_tui import api
from rpg_tui.game.rules import Rules
from rpg_tui.learning.textbook import TextbookTrainer
from rpg_tui.play.match import Venue
from rpg_tui.storage.history import History


def test_undo_keeps_the_dice():
    session = new_session("off")
    play(session, "aa")
    before = session.match.game
    session.match.undo()
    play(session, "a")
    assert session.match.game == before


@pytest.mark.parametrize(
    ("level", "assisted"), [("always", True), ("warn", False), ("after", False), ("off", False)]
)
def test_only_advice_before_a_move_is_assistance(level, assisted):
    session = new_session(level, seed=SEED + 1)
    play(session, "aaaii")
    assert [record.assisted for record in session.keeper.records()] == [assisted]


@pytest.mark.parametrize(
    "get_help",
    [
        lambda session: session.match.hint(),
        lambda session: session.match.undo(),
        lambda session: session.step(),
        lambda session: session.toggle_auto(),
        lambda session: session.match.look_ahead(),
        lambda session: (session.set_level("always"), session.set_level("off")),
    ],
    ids=["hint", "undo", "AI move", "auto-play", "look-ahead", "turning advice on"],
)
def test_any_help_makes_this_game_assisted_but_not_the_next(get_help):
    session = play(new_session("off"), "a")
    assert not session.match.assisted
    get_help(session)
    assert session.match.assisted
    session.begin(session.another_game())
    assert not session.match.assisted


def test_a_doomed_game_is_played_out_as_an_ordinary_death():
    session = play(new_session("off", seed=4821), "aai")
    session.match.confirm()
    (record,) = play(session, "").keeper.records()
    assert (record.game.state.health, record.rated, record.given_up) == (0, True, False)
    assert session.match.review.lost == approx(70)


def test_an_ending_that_is_undone_stands_and_the_next_is_assisted():
    session = play(new_session("off"), "aasii")
    session.match.undo()
    play(session, "s")
    assert [(each.game.state.gold, each.rated) for each in History().records()] == [(67, True), (45, False)]


def test_a_warning_holds_the_move_back():
    session = new_session("warn")
    match = session.match
    play(session, "i")
    assert (match.questioned, match.game.moves, match.assisted) == (I, (), True)
    match.confirm()
    assert (match.questioned, match.game.moves[0].action) == (None, I)


def test_an_inaccuracy_is_not_questioned():
    session = new_session("warn")
    play(session, "s")
    assert (len(session.match.game.moves), session.match.assisted) == (1, False)


def test_a_chosen_level_is_remembered_but_a_given_one_is_not():
    session = new_session()
    session.set_level("warn")
    session.keeper.close()
    assert new_session("off").match.level == "off"
    assert new_session().match.level == "warn"


def test_auto_play_plays_the_games_of_simulate_and_keeps_a_tally():
    session, agent = new_session(agent="random"), api.load("random")
    games = [agent.play(SEED + n) for n in range(20)]
    for game in games:
        session.auto.is_on = True
        for _ in game.moves:
            session.step()
        assert session.match.game == game
        session.step()
    tally = session.auto.tally
    assert (tally.games, tally.result) == (20, sum(game.state.gold for game in games))
    assert tally.deaths == sum(not game.state.health for game in games) == 7
    assert tally.expected_result / 20 == approx(18.824033)
    assert session.keeper.records() == []


def test_an_agent_trained_in_the_background_is_the_one_that_commands_train():
    rules = Rules(10, 4)
    advisor = new_session(rules=rules).advisor
    advisor.wait()
    assert (advisor.agent.q == api.load("q", rules).q).all()


def test_a_blank_ai_learns_from_the_methods_own_file_pauses_and_gets_good():
    advisor = new_session(agent="mc").advisor
    advisor.learn_or_pause(seed=1)
    advisor.poll()
    (run,) = advisor.worker.runs
    wait_for(lambda: run.score.agent.visits.any())
    advisor.learn_or_pause(seed=1)
    assert (advisor.worker.is_running, run.settings.method, run.settings.textbook) == (False, "mc", True)
    advisor.worker.toggle_speed()
    advisor.learn_or_pause(seed=1)
    wait_for(lambda: advisor.worker.is_done)
    advisor.poll()
    assert (advisor.score.value > 0.95 * 79.368, advisor.title) == (True, "new Monte Carlo")


def test_the_network_is_on_offer_only_where_it_can_play():
    assert "net" in new_session().advisor.names
    assert "net" not in new_session(agent="exact", rules=Rules(rounds=6)).advisor.names


def test_the_ai_travels_from_road_to_road_and_keeps_one_tally():
    session = new_session()
    session.begin(session.free_game(Venue.of(1)))
    session.auto.travels = True
    session.toggle_auto()
    while session.auto.tally.games < 3:
        session.step()
    games = [api.load("net", api.road(number)).play(number) for number in (1, 2, 3)]
    assert (session.match.game, session.auto.tally.gold) == (games[-1], sum(g.state.gold for g in games))


def test_it_lingers_on_a_mistake_of_the_ais():
    session = new_session(agent="textbook")  # wrong in round 1, and right in round 2
    session.auto.travels = True
    on_a_mistake = session.seconds_to_next_step
    session.step()
    assert on_a_mistake > 5 * session.seconds_to_next_step


def test_learning_never_runs_a_file_that_an_agent_names():
    agent = api.load("textbook")
    advisor = new_session(agent=replace(agent, settings=replace(agent.settings, method="theirs.py"))).advisor
    advisor.learn_or_pause(seed=1)
    assert advisor.worker.runs[0].settings.method == "q"


def test_a_failure_in_training_is_kept_and_play_goes_on(monkeypatch):
    monkeypatch.setattr(TextbookTrainer, "run", lambda *_: 1 / 0)
    session = new_session()
    session.advisor.learn_or_pause(seed=1)
    session.advisor.poll()
    wait_for(lambda: session.advisor.worker.error)
    assert "ZeroDivisionError" in session.advisor.worker.error
    assert play(session, "a").match.game.moves[0].action == A


def test_a_game_shared_by_two_agents_is_in_neithers_tally():
    session = new_session(agent="random")
    session.step()
    session.advisor.select("exact")
    while not session.match.game.is_over:
        session.step()
    assert session.auto.tally.games == 0

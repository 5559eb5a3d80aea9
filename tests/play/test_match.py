from dataclasses import replace

import pytest
from helpers import SEED, A, I, new_session, play, play_as, wait_for
from pytest import approx

from rpg_tui import api
from rpg_tui.game.rules import Rules
from rpg_tui.learning.backward import BackwardTrainer
from rpg_tui.play.kinds import Duel, Free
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
    assert [record.assisted for record in session.records()] == [assisted]


@pytest.mark.parametrize(
    "get_help",
    [
        lambda session: session.match.hint(),
        lambda session: session.match.undo(),
        lambda session: session.step(),
        lambda session: session.toggle_auto(),
        lambda session: session.note_answers_shown(session.rules),
        lambda session: (session.set_level("always"), session.set_level("off")),
    ],
    ids=["hint", "undo", "AI move", "auto-play", "another screen", "turning advice on"],
)
def test_any_help_makes_this_game_assisted_but_not_the_next(get_help):
    session = play(new_session("off"), "a")
    assert not session.match.assisted
    get_help(session)
    assert session.match.assisted
    session.new_game()
    assert not session.match.assisted


def test_a_doomed_game_is_played_out_as_an_ordinary_death():
    session = play(new_session("off", seed=4821), "aai")
    session.match.play_out()
    (record,) = play(session, "").records()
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
    match.play_anyway()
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
        session.auto.start()
        for _ in game.moves:
            session.step()
        assert session.match.game == game
        session.step()
    tally = session.tally
    assert (tally.games, tally.result) == (20, sum(game.state.gold for game in games))
    assert tally.deaths == sum(not game.state.health for game in games) == 7
    assert tally.expected_result / 20 == approx(18.824033)
    assert session.records() == []


def duel(agent="textbook", **options):
    session = new_session("off", agent, **options)
    session.toggle_duel()
    return session


def test_the_rival_moves_only_after_the_player():
    session, whole = duel(), api.load("textbook").play(SEED)
    for made in range(1, 4):
        assert play(session, "i").match.rivals[0].as_far_as(session.match.game).moves == whole.moves[:made]
    assert play(session, "i").match.rivals[0].as_far_as(session.match.game) == whole  # it plays on


def test_a_duel_is_decided_by_choices_and_counts_once():
    session = play_as(duel("exact", seed=4949), api.load("textbook"))
    assert session.match.game.state.gold > session.match.rivals[0].game.state.gold
    session.match.undo()
    assert play(session, "s").duels_against("exact") == {"lost": 1}


def test_the_first_move_settles_the_kind_of_game():
    free, fight = play(new_session("off"), "a"), play(duel(), "i")
    for session in (free, fight):
        session.toggle_duel()
        session.match.undo()
        session.toggle_duel()
        session.toggle_duel()
    assert (free.match.kind, fight.match.kind) == (Free(), Duel())
    free.new_game()
    fight.new_game()
    assert (free.match.kind, fight.match.kind) == (Duel(), Free())


def test_a_duel_is_a_loss_until_it_is_finished():
    session = play(duel(seed=SEED + 1), "aa")
    assert [(each.given_up, each.duel) for each in History().records()] == [(True, ("textbook", "lost"))]
    play(session, "aii")
    assert [(each.given_up, each.duel) for each in History().records()] == [(False, ("textbook", "won"))]


def test_an_agent_trained_in_the_background_is_the_one_that_commands_train():
    rules = Rules(10, 4)
    advisor = new_session(rules=rules).advisor
    advisor.wait()
    assert (advisor.agent.q == api.load("q", rules).q).all()


def test_a_learning_advisor_has_values_from_its_first_step_pauses_and_gets_good():
    advisor = new_session(agent="mc").advisor
    advisor.learn_or_pause(seed=1)
    advisor.poll()
    (run,) = advisor.worker.runs
    wait_for(lambda: run.latest)
    advisor.learn_or_pause(seed=1)
    assert (advisor.worker.is_running, run.settings.method, run.score.untried) == (False, "mc", 0)
    assert run.curves.median[0].value < 75
    advisor.worker.toggle_speed()
    advisor.learn_or_pause(seed=1)
    wait_for(lambda: advisor.worker.is_done)
    advisor.poll()
    assert (advisor.score.value, advisor.honest_name) == (approx(79.368, abs=0.01), "new Monte Carlo")


def test_learning_never_runs_a_file_that_an_agent_names():
    agent = api.load("textbook")
    advisor = new_session(agent=replace(agent, settings=replace(agent.settings, method="theirs.py"))).advisor
    advisor.learn_or_pause(seed=1)
    assert advisor.worker.runs[0].settings.method == "q"


def test_a_failure_in_training_is_kept_and_play_goes_on(monkeypatch):
    monkeypatch.setattr(BackwardTrainer, "run", lambda *_: 1 / 0)
    session = new_session()
    session.advisor.learn_or_pause(seed=1)
    session.advisor.poll()
    wait_for(lambda: session.advisor.worker.error)
    assert "ZeroDivisionError" in session.advisor.worker.error
    assert play(session, "a").match.game.moves[0].action == A


def test_the_rival_stays_the_same_for_the_whole_game():
    session = play(duel(), "aasi")
    session.advisor.select("random")
    assert play(session, "i").match.rivals[0].game == api.load("textbook").play(SEED)
    assert session.last_record.duel.rival == "textbook"


def test_a_game_shared_by_two_agents_is_in_neithers_tally():
    session = new_session(agent="random")
    session.step()
    session.advisor.select("exact")
    while not session.match.game.is_over:
        session.step()
    assert session.tally.games == 0

import pytest
from helpers import SEED, A, I, S, new_session, play, wait_for
from pytest import approx

from rpg_tui import api
from rpg_tui.game.rules import Rules
from rpg_tui.learning.batched import BatchedTrainer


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


@pytest.mark.parametrize("help_", ["hint", "undo", "agent_move", "toggle_auto", "note_outside_help"])
def test_any_help_makes_this_game_assisted_but_not_the_next(help_):
    session = new_session("off")
    play(session, "a")
    getattr(session.match, help_)()
    assert session.match.assisted
    session.match.auto.is_on = False
    session.new_game()
    assert not session.match.assisted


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
    new_session().next_level()
    assert new_session("off").match.level == "off"
    assert new_session().match.level == "warn"


def test_auto_play_plays_the_games_of_simulate_and_keeps_a_tally():
    session, agent = new_session(agent="random"), api.load("random")
    games = [agent.play(SEED + n) for n in range(20)]
    for game in games:
        for _ in game.moves:
            session.step()
        assert session.match.game == game
        session.step()
    tally = session.match.tally
    assert (tally.games, tally.result) == (20, sum(game.state.gold for game in games))
    assert tally.expected_result / 20 == approx(18.824033)
    assert session.records() == []


def test_a_move_takes_over_from_auto_play():
    match = new_session().match
    match.toggle_auto()
    match.play(S)
    assert (match.auto.is_on, match.turns[0].by_agent) == (False, False)


def test_the_rival_moves_only_after_the_player():
    session = new_session("off", "textbook")
    session.toggle_duel()
    whole = api.load("textbook").play(SEED)
    for made in range(4):
        assert session.match.rival.as_far_as(session.match.game).moves == whole.moves[:made]
        play(session, "i")
    assert session.match.rival.as_far_as(session.match.game) == whole  # the player is dead, and it plays on


def test_winning_and_choosing_better_can_part():
    session = new_session("off", "exact", seed=4949)
    session.toggle_duel()
    for move in api.load("textbook").play(4949).moves:
        session.match.play(move.action)
    assert session.match.duel_result == ("won", "lost")
    session.match.undo()
    play(session, "s")
    assert session.match.duels_against("exact").total() == 1


def test_the_challenge_moves_on_once_textbook_is_beaten_unaided():
    session = new_session()
    session.challenge()
    assert (session.advisor.name, session.match.level, session.match.assisted) == ("textbook", "off", False)
    play(session, "aaaii")
    session.new_game()
    assert session.advisor.name == new_session().next_rival() == "q"
    session.toggle_duel()
    assert (session.match.level, session.match.rival) == ("always", None)


def test_a_win_with_a_hint_does_not_beat_the_challenge():
    session = new_session()
    session.challenge()
    session.match.hint()
    play(session, "aaaii")
    assert (session.match.duel_result.outcome, session.next_rival()) == ("won", "textbook")


def test_an_agent_trained_in_the_background_is_the_one_that_commands_train():
    rules = Rules(10, 4)
    advisor = new_session(rules=rules).advisor
    wait_for(lambda: not advisor.is_preparing)
    advisor.poll()
    assert (advisor.agent.q == api.load("q", rules).q).all()


def test_a_learning_advisor_starts_blank_pauses_and_gets_good():
    session = new_session(agent="mc")
    session.learn_or_pause()
    worker = session.advisor.worker
    assert (worker.runs[0].curve[0].value, worker.runs[0].settings.method) == (approx(18.824033), "mc")
    session.learn_or_pause()
    assert not worker.is_running
    worker.toggle_speed()
    session.learn_or_pause()
    wait_for(lambda: worker.is_done)
    session.advisor.poll()
    assert session.advisor.score.wrong_states == 0


def test_a_failure_in_training_is_kept_and_play_goes_on(monkeypatch):
    monkeypatch.setattr(BatchedTrainer, "run", lambda *_: 1 / 0)
    session = new_session()
    session.learn_or_pause()
    wait_for(lambda: session.advisor.worker.error)
    play(session, "a")
    assert "ZeroDivisionError" in session.advisor.worker.error
    assert session.match.game.moves[0].action == A


def test_the_rival_stays_the_same_for_the_whole_game():
    session = new_session("off", "textbook")
    session.toggle_duel()
    play(session, "aasi")
    session.toggle_duel()
    session.advisor.select("random")
    session.toggle_duel()
    play(session, "i")
    assert session.match.rival.game == api.load("textbook").play(SEED)
    assert session.last_record().duel.rival == "textbook"


def test_a_rival_that_is_still_training_is_not_taken_for_the_finished_one(monkeypatch):
    monkeypatch.setattr("rpg_tui.lab.worker.Worker.resume", lambda worker: None)
    session = new_session(rules=Rules(rounds=1))
    session.challenge()
    play(session, "a")
    assert session.last_record().duel.rival == "textbook in training"


def test_a_game_shared_by_two_agents_is_in_neithers_tally():
    session = new_session(agent="random")
    session.step()
    session.advisor.select("exact")
    while not session.match.game.is_over:
        session.step()
    assert session.match.tally.games == 0

import re

from helpers import SEED, best_letters, game_of, quest_session

from rpg_tui import api
from rpg_tui.game import clock
from rpg_tui.storage.history import History


def test_a_free_game_reads_moves_as_people_type_them_and_draws_no_frames(cli):
    typed = "\ufeffa\r\n Adventure \n\nrun\nｓ\ninvest\ninvestment\na\n"
    said = cli.text("play", "--plain", "--seed", SEED, stdin=typed)
    assert [record.game for record in History().records()] == [game_of("aasii")]
    for text in ("adventure 96.8, invest 67.8", "'run' is not a move", "you got 67.", "The game is over."):
        assert text in said
    assert not re.search("[\x1b\u2500-\u259f]", said)


def test_a_warning_asks_again_and_an_empty_line_plays_a_doomed_game_out(cli):
    said = cli.text("--plain", "--advice", "warn", "--seed", 4821, stdin="a\na\ni\ni\n\n")
    assert "Investing here is a blunder." in said and "Investing in round 3 was fatal" in said
    assert "Its values" not in said


def test_a_quest_waits_at_the_end_of_input_and_gives_no_advice(cli, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    said = cli.text("quest", "--road", 7, "--agent", "exact", stdin="s\n")
    assert "under 1%" in said and said.endswith("The quest waits for you.\n") and "Its values" not in said
    said = cli.text("quest", "--road", 7, stdin="a\ns\ni\ni\nq\nn\n")
    assert said.count("Exact solver, plays") == 1 and "rpg-tui road 7 ★★★ ●●●●● got home" in said
    assert [record.rated for record in History().records()] == [True]


def test_a_finished_daily_shows_its_result_and_n_replays_it(cli):
    moves = "\n".join(best_letters(quest_session(str(clock.today())).match))
    assert "You win!" in cli.text("daily", "--plain", stdin=moves)
    first, again = cli.text("daily", "--plain", stdin=f"n\n{moves}").split("n plays again", 1)
    assert "You earn 3 of 3 stars" in first and "This is a replay" in again
    assert [(record.rated, record.stars) for record in History().records()] == [(True, 3), (False, 3)]


def test_a_student_can_face_their_own_agent_on_its_own_rules(cli):
    api.save(api.solve(api.Rules(rounds=1)), "mine.npz")
    assert "lost to mine.npz" in cli.text("quest", "--plain", "--agent", "mine.npz", stdin="s\n")


def test_a_quest_that_cannot_be_won_or_played_by_its_rival_is_refused(cli):
    assert "nothing can be won" in cli.error("quest", "--plain", "--road", 7, "--target", 5000)
    assert "network" in cli.error("quest", "--plain", "--road", "the-ransom", "--agent", "net")


def test_moves_in_utf_16_are_refused_by_name(cli):
    done = cli.process("--plain", stdin="a\0\r\0\n\0")
    assert done.returncode == 2 and "UTF-16" in done.stderr

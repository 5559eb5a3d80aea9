from helpers import game_of

from rpg_tui.game.rules import Rules
from rpg_tui.game.trace import format_trace


def test_investing_no_gold_is_not_advised_because_saving_ties(cli):
    command = ("advise", 1, 12, 0, "--road", 20270102, "--agent", "exact")
    text = cli.text(*command)
    assert "◆ save" in text and "◆ investment" not in text
    assert cli.json(*command)["reason"].startswith("Save")


def test_no_move_of_a_decided_game_is_marked_best(cli, tmp_path):
    table, _ = cli.text("advise", 5, 8, 0, "--target", 100, "--agent", "exact").split("◆ the AI's choice")
    assert "✓" not in table
    (tmp_path / "t.txt").write_text(format_trace(game_of("sssss", rules=Rules(target=100)).moves))
    grades = [move["grade"] for move in cli.json("review", "t.txt", "--target", 100)["moves"]]
    assert grades == ["blunder", "blunder", "decided", "decided", "decided"]


def test_a_date_stands_wherever_a_road_does(cli):
    assert cli.json("roads", "2027/1/15")["name"] == "2027-01-15"
    assert 50 <= cli.json("solve", "--road", "2027-01-15")["value"] <= 90

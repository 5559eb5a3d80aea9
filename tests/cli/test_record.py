from helpers import NOON, ROAD, SEED, best_letters, new_session, play, quest_session
from pytest import approx

from rpg_tui import api
from rpg_tui.game.rules_file import format_rules, parse_rules


def test_stats(cli, home):
    assert (cli.json("stats")["games"], home.exists()) == (0, False)
    assert "–" not in cli.text("stats")
    play(new_session("always", seed=1), "sssss")
    play(new_session("off"), "aasii")
    play(new_session("off"), "aasii")
    stats = cli.json("stats")
    assert (stats["games"], stats["assisted_games"], stats["rated_games"]) == (3, 1, 1)
    assert (stats["streak"], stats["best_streak"], stats["skipped_games"]) == (0, 0, 0)
    assert "49.6" in cli.text("stats")


def test_roads(cli):
    for name in ("first-steps", "merchant"):
        session = quest_session(name, rival="exact")
        play(session, best_letters(session.match))
    listed = cli.lines("roads")
    assert listed[:2] == [
        {"name": "first-steps", "in_campaign": True, "stars": 3},
        {"name": "market-day", "in_campaign": True, "stars": 0},
    ]
    assert [road["in_campaign"] for road in listed] == [True] * 12 + [False] * 3
    assert listed[-1] == {"name": "merchant", "in_campaign": False, "stars": 3}
    assert parse_rules(cli.text("roads", 7)) == api.road(7)
    assert parse_rules(cli.json("roads", "2027-01-15")["rules"]) == api.road("2027-01-15")
    piped = cli.json("solve", "--rules", "-", "--target", 99, stdin=cli.text("roads", 7))
    assert piped == cli.json("solve", "--road", 7, "--target", 99)
    assert cli.json("simulate", "--road", 7, "--agent", "exact")["seed"] == 7


def test_history(cli):
    play(new_session("off"), "aasii")
    play(new_session("off"), "sssss")
    play(quest_session("7"), "s")
    play(new_session("off", "exact", ROAD), "sssss")
    lines = cli.lines("history")
    assert lines[0] == {
        "seed": SEED,
        "rules": format_rules(api.CLASSIC),
        "final_gold": 67,
        "lost": approx(29.8),
        "rated": True,
        "given_up": False,
        "stars": None,
        "road": None,
        "day": None,
        "moves": ["adventure", "adventure", "save", "investment", "investment"],
        "share": None,
    }
    assert [(line["rated"], line["given_up"], line["stars"], line["share"]) for line in lines[1:]] == [
        (False, False, None, None),
        (True, True, 0, None),
        (True, False, None, None),
    ]
    assert [game["final_gold"] for game in cli.lines("review", "-", stdin=cli.text("history"))] == [67, 0]


def test_someone_who_plays_only_dailies_is_told_where_their_games_are(cli, monkeypatch):
    monkeypatch.setattr("rpg_tui.game.clock.now", lambda: NOON)
    session = quest_session("2027-01-02")
    play(session, best_letters(session.match))
    assert "rpg-tui history --road 2027-01-02" in cli.text("history")
    assert "Final: h=" in cli.text("history", "--road", "2027-01-02")
    line = cli.json("history")
    assert line["road"] == line["day"] == "2027-01-02" and line["share"].startswith("rpg-tui 2027-01-02 ★★★")

import csv
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import SEED, TRACE, new_session, play
from pytest import approx

from rpg_tui import api
from rpg_tui.game.trace import format_trace


def test_solve(cli):
    assert cli.json("solve") == approx(
        {"states": 222, "value": 79.368, "mean_gold": 79.368, "death_rate": 0.04}
    )
    assert cli.json("--target", 100, "solve")["value"] == approx(31.168)


def test_flags_go_on_top_of_a_rules_file(cli):
    Path("r.toml").write_text("health = 20\nrounds = 3")
    assert cli.json("solve", "--rules", "r.toml", "--rounds", 8)["states"] == 2_629


def test_advise(cli):
    advice = cli.json("advise", 3, 6, 60, "--agent", "exact")
    assert advice["best"] == ["investment", "save"]
    assert advice["exact_q"] == approx({"adventure": 55, "investment": 90, "save": 90})
    assert set(cli.json("advise", 1, 12, 0, "--agent", "random")["q"].values()) == {None}
    assert "★ adventure" in cli.text("advise", 3, 9, 30)


def test_simulate_counts_seeds_up_and_its_output_can_be_reviewed(cli):
    games = [api.load("random").play(SEED + n) for n in range(50)]
    command = ("simulate", "--agent", "random", "--games", 50, "--seed", SEED)
    printed, golds = cli.text(*command), [game.state.gold for game in games]
    assert format_trace(games[1].moves) in printed.split("\n\n")[1]
    assert cli.json(*command)["mean_gold"] == approx(sum(golds) / 50)
    assert [game["final_gold"] for game in cli.lines("review", "-", stdin=printed)] == golds


def test_review(cli):
    Path("t.txt").write_bytes(TRACE.replace("\n", "\r\n").encode("utf-8-sig"))
    game = cli.json("review", "t.txt")
    assert (game["final_gold"], game["lost"], game["luck"]) == approx((67, 29.8, 17.432))
    third = game["moves"][2]
    assert (third["round"], third["action"], third["best"], third["lost"]) == (
        3,
        "save",
        ["adventure"],
        approx(11.8),
    )
    assert "the dice gave 17.4, you got 67." in cli.text("review", "t.txt")


def test_train_then_use_the_file_under_its_own_rules(cli):
    name = "[bold]私の agent.npz"
    trained = cli.json("train", "--method", "mc", "--health", 9, "--episodes", 5000, "--out", name)
    assert (trained.pop("episodes"), trained.pop("seconds") > 0) == (5000, True)
    assert cli.json("evaluate", name) == cli.json("evaluate", name, "--health", 9) == trained
    assert name in cli.text("evaluate", name)
    assert "other rules" in cli.error("evaluate", name, "--health", 12)


def test_discounted_values_are_said_not_to_be_gold(cli):
    assert "no longer gold" in cli.text(
        "train", "--textbook", "--gamma", 0.9, "--episodes", 99, "--out", "g.npz"
    )
    assert "no longer gold" in cli.text("advise", 1, 12, 0, "--agent", "g.npz")


def test_a_learner_is_trained_on_the_spot_for_other_rules(cli):
    score = cli.json("evaluate", "mc", "--health", 20, "--rounds", 8)
    assert score["value"] >= 0.999 * 231.484224 and score["max_q_error"] > 0


def test_export(cli):
    assert cli.text("export", "random").splitlines()[:2] == [
        "round,health,gold,action,q,visits",
        "1,12,0,adventure,,0",
    ]
    cli.text("export", "exact", "--target", 100, "--out", "x.npy")
    assert cli.json("evaluate", "x.npy", "--target", 100)["value"] == approx(31.168)


def test_sweep(cli):
    lines = cli.lines("sweep", "--alphas", "0.1, 0.5", "--runs", 3, "--episodes", 200, "--csv", "c.csv")
    assert [(line["method"], line["alpha"]) for line in lines] == [
        ("q", 0.1),
        ("q", 0.5),
        ("mc", 0.1),
        ("mc", 0.5),
    ]
    rows = list(csv.DictReader(Path("c.csv").read_text().splitlines()))
    ends = sorted(float(row["value"]) for row in rows[:60] if row["episodes"] == "200")
    assert (len(rows), lines[0]["value"]) == (4 * 3 * 20, ends[1])


def test_stats(cli, home):
    assert (cli.json("stats")["games"], home.exists()) == (0, False)
    play(new_session("always"), "aasii")
    play(new_session("off"), "aasii")
    stats = cli.json("stats")
    assert (stats["games"], stats["assisted_games"]) == (2, 1)
    assert "49.6" in cli.text("stats")


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("advise 3 9 31", "cannot occur"),
        ("advise 3 -1 0", "dead"),
        ("advise x 9 30", "'x' is not a valid integer"),
        ("evaluate nobody", "The agents are q, mc"),
        ("evaluate missing.npz", "No such file"),
        ("solve --health 0", "health must be at least 1"),
        ("solve --rules missing.toml", "No such file"),
        ("simulate --games 0", "--games"),
        ("train --alpha 0.1 --out a.npz", "add --textbook"),
        ("train --episodes 999999999999 --out no/folder.npz", "Cannot write no/folder.npz"),
        ("train --episodes 999999999999 --out .", "folder"),
        ("sweep --episodes 999999999999 --csv no/folder.csv", "Cannot write"),
        ("train --out -", "ordinary file"),
        ("train --out new/", "folder"),
        ("sweep --alphas 0.1,nan", "alpha must be"),
        ("sweep --decays fast", "--decays takes numbers"),
        ("sweep --methods sarsa", "method must be q or mc"),
        ("review -", "no game found"),
        ("dance", "No such command"),
        ("", "simulate"),
        ("--seed 3", "simulate"),
        ("watch", "simulate"),
        ("lab", "simulate"),
    ],
)
def test_bad_input_gets_a_short_message_and_status_2(cli, tmp_path, command, named):
    assert named in cli.error(*command.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("-m rpg_tui --help", "numpy"),
        ("-m rpg_tui train --help", "numpy"),
        ("-m rpg_tui stats", "textual"),
        ("-m rpg_tui advise 1 12 0", "textual"),
        ("-m rpg_tui.api", "textual"),
    ],
)
def test_what_is_not_needed_is_not_imported(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", *arguments.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "rpg_tui.game.rules" in imported and unwanted not in imported


@pytest.mark.parametrize("arguments", ["simulate --games 100000", "export exact --health 30 --rounds 10"])
def test_output_piped_into_head_ends_quietly(arguments):
    command = [sys.executable, "-m", "rpg_tui", *arguments.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""

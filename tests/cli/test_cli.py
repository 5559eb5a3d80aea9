import csv
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import OWN_LEARNER, SEED, TRACE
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
    assert "◆ adventure" in cli.text("advise", 3, 9, 30)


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
    assert trained.pop("steps") > 5000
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
    assert ends[0] < ends[2]
    assert lines[0]["quartiles"] == approx([(ends[0] + ends[1]) / 2, (ends[1] + ends[2]) / 2])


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
        ("sweep --methods td", "method must be q, mc, double-q"),
        ("train --method missing.py --out a.npz", "Cannot read missing.py"),
        ("train --textbook --alpha 1/x --out a.npz", "--alpha takes a number, or 1/n"),
        ("train --set lam=1 --out a.npz", "textbook training only"),
        ("train --method sarsa --set lam=1 --out a.npz", "has no parameter lam"),
        ("train --set lam --out a.npz", "--set takes NAME=NUMBER"),
        ("train --set lam=1,2 --out a.npz", "one number here"),
        ("train --roads 1..5 --out a.npz", "goes with --method net"),
        ("train --method net --alpha 0 --out a.npz", "takes only"),
        ("sweep --set lam=1,2", "name its file"),
        ("sweep --methods q,missing.py", "Cannot read missing.py"),
        ("check", "Missing argument"),
        ("check a.py --against double-q", "is not one of"),
        ("export q --out map.png", "not .png"),
        ("train --episodes 999999999999 --out curves.svg", "not .svg"),
        ("sweep --episodes 999999999999 --csv curves.svg", "not .svg"),
        ("sweep --episodes 999999999999 --plot curves.pdf", ".png or .svg"),
        ("evaluate q --epsilon nan", "epsilon must be from 0 to 1"),
        ("solve --road nowhere", "No road is named"),
        ("solve --road 7 --rules r.toml", "not both"),
        ("solve --road 7 --rounds 3", "round.4 does not exist"),
        ("solve --rules -", "it is empty"),
        ("review - --rules -", "cannot hold both"),
        ("import t.npy --out a.npz --actions a,a,s", "--actions takes"),
        ("daily --road 7", "set by the date"),
        ("play --learn td", "method must be"),
        ("daily", "simulate"),
        ("quest --road 7", "simulate"),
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


def test_advise_tells_the_risk_and_what_follows(cli):
    advice = cli.json("advise", 3, 5, 70)
    assert advice["doom"] == approx(advice["death"]) == {"adventure": 0.6, "investment": 1, "save": 0}
    assert advice["outcomes"]["adventure"][::2] == [
        {"roll": 1, "health": 4, "gold": 80, "value": 80, "doomed": False},
        {"roll": 3, "health": 2, "gold": 100, "value": 0, "doomed": True},
        {"roll": 5, "health": 0, "gold": 0, "value": 0, "doomed": True},
    ]
    assert advice["outcomes"]["save"] == [
        {"roll": None, "health": 4, "gold": 70, "value": 70, "doomed": False}
    ]
    assert cli.text("advise", 3, 5, 70).count("fatal\n") == 4


def test_rules_from_a_pipe_are_read_once(cli):
    rules = "rounds = 3"
    assert cli.json("advise", 1, 12, 0, "--rules", "-", stdin=rules)["exact_q"]["adventure"] == approx(
        api.solve(api.Rules(rounds=3)).q[0, 0]
    )
    cli.text("export", "exact", "--rules", "-", "--out", "x.npz", stdin=rules)
    Path("t.txt").write_text(cli.text("simulate", "--rules", "-", stdin=rules))
    assert api.load("x.npz").rules.rounds == 3
    assert cli.json("review", "t.txt", "--rules", "-", stdin=rules)["lost"] == 0


def test_agents_side_by_side_and_with_random_moves(cli):
    first, second = cli.lines("evaluate", "exact", "textbook")
    assert (first["believed"], second["agent"], second["believed"]) == (
        approx(79.368),
        "textbook",
        approx(78.7, abs=0.05),
    )
    assert cli.json("evaluate", "q", "--epsilon", 1)["value"] == approx(18.824033)
    assert "79.368 76.320" in " ".join(cli.text("evaluate", "exact", "textbook").split())


def test_a_users_learner_in_train_and_sweep(cli):
    Path("Mine.py").write_text(OWN_LEARNER, encoding="utf-8")
    trained = cli.json("train", "--method", "Mine.py", "--alpha", "1/n", "--episodes", 300, "--out", "a.npz")
    own, built_in = cli.lines(
        "sweep", "--methods", "Mine.py,Q", "--alphas", "1/n", "--episodes", 300, "--runs", 1
    )
    assert trained["believed"] == own["believed"] == built_in["believed"] > 0
    Path("Mine.py").write_text(OWN_LEARNER.replace("max(", "mxa("), encoding="utf-8")
    assert "Mine.py, line 12: NameError" in cli.error("sweep", "--methods", "Mine.py")


@pytest.mark.parametrize(("name", "opening"), [("c.png", b"\x89PNG"), ("c.svg", b"<?xml")])
def test_a_sweep_draws_a_figure(cli, name, opening):
    assert cli.run("sweep", "--episodes", 100, "--runs", 3, "--plot", name).returncode == 0
    assert Path(name).read_bytes().startswith(opening)


@pytest.mark.parametrize(
    "before", ["--textbook", "--textbook --method mc", "--from-start --json", "--seed=2 --json"]
)
def test_any_option_may_come_before_the_command(cli, before):
    cli.text(*before.split(), "train", "--episodes", 9, "--out", "a.npz")
    assert api.load("a.npz").settings.textbook == ("textbook" in before)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", "daily"),
        ("ev", "evaluate"),
        ("--ro", "--road"),
        ("--road fi", "first-steps"),
        ("evaluate te", "textbook"),
        ("evaluate m", "mine.npz"),
        ("sweep --methods q,s", "q,sarsa"),
        ("solve --rules ", "file,"),
        ("evaluate ~/a", "file,~/a"),
        ("train --method examples/", "file,examples/"),
        ("train --method homew", "file,homew"),
    ],
)
def test_a_shell_gets_completions(cli, monkeypatch, typed, offered):
    Path("mine.npz").touch()
    monkeypatch.setenv("_RPG_TUI_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"rpg-tui {typed}")
    monkeypatch.setenv("COMP_CWORD", str(1 + typed.count(" ")))
    assert offered in cli.text().replace("plain,", "").splitlines()


def test_redirected_output_is_utf_8_whatever_the_system_would_use(cli, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "−" in cli.process("review", "-", stdin=format_trace(api.load("q").play(4821).moves)).stdout


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize(("command", "status"), [("solve", 0), ("review -", 2), ("export q", 0), ("play", 2)])
def test_a_closed_stream_is_an_empty_one(closing, command, status):
    line = f"{sys.executable} -m rpg_tui {command} {closing}"
    done = subprocess.run(line, shell=True, input="", capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/zero")
@pytest.mark.parametrize("command", ["solve --rules /dev/zero", "review /dev/zero"])
def test_an_endless_file_is_refused(cli, command):
    assert "past the limit" in cli.error(*command.split())

"""Users' learners on the command line: `check`, parameters, and files that misbehave."""

import csv
import json
import os
import re
from pathlib import Path

import pytest
from helpers import OWN_LEARNER, ROOT
from pytest import approx

from rpg_tui import api
from rpg_tui.lab import processes, sweep

N_STEP = ROOT / "examples/n_step_sarsa.py"
IN_PLACE_OF_CHOOSING = {
    "crashes.py": ("1 / 0", "line 10: ZeroDivisionError"),
    "exits.py": ("exit(0)", "line 10: SystemExit"),
    "dies.py": ("__import__('os')._exit(0)", "its process ended"),
    "loops.py": ("[0 for _ in iter(int, 1) if False]", "line 10: no episode ended within the limit"),
    "spins.py": ("sum(iter(int, 1))", "no episode ended within the limit"),
    "asks.py": ("input()", "line 10: input() and breakpoint() have no keyboard here"),
    "debugs.py": ("breakpoint()", "line 10: input() and breakpoint() have no keyboard here"),
}


def write(name, old="", new=""):
    Path(name).write_text(OWN_LEARNER.replace(old, new), encoding="utf-8")


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def bad_files(monkeypatch):
    monkeypatch.setattr(processes, "PATIENCE", 1.5)
    for name, (code, _) in IN_PLACE_OF_CHOOSING.items():
        write(name, "self.choose(state)", code)
    return {name: named for name, (_, named) in IN_PLACE_OF_CHOOSING.items()}


def test_a_bad_file_costs_only_its_own_row_in_check(cli, bad_files):
    write("right.py")
    done = cli.run("check", *bad_files, "missing.py", "right.py", "--json")
    *bad, missing, right = json_lines(done)
    assert done.returncode == 1 and "Cannot read" in missing["problem"]
    assert right == {
        "file": "right.py",
        "ok": True,
        "matches": ["q"],
        "problem": None,
        "value": approx(76.32),
    }
    for row, (name, named) in zip(bad, bad_files.items(), strict=True):
        assert (row["file"], row["ok"], row["value"], named in row["problem"]) == (name, False, None, True)


def test_and_in_sweep(cli, bad_files):
    methods = ",".join([*bad_files, "q"])
    done = cli.run("sweep", "--methods", methods, "--runs", 1, "--episodes", 99, "--csv", "c.csv", "--json")
    assert (done.returncode, [row["method"] for row in json_lines(done)]) == (2, ["q"])
    assert len(Path("c.csv").read_text().splitlines()) == 21
    stopped, *errors = done.stderr.splitlines()
    assert stopped == "Only 1 of 8 runs finished; their curves are in c.csv."
    for line, (name, named) in zip(errors, sorted(bad_files.items()), strict=True):
        assert line.startswith(f"Error: {name}") and named in line


def test_check_prints_a_row_for_each_file_and_then_what_is_wrong(cli):
    write("right.py")
    write("wrong.py", "max(", "min(")
    done = cli.run("check", "wrong.py", "right.py", "--against", "q")
    text = " ".join(done.stdout.split())
    assert "wrong.py at fault – " in text and "right.py passes q 76.3 wrong.py It is not Q-learning." in text
    assert (done.returncode, cli.run("check", "wrong.py").returncode) == (1, 0)


def test_the_homework_in_the_manual_is_marked_as_it_says(cli):
    page = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.S))
    answer = (
        "future = max(self.q[next_state]) if next_state else 0\n            self.update(state, action, {})"
    )
    Path("handed-in").mkdir()
    for name, error in (("one", ""), ("two", " - self.q[state][action]")):
        filled = blocks["python"].replace("...", answer.format(f"reward + self.gamma * future{error}"))
        Path(f"handed-in/{name}.py").write_text(filled, encoding="utf-8")
    assert cli.run("check", "handed-in/one.py", "handed-in/two.py", "--against", "q").stdout == blocks["text"]


def test_a_learner_with_random_numbers_of_its_own_gets_the_same_mark_each_time(cli):
    for name in ("first.py", "again.py"):
        write(name, "self.choose(state)", "__import__('random').randrange(3)")
    first, again = cli.lines("check", "first.py", "again.py")
    assert first["value"] == again["value"] > 70


def test_a_crash_late_in_training_is_a_fault_too(cli):
    write("late.py", "self.choose(state)", "self.choose(state) if sum(self.visits[state]) < 9000 else 1 / 0")
    (row,) = json_lines(cli.run("check", "late.py", "--json"))
    assert not row["ok"] and "ZeroDivisionError" in row["problem"]


@pytest.mark.parametrize(
    ("command", "prints"),
    [
        ("train --method loud.py --episodes 3 --out a.npz", 3),
        ("sweep --methods loud.py --episodes 3 --runs 2", 6),
        ("check loud.py", 0),
    ],
)
def test_what_a_learner_prints_stays_out_of_the_json(cli, command, prints):
    write("loud.py", "        while", "        print('a new game')\n        while")
    done = cli.process(*command.split(), "--json")
    assert (done.returncode, len(json_lines(done)), done.stderr.count("a new game")) == (0, 1, prints)


def test_parameters_are_set_swept_and_stored(cli):
    trained = cli.json("train", "--method", N_STEP, "--set", "n=1", "--episodes", 300, "--out", "a.npz")
    assert api.load("a.npz").settings.parameters == {"n": 1}
    command = ("sweep", "--methods", f"sarsa,{N_STEP}", "--set", "n=1,5", "--episodes", 300, "--runs", 1)
    sarsa, one, five = cli.lines(*command)
    assert [row["parameters"] for row in (sarsa, one, five)] == [{}, {"n": 1}, {"n": 5}]
    assert sarsa["believed"] == one["believed"] == trained["believed"] != five["believed"]
    assert "n_step_sarsa.py n=5" in cli.text(*command, "--csv", "c.csv")
    rows = csv.DictReader(Path("c.csv").read_text().splitlines())
    assert [row["parameters"] for row in rows][::20] == ["", "n=1", "n=5"]


def test_a_learner_without_values_believes_nothing_in_a_sweep(cli):
    write("mine.py", "    def episode", "    has_values = False\n    def episode")
    command = ("sweep", "--methods", "mine.py", "--episodes", 50, "--runs", 2)
    assert cli.json(*command)["believed"] is None and "nan" not in cli.text(*command)


def test_a_network_is_trained_on_the_roads_given(cli):
    trained = cli.json("train", "--method", "net", "--roads", "1..2", "--episodes", 600, "--out", "n.npz")
    assert trained["episodes"] == 600 and Path("n.npz").exists()


def test_each_file_of_a_sweep_gets_only_its_own_parameters(cli):
    write("plain.py")
    Path("exits.py").write_text("exit()", encoding="utf-8")
    files = f"{N_STEP},{ROOT / 'examples/ucb.py'},plain.py"
    options = ["--set", "n=1,3", "--set", "bonus=60", "--runs", 1, "--episodes", 9, "--json"]
    done = cli.run("sweep", "--methods", f"{files},q,exits.py", *options)
    assert [row["parameters"] for row in json_lines(done)] == [{"n": 1}, {"n": 3}, {"bonus": 60}, {}, {}]
    assert "exits.py, line 1: SystemExit" in done.stderr
    assert "has a parameter lam" in cli.error("sweep", "--methods", files, "--set", "lam=1", *options)


def test_a_sweep_does_not_depend_on_the_number_of_cores(cli, monkeypatch):
    for cores in (1, 2):
        for module in (processes, sweep):
            monkeypatch.setattr(module, "usable_cores", lambda cores=cores: cores)
        cli.text("sweep", "--episodes", 300, "--runs", 3, "--csv", f"{cores}.csv")
    assert Path("1.csv").read_text() == Path("2.csv").read_text()
    last = list(csv.DictReader(Path("1.csv").read_text().splitlines()))[-1]
    agent = api.train(api.CLASSIC, api.Settings("mc", textbook=True, episodes=300, seed=2))
    assert float(last["value"]) == api.evaluate(agent).value


def test_a_process_that_cannot_start_is_not_blamed_on_the_output(cli, monkeypatch):
    def refuse(_):
        raise OSError(11, "Resource temporarily unavailable")

    monkeypatch.setattr(processes.multiprocessing.Process, "start", refuse)
    assert "Cannot start a process: Resource" in cli.error("sweep")


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_only_the_cores_allowed_are_used():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(allowed)])
    try:
        assert processes.usable_cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)

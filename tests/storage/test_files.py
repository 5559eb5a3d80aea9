import csv
import errno
import pickle
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import ROAD, ROOT, small_rules
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from rpg_tui import api
from rpg_tui.api import InputError, Rules, Settings
from rpg_tui.game.disk import replacing

BUNDLED = ROOT / "policies" / "q.npz"


@given(small_rules(), st.sampled_from(["q", "mc"]), st.booleans(), st.integers(0, 300))
def test_an_agent_file_round_trips(rules, method, textbook, episodes):
    agent = api.train(rules, Settings(method, textbook, episodes))
    with tempfile.TemporaryDirectory() as folder:
        api.save(agent, Path(folder, "a.npz"))
        loaded = api.load(Path(folder, "a.npz"))
    assert (loaded.rules, loaded.settings) == (rules, agent.settings)
    assert np.array_equal(loaded.q, agent.q)
    assert np.array_equal(loaded.visits, agent.visits)


def test_the_first_agent_format_still_opens():
    agent = api.load(ROOT / "tests/stored/agent-v1.npz")
    assert (agent.rules, agent.settings.episodes) == (api.CLASSIC, 30_000)
    assert (api.evaluate(agent).value, api.evaluate(agent).untried) == (approx(76.32), 85)


def test_the_second_agent_format_still_opens():
    agent = api.load(ROOT / "tests/stored/agent-v2.npz")
    assert (agent.rules, agent.settings.method, agent.settings.alpha) == (ROAD, "gone.py", "1/n")
    assert np.array_equal(agent.q, api.train(ROAD, replace(agent.settings, method="sarsa")).q)


def test_the_third_agent_format_still_opens():
    agent = api.load(ROOT / "tests/stored/agent-v3.npz")
    assert (agent.settings.method, agent.settings.parameters) == ("n_step_sarsa.py", {"n": 2})
    again = api.train(api.CLASSIC, replace(agent.settings, method=ROOT / "examples/n_step_sarsa.py"))
    assert np.array_equal(agent.q, again.q)


@pytest.mark.parametrize("name", ["map.png", "curves.SVG", "table.json", "agent.pkl"])
def test_a_name_that_promises_another_format_is_refused(tmp_path, name):
    with pytest.raises(InputError, match=r"this output is \.npz or \.npy or \.csv"):
        api.save(api.solve(), name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"version": 4}, "newer rpg-tui"),
        ({"format": "something else"}, "neither an rpg-tui agent file"),
        ({"q": np.zeros((3, 3))}, "damaged"),
        ({"q": np.full((222, 3), np.nan)}, "NaN"),
        ({"q": np.array([{}])}, "needs pickle"),
        ({"rules": "health = 13"}, "do not match its rules"),
        ({"rules": "rounds = 100000"}, "limit of 1,000"),
        ({"rules": "health = 900\nrounds = 900"}, "5 million"),
        ({"settings": "[1]"}, "damaged"),
    ],
)
def test_a_bad_agent_file_is_refused(change, named):
    with np.load(BUNDLED) as good:
        np.savez("bad.npz", **{**good, **change})
    with pytest.raises(InputError, match=named):
        api.load("bad.npz")


@given(st.integers(0, 18_000), st.booleans())
def test_damage_is_never_read_as_other_values(place, cut):
    data = bytearray(BUNDLED.read_bytes())
    data[place] ^= 0xFF
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.npz").write_bytes(data[:place] if cut else data)
        try:
            assert np.array_equal(api.load(Path(folder, "a.npz")).q, api.load("q").q)
        except InputError as error:
            assert "a.npz" in str(error)


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.longdouble, ">f8"])
def test_a_dense_table_of_any_float_type_with_spare_rows(kind):
    api.save(api.solve(), "exact.npy")
    dense = np.load("exact.npy")
    assert dense[2, 9, 30].tolist() == approx([96.8, 67.8, 85])
    np.save("mine.npy", np.pad(dense, [(0, 1), (0, 5), (0, 300), (0, 0)]).astype(kind))
    assert api.evaluate(api.load("mine.npy")).value == approx(79.368)


@pytest.mark.parametrize(
    ("array", "named"),
    [
        (np.zeros((5, 12, 500, 3)), "too small"),
        (np.zeros((5, 13, 500)), "needs 4 axes"),
        (np.full((5, 13, 500, 3), np.nan), "holds NaN"),
        (np.full((5, 13, 500, 3), np.inf), "or infinity"),
        (np.array([{}]), "needs pickle"),
        (np.array(["q"]), "not real numbers"),
    ],
)
def test_a_bad_dense_table_says_why(array, named):
    np.save("bad.npy", array)
    with pytest.raises(InputError, match=named):
        api.load("bad.npy")


@pytest.mark.parametrize("name", ["t.pkl", "pickled.npy", "t.npy", "t.npz"])
def test_the_error_for_a_pickle_names_a_call_that_works(cli, name):
    table = {(0, 12, 0): [5, 1, 2]}
    for pickled in ("t.pkl", "pickled.npy"):
        Path(pickled).write_bytes(pickle.dumps(table))
    np.save("t.npy", table)
    np.savez("t.npz", mine=table)
    message = cli.error("import", name, "--out", "a.npz")
    call = re.search(r"rpg_tui\.api\.(evaluate.*) in Python", message)[1]
    score = eval(call, {"evaluate": api.evaluate, "np": np, "pickle": pickle, "NAME": "mine"})
    assert score.agent.values(api.CLASSIC.start) == (5, 1, 2)


def test_a_name_cannot_be_saved_as_if_it_were_an_agent():
    with pytest.raises(InputError, match="an agent or a network, not a str"):
        api.save("net", "x.npz")


def test_a_dense_export_past_a_gigabyte_is_refused(tmp_path):
    with pytest.raises(InputError, match="limit of 1 GB"):
        api.save(api.solve(Rules(gold=10**8)), "big.npy")
    assert not list(tmp_path.iterdir())


def test_csv_has_full_precision_and_leaves_untried_empty():
    agent = api.load("textbook")
    api.save(agent, "t.csv")
    rows = list(csv.DictReader(Path("t.csv").read_text().splitlines()))
    assert list(rows[0].values())[:4] == ["1", "12", "0", "adventure"]
    assert (len(rows), float(rows[0]["q"])) == (666, agent.values(api.CLASSIC.start)[0])
    assert [row["q"] == "" for row in rows] == [row["visits"] == "0" for row in rows]


@pytest.mark.parametrize(
    ("failure", "seen"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), InputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_earlier_file_whole(tmp_path, failure, seen):
    Path("a.npz").write_bytes(b"earlier")
    with pytest.raises(seen), replacing("a.npz") as file:
        file.write(b"half")
        raise failure
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a.npz", b"earlier")]


def test_other_rules_than_the_files_are_an_error():
    with pytest.raises(InputError, match="it has health 12, where you gave health 20"):
        api.load(BUNDLED, replace(api.CLASSIC, health=20))


def test_numbers_from_numpy_are_as_good_as_pythons():
    settings = Settings(textbook=True, episodes=np.int64(9), seed=np.int32(1), alpha=np.float32(0.1))
    api.save(api.train(Rules(health=np.int64(9), multiplier=np.float32(1.15)), settings), "a.npz")
    loaded = api.load("a.npz")
    assert (loaded.rules, loaded.settings.alpha) == (Rules(health=9, multiplier=1.15), 0.1)


def test_a_snapshot_records_the_episodes_that_it_really_had():
    trainer = api.new_trainer(api.CLASSIC, Settings(episodes=5_000_000))
    trainer.run(100)
    assert trainer.snapshot().settings.episodes == 100

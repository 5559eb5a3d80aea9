"""Users' tables: arrays, CSV, dicts and functions."""

import re
import shlex
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from helpers import ROAD, A, S
from pytest import approx

from rpg_tui import api
from rpg_tui.api import CLASSIC, InputError, Rules, Settings, State


def dense(agent):
    api.save(agent, "dense.npy")
    return np.load("dense.npy")


@cache
def notebook(episodes=30_000, **settings):
    """A learner's table with its initial value wherever it has not been."""
    agent = api.train(CLASSIC, Settings(textbook=True, episodes=episodes, **settings))
    table, (round_, health, gold) = (
        np.full((6, 13, 201, 3), float(settings.get("initial_q", 0))),
        agent.graph.all_states().T,
    )
    table[round_ - 1, health, gold] = agent.q
    return table, api.evaluate(agent).value


def randomly_started(table):
    table = table + np.random.default_rng(0).random(table.shape) / 100
    return table, api.evaluate(table).value


@pytest.mark.parametrize("is_random", [False, True])
@pytest.mark.parametrize(("first_round", "order"), [(1, [0, 1, 2]), (0, [2, 0, 1]), (1, [1, 0, 2])])
def test_another_layout_is_refused_with_the_command_that_reads_it(cli, first_round, order, is_random):
    table, worth = notebook()
    if is_random:
        table, worth = randomly_started(table)
    np.save("my table.npy", np.roll(table, first_round, axis=0)[..., order])
    command = shlex.split(cli.error("evaluate", "my table.npy").splitlines()[-1])
    cli.text(*command[1:])
    score = cli.json("evaluate", command[command.index("--out") + 1])
    assert (score["value"], score["untried"]) == (approx(worth), None)


@pytest.mark.parametrize("rows", [5, 6])
def test_a_table_by_rounds_left_is_refused_with_the_slice_that_mends_it(rows):
    table, worth = notebook()
    by_rounds_left = table[:rows][::-1]
    with pytest.raises(InputError, match=re.escape("rounds left. Give table[5::-1]")):
        api.evaluate(by_rounds_left)
    assert api.evaluate(by_rounds_left[5::-1]).value == approx(worth)


def test_a_policy_by_rounds_left_is_refused_too():
    policy = notebook()[0].argmax(axis=-1)
    assert api.evaluate(policy).value > 70
    with pytest.raises(InputError, match="rounds left"):
        api.evaluate(policy[::-1])


def test_rounds_from_1_show_in_a_barely_trained_table_with_one_initial_value():
    with pytest.raises(InputError, match="--first-round 1"):
        api.evaluate(np.roll(notebook(100)[0], 1, axis=0))


@pytest.mark.parametrize("rules", [Rules(20, 8), Rules(rounds=6), ROAD])
def test_a_table_from_other_rules_is_refused(rules):
    table = dense(api.solve(rules))
    with pytest.raises(InputError, match=r"states that cannot occur.*other rules.*--health"):
        api.load("dense.npy")
    assert api.evaluate(table, rules).wrong_states == 0


@pytest.mark.parametrize("settings", [{}, {"initial_q": 120}, {"gamma": 0.5}, {"decay": 0.99}])
def test_a_learned_table_in_the_documented_layout_is_never_refused(settings):
    for seed, episodes in enumerate([0, 1, 3, 10, 30, 100, 300, 3000]):
        table, worth = notebook(episodes, seed=seed, **settings)
        assert api.evaluate(table).value == approx(worth)
        assert 0 <= randomly_started(table)[1] <= 79.368


def test_nor_is_one_that_is_random_one_hot_or_filled_by_a_network():
    rng, cells = np.random.default_rng(0), np.moveaxis(np.mgrid[:6, :13, :130], 0, -1) / [5, 12, 100] - 0.5
    for _ in range(60):
        network = (
            20
            * np.tanh(2 * cells @ rng.normal(size=(3, 16)) + rng.normal(size=16))
            @ rng.normal(size=(16, 3))
        )
        for table in (network, np.eye(3)[network.argmax(axis=-1)], rng.random(network.shape)):
            assert 0 <= api.evaluate(table).value <= 79.368


def test_nan_where_no_game_goes_is_harmless_and_an_archive_of_one_array_reads_alike(cli):
    table = dense(api.solve())
    table[0, :12] = table[:, 0] = np.nan
    np.savez("one.npz", q=table)
    cli.text("import", "one.npz", "--out", "a.npz")
    assert api.evaluate("a.npz").value == api.evaluate("one.npz").value == approx(79.368)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: ("My table\n\n" + text.replace(",", ";").replace(".", ",") + ";;;;;\n").encode(
            "utf-8-sig"
        ),
        lambda text: text.upper().replace(",", "\t").encode(),
        lambda text: "\n".join(",".join(reversed(row.split(","))) for row in text.splitlines()).encode(),
    ],
)
def test_exported_csv_reads_back_whole(resave):
    agent = api.train(ROAD, Settings(textbook=True, episodes=300, initial_q=120))
    api.save(agent, "t.csv")
    Path("t.csv").write_bytes(resave(Path("t.csv").read_text()))
    loaded = api.load("t.csv", ROAD)
    assert np.array_equal(loaded.q, agent.q) and np.array_equal(loaded.visits, agent.visits)


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda text: text[: text.index("\n5,")], "is missing"),
        (lambda text: text + text.splitlines()[-1], "listed twice"),
        (
            lambda text: text.replace("1,12,0,save", "1,13,0,save"),
            "round 1, 13 health, 0 gold cannot occur",
        ),
        (lambda text: text.replace("save", "rest"), "line 4: 'rest' is not adventure"),
        (lambda text: text.replace("47.44", "nan", 1), "line 3"),
        (lambda text: "a,b\n1,2\n", "expected the columns"),
    ],
)
def test_a_bad_csv_says_why(spoil, named):
    api.save(api.solve(), "t.csv")
    Path("t.csv").write_text(spoil(Path("t.csv").read_text()))
    with pytest.raises(InputError, match=named):
        api.load("t.csv")


def test_a_function_is_scored_and_has_no_values_even_once_saved():
    agent = api.agent_from(lambda state: "adventure" if state.health > 0 else S)
    api.save(agent, "f.npz")
    for each in (agent, api.load("f.npz"), api.agent_from(dense(agent))):
        score = api.evaluate(each)
        assert (score.value, score.believed, score.max_q_error) == (approx(13.744), None, None)
        assert (each.values(CLASSIC.start), each.best(CLASSIC.start)) == ((None, None, None), (A,))


def test_a_state_that_a_dict_lacks_is_untried():
    api.save(api.agent_from({(1, 12, 0): [5, 1, 2], State(6, 2, 67): np.zeros(3)}), "d.npz")
    agent = api.load("d.npz")
    assert (agent.values(CLASSIC.start), agent.values(State(2, 11, 0))) == ((5, 1, 2), (None, None, None))
    assert api.evaluate(agent).untried == 663


def test_a_dict_keyed_by_states_reads_whole():
    agent = api.load("textbook")
    table = {agent.graph.state(node): values for node, values in enumerate(agent.q)}
    assert np.array_equal(api.agent_from(table).q, agent.q)


def test_a_dict_keyed_by_the_states_of_other_rules_is_refused():
    exact = api.solve(api.road(7))
    table = {exact.graph.state(node): values for node, values in enumerate(exact.q)}
    for each in (table, {state: values.argmax() for state, values in table.items()}):
        assert api.evaluate(each, exact.rules).wrong_states == 0
        with pytest.raises(InputError, match=r"never lead to its key State.*other rules"):
            api.evaluate(each)


def test_a_dict_that_is_filled_everywhere_is_read_where_games_go():
    table = {(t + 1, h + 1, g): [3, 1, 2] for t, h, g in np.ndindex(5, 12, 130)}
    assert api.evaluate(table).value == approx(13.744)


def test_a_score_shows_its_figures_and_a_state_may_hold_numpy_integers():
    assert "79.368" in repr(api.evaluate("exact"))
    assert api.solve().values(State(*np.array([3, 9, 30], dtype=np.int32))) == approx((96.8, 67.8, 85))


@pytest.mark.parametrize(
    ("thing", "named"),
    [
        (None, "NoneType cannot be an agent"),
        (7, "int cannot be an agent"),
        (api.Learner, "type cannot be an agent"),
        ("nobody", "No agent or file"),
        (lambda state: 1.9, "returned 1.9, which is not an action"),
        (lambda state: None, "returned None"),
        ({(0, 20, 0): [1, 2, 3]}, "never lead to its key (0, 20, 0)"),
        ({223: [1, 2, 3]}, "never lead to its key 223"),
        ({0: 3}, "3, which is not an action"),
        ({(1, 12, 0.5): [1, 2, 3]}, "whole numbers"),
        ({((0, 12, 0), 1): 2.5}, "must be three numbers"),
        (np.zeros((253, 3)), "need 222 rows or one more"),
        (np.linspace(0, 80, 222), "each of three values or one action"),
        ({(1, 12): [1, 2, 3]}, "must be (round, health, gold)"),
        ({(1, 12, 0): [1, 2]}, "must be three numbers"),
        ({(1, 12, 0): [1, 2, np.nan]}, "NaN"),
        ({(1, 99, 0): [1, 2, 3]}, "never lead to its key (1, 99, 0)"),
        ({(1, 99, 0): [0, 0, 0]}, "no key is a state"),
        (np.zeros(3), "needs 4 axes"),
    ],
)
def test_anything_else_is_refused(thing, named):
    with pytest.raises(InputError, match=re.escape(named)):
        api.evaluate(thing)

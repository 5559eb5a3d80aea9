"""The network: its training, its file, and the bundled one as an agent like the others."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT
from pytest import approx

from rpg_tui import api
from rpg_tui.api import CLASSIC, InputError, Rules
from rpg_tui.game.roads import dated_draws, day_of, road_range, training_orders
from rpg_tui.lab import generalising
from rpg_tui.lab.generalising import Result
from rpg_tui.learning import network

STORED = ROOT / "tests/stored/network-v1.npz"


def share(agent, rules):
    score = api.evaluate(agent, rules)
    return score.value / score.optimal_value


def test_a_small_one_learns_its_roads_from_samples_alone(monkeypatch):
    roads = [api.road(7), api.road("2027-01-15")]
    reports = []
    with monkeypatch.context() as patch:
        patch.setattr("rpg_tui.exact.graph.Graph.__init__", None)  # no states are listed, and none is solved
        patch.setattr("rpg_tui.exact.graph._kept", {})
        net = network.train(roads, 30_000, progress=lambda done, total: reports.append(done / total))
    assert reports == sorted(reports) and 1 <= reports[-1] < 1.02
    for rules in roads:
        assert share(network.train(roads, 0), rules) < 0.7 and share(net, rules) > 0.95
        assert api.evaluate(net, rules).believed == approx(api.evaluate(net, rules).value, rel=0.15)


def test_default_training_cannot_draw_the_order_of_a_dated_road(monkeypatch):
    days = map(day_of, road_range("2027-01-01..2028-01-02"))  # each pile of orders once
    dated = {order for day in days for order in dated_draws(day)}
    assert len(dated) == len(training_orders()) == 47_520
    assert dated.isdisjoint(training_orders())

    met = []
    games = network.Games
    monkeypatch.setattr(network, "Games", lambda roads, *rest: met.extend(roads) or games(roads, *rest))
    api.train_network(episodes=10_000)
    orders = {tuple(rules.terms(n).place for n in range(1, 6)) for rules in met}
    assert len(orders) > 40 and orders <= set(training_orders())


def test_its_games_follow_the_rules():
    roads = [api.road(number) for number in range(1, 9)] + [replace(api.road(1), target=60)]
    rng = np.random.default_rng(0)
    games = network.Games(roads, 500, rng)
    for _ in range(5):
        before = np.column_stack([games.road, games.round, games.health, games.gold]).tolist()
        actions = rng.integers(3, size=500)
        rewards, is_over = games.step(actions)
        for game, (road, *state) in enumerate(before):
            rules = roads[road]
            outcomes = rules.outcomes(api.State(*state), actions[game])
            after = (games.round[game], games.health[game], games.gold[game])
            if is_over[game]:
                payoffs = [rules.payoff(each.gold) for each in outcomes if rules.is_over(each)]
                assert round(rewards[game] * network.full_value(rules)) in payoffs and after == rules.start
            else:
                assert rewards[game] == 0 and after in outcomes


def test_the_command_is_seeded_and_its_file_plays_any_road(cli):
    train = ("train", "--method", "net", "--roads", "1..2", "--episodes", 2000, "--seed", 3, "--out")
    assert cli.json(*train, "a.npz").keys() == {"episodes", "seconds"}
    net = api.train_network("1..2", 2000, seed=3)
    for rules in (CLASSIC, api.road(9)):
        assert np.array_equal(api.load("a.npz", rules).q, net.agent(rules).q)
    assert cli.json("evaluate", "a.npz", "--road", 9)["value"] == api.evaluate(net, api.road(9)).value
    assert "not .csv" in cli.error(*train, "a.csv")
    assert "leave out" in cli.error(*train, "a.npz", "--health", 9)
    assert "agent file already" in cli.error("import", "a.npz", "--out", "b.npz")


def test_the_bundled_one_meets_its_goals(cli):
    assert (ROOT / "policies/net.npz").stat().st_size < 300_000
    assert share("net", CLASSIC) > 0.95
    assert cli.json("evaluate", "net", "--roads", "1..200")["mean_share"] > 0.985
    assert cli.json("evaluate", "net", "--roads", "2027-01-01..2027-01-31")["mean_share"] > 0.95


def test_scores_on_a_range_of_roads(cli):
    shares = [share("random", api.road(number)) for number in (4, 5, 6)]
    random, exact = cli.lines("evaluate", "random", "exact", "--roads", "4..6")
    assert (random["roads"], random["worst_share"]) == (3, min(shares))
    assert (random["mean_share"], exact["worst_share"]) == approx((sum(shares) / 3, 1))
    assert f"on road {4 + np.argmin(shares)}" in cli.text("evaluate", "random", "--roads", "4..6")
    assert cli.text("evaluate", "exact", "--roads", "4..6").split().count("100%") == 5
    assert list(cli.json("evaluate", "exact", "--roads", "4..4")) == ["roads", "mean_share", "worst_share"]
    assert "runs backwards" in cli.error("evaluate", "net", "--roads", "6..4")
    assert "leave out" in cli.error("evaluate", "net", "--roads", "4..6", "--road", 4)
    assert "other rules" in cli.error("evaluate", ROOT / "policies/q.npz", "--roads", "4..6")


def test_it_is_an_agent_like_the_others(cli):
    agent = api.load("net", api.road(7))
    on_road = ("--agent", "net", "--road", 7)
    assert f"{max(agent.values(CLASSIC.start)):.1f}" in cli.text("advise", 1, 12, 0, *on_road)
    assert cli.json("simulate", *on_road)["mean_gold"] == agent.play(7).state.gold
    cli.text("export", "net", "--road", 7, "--out", "net.csv")
    assert np.array_equal(api.load("net.csv", api.road(7)).q, agent.q)
    Path("game.txt").write_text(cli.text("simulate", *on_road))
    reviews = [
        cli.text("review", "game.txt", "--road", 7, "--agent", a) for a in ("net", "net.csv", "random")
    ]
    assert reviews[0] == reviews[1] != reviews[2]


@pytest.mark.parametrize(
    "rules",
    [Rules(1, 1), Rules(gold_per_damage=0), Rules(gold=10**9, target=1), Rules(save_cost=-(10**9))],
    ids=range(4),
)
def test_it_takes_any_small_rules(rules):
    assert np.isfinite(api.load("net", rules).q).all()


@pytest.mark.parametrize("option", [("--rounds", 6), ("--health", 13), ("--health", 900, "--rounds", 900)])
def test_larger_rules_are_refused_by_name(cli, option):
    assert "at most 5 rounds and 12 health" in cli.error("simulate", "--agent", "net", *option)


def test_the_first_network_format_still_opens():
    """What its inputs mean is part of the format, so its values must stay the same too."""
    state = api.State(2, 9, 30)
    assert api.load(STORED, api.road(7)).values(state) == approx((28.31, 18.97, 24.6), abs=0.01)
    assert api.load(STORED, Rules(target=90)).values(state) == approx((2.93, 2.23, 3.87), abs=0.01)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"version": 2}, "newer rpg-tui"),
        ({"layer_1": np.zeros((3, 3))}, "damaged.*wrong shapes"),
        ({"layer_1": np.full((128, 128), np.nan)}, "damaged.*NaN"),
        ({"layer_1": np.full((128, 128), "x")}, "damaged.*no number"),
        ({"layer_1": np.array([{}])}, "needs pickle"),
        ({"layer_1": None}, "damaged.*layer_1"),
    ],
)
def test_a_bad_file_is_refused(change, named):
    with np.load(STORED) as good:
        np.savez("bad.npz", **{key: array for key, array in {**good, **change}.items() if array is not None})
    with pytest.raises(InputError, match=f"bad.npz: .*{named}"):
        api.load("bad.npz")


def test_a_cut_or_changed_file_is_refused(cli):
    data = STORED.read_bytes()
    for damaged in (data[:50_000], data[:50_000] + bytes(8) + data[50_008:]):
        Path("bad.npz").write_bytes(damaged)
        assert "bad.npz: the file is damaged" in cli.error("evaluate", "bad.npz")


def test_one_road_is_memorised(monkeypatch):
    monkeypatch.setattr(generalising, "EPISODES", 20_000)
    monkeypatch.setattr(generalising, "SCORED_ROADS", 10)
    first = next(generalising.generalising(seed=0))
    assert first.roads == 1 and first.trained > 97 and first.unseen < 80


@pytest.mark.parametrize(
    ("unseen", "lesson"), [(93, "More roads closed most"), (80, "Much of the gap remains")]
)
def test_the_conclusion_follows_the_run(unseen, lesson):
    assert generalising.conclusion([Result(1, 100, 57), Result(1000, 96, unseen)]).startswith(
        "Trained on 1 road, it gets 100% of the optimum there and 57% on others. "
        f"Trained on 1,000, it gets 96% and {unseen}%. {lesson}"
    )

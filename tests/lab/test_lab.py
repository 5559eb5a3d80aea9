from pathlib import Path

import pytest
from helpers import OWN_LEARNER, ROAD, wait_for
from pytest import approx

from rpg_tui import api
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.experiments import EXPERIMENTS
from rpg_tui.lab.measures import Point, recent_rewards
from rpg_tui.lab.policy_map import PolicyMap
from rpg_tui.lab.run import Run
from rpg_tui.lab.sweep import combinations, gathered, sweep
from rpg_tui.learning.settings import Settings


def finish(bench):
    bench.worker.full_speed = True
    wait_for(lambda: not bench.worker.is_running)


def trained_run(settings, seeds=1):
    run = Run(CLASSIC, settings, points=5, seeds=seeds)
    while not run.is_done:
        run.advance()
    return run


@pytest.mark.parametrize(
    "settings",
    [
        Settings("q", True, 2_000),
        Settings("mc", True, 2_000),
        Settings("q", episodes=9_000, from_start=True),
        Settings("mc", episodes=9_000),
        Settings("q", episodes=9_000),
    ],
)
def test_a_stepped_episode_shows_what_happened_to_the_table(settings):
    run = trained_run(settings)
    before = run.score.agent
    updates = run.one_episode()
    assert updates and run.episodes == settings.episodes + 1
    for state, action, old, target, alpha, new, *_ in updates:
        node = before.graph.node(state)
        assert (old, new) == (before.q[node, action], run.score.agent.q[node, action])
        assert new == approx(old + alpha * (target - old))


def test_a_wrong_rule_shows_its_wrong_targets():
    Path("wrong.py").write_text(OWN_LEARNER.replace("max(", "min("), encoding="utf-8")
    *first, last = trained_run(Settings("wrong.py", episodes=3_000, initial_q=50)).one_episode()
    assert (
        [update.target for update in first]
        == [min(update.next_values) for update in first]
        != [max(u.next_values) for u in first]
    )
    assert last.result == (None, last.target)


def test_the_reward_curve_is_the_reward_per_episode_since_an_earlier_point():
    points = [
        Point(episodes, reward, 0, 0, 0, 0, 0)
        for episodes, reward in ((0, 0), (10, 100), (20, 400), (40, 500))
    ]
    assert recent_rewards(points, window=1) == [10, 30, 5]


def test_several_seeds_give_a_median_and_a_spread():
    run = trained_run(Settings(textbook=True, episodes=2_000, seed=4), seeds=3)
    ends = sorted(
        api.evaluate(api.train(CLASSIC, Settings(textbook=True, episodes=2_000, seed=seed))).value
        for seed in (4, 5, 6)
    )
    assert [run.curves.percentile(percent)[-1].value for percent in (0, 50, 100)] == approx(ends)


def test_earlier_runs_stay_and_new_settings_start_a_new_one():
    bench = Bench(CLASSIC)
    bench.start_or_pause()
    finish(bench)
    bench.turn_dial(1)
    assert bench.run.episodes == 30_000
    bench.start_or_pause()
    finish(bench)
    assert [(each.settings.method, each.median[-1].episodes) for each in bench.curves] == [
        ("q", 30_000),
        ("mc", 30_000),
    ]
    bench.clear_earlier()
    assert len(bench.curves) == 1


@pytest.mark.parametrize(
    ("place", "conclusion"),
    [
        (0, "Neither wins here: 76.2 against 74.6."),
        (1, "Yes: the fast decay ends at 30.0 against 76.2."),
        (2, "It helps: the optimist ends at 76.3 against 30.0."),
        (
            3,
            "Over-cautious, and run 2 does better: 79.2 against 76.2. Deaths are 4% against 0%; in best "
            "play, 4%.",
        ),
        (
            4,
            "SARSA values the random play: Q-learning believes 78.7 and gets 76.8; SARSA believes 23.0 and "
            "gets 75.5.",
        ),
        (
            5,
            "Yes, more than best play gets: Q-learning believes 85.6 and gets 72.9; Double Q believes 77.3 "
            "and gets 77.2.",
        ),
    ],
    ids=[experiment.name for experiment in EXPERIMENTS],
)
def test_each_experiment_concludes_from_its_own_run(place, conclusion):
    bench = Bench(CLASSIC)
    bench.start_experiment(EXPERIMENTS[place])
    finish(bench)
    assert bench.conclusion == conclusion


def test_an_experiment_takes_the_labs_seed_and_can_come_out_the_other_way():
    bench = Bench(Rules(rounds=1), seed=40)
    bench.start_experiment(EXPERIMENTS[1])
    finish(bench)
    assert list(bench.run.curves.by_seed) == list(range(40, 47))
    assert bench.conclusion == "Not here: the fast decay ends at 30.0 against 30.0."


@pytest.mark.parametrize("rules", [CLASSIC, ROAD, Rules(health=1), Rules(health=3, rounds=9)])
def test_the_map_cursor_can_reach_every_state(rules):
    policy_map, seen = PolicyMap(graph_of(rules)), set()
    for _ in range(rules.rounds):
        policy_map.turn_round(1)
        policy_map.move(-99, 0)
        grid = policy_map.grid(policy_map.cursor.round)
        for _ in grid.healths:
            policy_map.move(0, -999)
            for _ in grid.golds:
                seen.add(policy_map.graph.node(policy_map.cursor))
                policy_map.move(0, 1)
            policy_map.move(1, 0)
    assert len(seen) == policy_map.graph.states


def test_a_sweep_does_not_depend_on_the_number_of_workers():
    grid = combinations(
        Settings(textbook=True, episodes=300), {"method": ["q", "mc"], "alpha": [0.1, "1/n"]}, 2
    )
    alone, together = (gathered(grid, list(sweep(CLASSIC, grid, 2, workers))) for workers in (1, 3))
    assert alone == together
    assert alone[0].by_seed[0][-1].value == api.evaluate(api.train(CLASSIC, grid[0])).value

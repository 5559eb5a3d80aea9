import pytest
from helpers import wait_for
from pytest import approx

from rpg_tui.exact.graph import graph_of
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.lab.bench import Lab
from rpg_tui.lab.experiments import EXPERIMENTS
from rpg_tui.lab.policy_map import PolicyMap
from rpg_tui.lab.run import Run
from rpg_tui.learning.settings import Settings


def finish(lab):
    lab.worker.full_speed = True
    wait_for(lambda: not lab.worker.is_running)


def trained_run(settings):
    run = Run(CLASSIC, settings, points=5)
    while not run.is_done:
        run.advance()
    return run


@pytest.mark.parametrize("textbook", [True, False])
def test_a_stepped_q_learning_episode_shows_its_real_targets(textbook):
    run = trained_run(Settings("q", textbook, 2_000, from_start=True))
    before = run.score.agent
    updates = run.one_episode()
    # Default training learns from the last move first, so its targets are the new values.
    source = before if textbook else run.score.agent
    following = [source.q[source.graph.node(update.state)].max() for update in updates[1:]]
    assert [update.target for update in updates[:-1]] == approx(following)
    assert all(update.old == before.q[before.graph.node(update.state), update.action] for update in updates)


def test_a_stepped_monte_carlo_episode_has_the_discounted_reward_as_its_targets():
    run = trained_run(Settings("mc", True, 2_000, gamma=0.5, epsilon=0))
    earned = run.latest.total_reward
    updates = run.one_episode()
    reward = run.latest.total_reward - earned
    assert reward > 0
    assert [update.target for update in reversed(updates)] == approx([reward * 0.5**n for n in range(5)])


def test_earlier_runs_stay_and_new_settings_start_a_new_one():
    lab = Lab(CLASSIC)
    lab.start_or_pause()
    finish(lab)
    lab.turn_dial(1)
    assert lab.run.latest.episodes == 30_000
    lab.start_or_pause()
    finish(lab)
    assert [(curve.settings.method, curve.latest.episodes) for curve in lab.curves] == [
        ("q", 30_000),
        ("mc", 30_000),
    ]
    lab.clear_earlier()
    assert len(lab.curves) == 1


@pytest.mark.parametrize(("place", "scores"), [(0, (76, 76)), (1, (76, 30)), (2, (30, 76))])
def test_the_experiments_show_what_they_claim(place, scores):
    lab = Lab(CLASSIC)
    lab.start_experiment(EXPERIMENTS[place])
    finish(lab)
    assert [curve.latest.value for curve in lab.curves] == approx(scores, abs=2)


@pytest.mark.parametrize("rules", [CLASSIC, Rules(health=1), Rules(health=3, rounds=9)])
def test_the_map_cursor_can_reach_every_state(rules):
    grid, seen = PolicyMap(graph_of(rules)), set()
    for _ in range(rules.rounds):
        grid.turn_round(1)
        grid.move(-99, 0)
        for _ in grid.healths:
            grid.move(0, -99)
            for _ in grid.golds:
                seen.add(grid.graph.node(grid.cursor))
                grid.move(0, 1)
            grid.move(1, 0)
    assert len(seen) == grid.graph.states

import csv
import io
import warnings
from math import isnan
from pathlib import Path

import pytest
from helpers import wait_for
from pytest import approx

from rpg_tui import api
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.lab import figures
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.curves_csv import curves_csv
from rpg_tui.lab.experiments import EXPERIMENTS
from rpg_tui.lab.measures import Point
from rpg_tui.lab.run import Run
from rpg_tui.lab.value_map import ValueMap
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.training import new_trainer

TEXTBOOK = Settings(textbook=True)


def finish(bench):
    bench.worker.full_speed = True
    wait_for(lambda: not bench.worker.is_running)


def trained_run(settings, seeds=1, rules=CLASSIC):
    run = Run(rules, settings, points=5, seeds=seeds)
    while not run.is_done:
        run.advance()
    return run


def test_the_reward_curve_is_what_each_stretch_of_episodes_paid():
    settings = Settings(textbook=True, episodes=500)
    trainer = new_trainer(CLASSIC, settings)
    paid = []
    for _ in range(5):
        before = trainer.total_reward
        trainer.run(100)
        paid.append((trainer.total_reward - before) / 100)
    rows = list(csv.DictReader(io.StringIO(curves_csv([trained_run(settings).curves]).decode())))
    assert [float(row["reward"]) for row in rows] == approx(paid)
    assert [row["episodes"] for row in rows] == ["100", "200", "300", "400", "500"]


def test_several_seeds_give_a_median_and_the_run_shows_that_seed():
    run = trained_run(Settings(textbook=True, episodes=2_000, seed=4), seeds=3)
    ends = {
        seed: api.evaluate(api.train(CLASSIC, Settings(textbook=True, episodes=2_000, seed=seed))).value
        for seed in (4, 5, 6)
    }
    percentiles = [run.curves.percentile(percent)[-1].value for percent in (0, 50, 100)]
    assert percentiles == approx(sorted(ends.values()))
    assert run.score.value == ends[run.seed] == run.curves.median[-1].value


def test_a_large_game_gets_only_the_seeds_that_fit(monkeypatch):
    monkeypatch.setattr("rpg_tui.lab.run.MEMORY_BUDGET", 222 * 3)
    assert list(trained_run(Settings(textbook=True, episodes=10), seeds=7).curves.by_seed) == [0, 1, 2]


def test_default_training_is_measured_too_and_has_no_epsilon():
    run = trained_run(Settings(episodes=9_000))
    assert run.episodes == 9_000 and isnan(run.curves.median[-1].epsilon)
    assert curves_csv([run.curves]).splitlines()[1].startswith(b"q,,,,,,0,")


def test_earlier_runs_stay_and_new_settings_start_a_new_one():
    bench = Bench(CLASSIC, Settings(textbook=True, episodes=300))
    bench.make_ready()
    bench.worker.resume()
    finish(bench)
    bench.turn_dial(1)
    assert bench.run.episodes == 300
    bench.make_ready()
    bench.worker.resume()
    finish(bench)
    ends = [(each.settings.method, each.median[-1].episodes) for each in bench.curves]
    assert ends == [("q", 300), ("mc", 300)]


CONCLUSIONS = {
    "Methods": "After 1,000 episodes Monte Carlo leads, 68.6 against 30.0. After 30,000 episodes Monte "
    "Carlo is about level, 75.5 against 76.3.",
    "Optimism": "They help: the optimist ends at 76.3 against 30.0.",
    "Caution": "Because of noise: run 2 ends at 79.2 against 76.2. Run 1 dies in 0% of its games, run 2 in "
    "4% and best play in 4%.",
    "SARSA": "SARSA does: in the second half its episodes paid 63.9 against 61.9. Without random moves"
    " it gets 77.6 against 78.0.",
    "Bias": "Yes, more than best play gets: Q-learning believes 85.6 against 79.2 for Double Q, and "
    "gets 74.5 against 77.0.",
}  # Stall is run on screen, in test_lab_screen.py


@pytest.mark.parametrize("name", CONCLUSIONS)
def test_each_experiment_concludes_from_its_own_run(name, monkeypatch):
    monkeypatch.setattr("rpg_tui.lab.bench.SEEDS", 3)
    bench = Bench(CLASSIC, TEXTBOOK)
    bench.start_experiment(next(each for each in EXPERIMENTS if each.name == name))
    finish(bench)
    assert bench.conclusion == CONCLUSIONS[name]


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda each: each.name)
def test_an_experiment_claims_no_difference_between_equal_runs(experiment):
    curve = [Point(500 * n, 0, 60, 0, 70, 70, 0, 0.04, 0) for n in (1, 2)]
    denials = (
        "Not here",
        "Here it is not",
        "SARSA has no clear lead",
        "After 1,000 episodes Monte Carlo is about level",
    )
    assert experiment.conclusion(CLASSIC, curve, curve).startswith(denials)


def test_an_experiment_takes_the_labs_seed():
    assert [each.seed for each in EXPERIMENTS[1].settings(CLASSIC, 40)] == [40, 40]
    bench = Bench(Rules(rounds=1), Settings(textbook=True, seed=40))
    bench.start_experiment(EXPERIMENTS[1])
    wait_for(lambda: bench.run.episodes)
    bench.worker.pause()
    assert list(bench.run.curves.by_seed) == list(range(40, 47))


def test_figures_show_the_reward_and_take_any_name_without_a_warning():
    rules = Rules(road={2: {"place": "洞窟 $x$", "save_cost": 2}})
    run = trained_run(Settings(textbook=True, episodes=50), rules=rules)
    with warnings.catch_warnings(action="error"):
        figures.save_curves(rules, [run.curves], "curves.svg")
        figures.save_map(ValueMap(rules), run.score, "map.png")
    drawing = Path("curves.svg").read_text(encoding="utf-8")
    assert "Reward per episode" in drawing and "洞窟 $x$" in drawing
    assert Path("map.png").read_bytes().startswith(b"\x89PNG")

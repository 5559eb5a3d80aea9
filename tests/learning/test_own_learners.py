import re
import runpy
from pathlib import Path
from statistics import median

import numpy as np
import pytest
from helpers import OWN_LEARNER, ROOT, S
from pytest import approx

from rpg_tui import api
from rpg_tui.api import CLASSIC, InputError, Learner, Rules, Settings
from rpg_tui.learning.catalog import METHODS
from rpg_tui.learning.learner import formula_and_idea


def trained(method, **settings):
    return api.train(CLASSIC, Settings(method, **{"textbook": True, "episodes": 2_000} | settings))


def test_a_file_and_a_class_come_through_the_same_door_as_a_built_in_method():
    Path("mine.py").write_text(OWN_LEARNER, encoding="utf-8")
    as_class = runpy.run_path("mine.py")["Mine"]
    for method in ("mine.py", Path("mine.py"), as_class):
        assert np.array_equal(trained(method).q, trained("q").q)


def test_an_agent_file_opens_without_running_or_even_having_its_learner():
    Path("mine.py").write_text(OWN_LEARNER, encoding="utf-8")
    api.save(trained("mine.py"), "a.npz")
    Path("mine.py").write_text("raise SystemExit")
    assert api.load("a.npz").settings.method == "mine.py"


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("reward + self.gamma", "reward / 0 + self.gamma", "mine.py, line 13: ZeroDivisionError"),
        ("reward + self.gamma", "float('nan') + self.gamma", "line 13: ValueError: the target for"),
        ("self.choose(state)", "3", "line 11: ValueError: 3 is not an action"),
        ("self.choose(state)", "-1", "line 11: ValueError: -1 is not an action"),
        ("while state is not None", "while True", "line 11: ValueError: step() was called after the end"),
        ("self.choose(state)", "exit()", "line 10: SystemExit"),
        ("def episode(self):", "def episode(self)", "line 7: SyntaxError"),
        ("from rpg_tui.api", "from nowhere", "line 1: ModuleNotFoundError"),
        ("Mine(Learner)", "Mine", "must define one subclass"),
        (
            "    def episode",
            "    def setup(self): self.q = [0]\n    def episode(self): pass\n    def other",
            "must stay tables",
        ),
        (
            "    def episode",
            "    def __init__(self, *_): pass\n    def episode",
            "put what __init__ does in setup",
        ),
        ("self.choose(state)", "self.greedy([float('nan')] * 3)", "line 10: ValueError: NaN or infinity"),
        ("def episode", "def epsiode", "needs an episode() method"),
        ("state = next_state", "self.q[state][0], state = float('inf'), None", "is NaN or infinity"),
    ],
)
def test_a_fault_in_a_users_file_is_named(old, new, named):
    Path("mine.py").write_text(OWN_LEARNER.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=re.escape(named)):
        trained("mine.py", episodes=1)


def test_an_unknown_method_is_refused_and_not_trained_as_another():
    with pytest.raises(InputError, match="method must be q, mc, double-q"):
        trained("td")


def test_with_one_over_n_a_value_is_the_mean_of_its_targets():
    class Counting(Learner):
        def setup(self):
            self.targets = iter([3, 9, 30])

        def episode(self):
            self.game.step(self.game.start(), S)
            self.update(self.game.start(), S, next(self.targets))

    assert trained(Counting, episodes=3, alpha="1/n", initial_q=99).values(CLASSIC.start)[S] == approx(14)


@pytest.mark.parametrize(
    ("method", "targets"),
    [
        ("q", [4, 80]),
        ("sarsa", [1, 80]),
        ("expected-sarsa", [0.5 * (0.3 * 5 + 0.7 * 8), 80]),
        ("mc", [80, 40]),
    ],
)
def test_each_method_has_the_targets_of_its_formula(method, targets):
    trainer = api.new_trainer(Rules(rounds=2, gold=80), Settings(method, True, gamma=0.5, epsilon=0.3))
    trainer.learner.q[2, 11, 80] = [8, 5, 2]
    trainer.learner.choose = lambda state: S
    assert [update.target for update in trainer.one_episode()] == approx(targets)


def test_double_q_picks_with_one_table_and_values_with_the_other():
    trainer = api.new_trainer(Rules(rounds=2, gold=80), Settings("double-q"))
    learner = trainer.learner
    learner.a[2, 11, 80], learner.b[2, 11, 80], learner.choose = [8, 5, 2], [1, 7, 3], lambda state: S
    first = trainer.one_episode()[0]
    assert (first.table, first.target) in (("a", 1), ("b", 5))


def test_each_method_explains_itself_and_not_another():
    ideas = {name: " ".join(formula_and_idea(method)) for name, method in METHODS.items()}
    marks = {
        "q": "best value of the next state",
        "mc": "After the game",
        "sarsa": "Q(s′,a′)",
        "expected-sarsa": "on average",
        "double-q": "argmax",
    }
    assert {name: [each for each in ideas if mark in ideas[each]] for name, mark in marks.items()} == {
        name: [name] for name in marks
    }


@pytest.mark.parametrize(("n", "twin"), [(1, "sarsa"), (5, "mc")])
def test_n_step_sarsa_spans_sarsa_and_monte_carlo(n, twin):
    source = (ROOT / "examples/n_step_sarsa.py").read_text(encoding="utf-8")
    Path("n.py").write_text(source.replace("N = 3", f"N = {n}"), encoding="utf-8")
    assert np.array_equal(trained("n.py", gamma=0.9).q, trained(twin, gamma=0.9).q)


def test_ucb_needs_no_random_moves():
    scores = [
        api.evaluate(trained(ROOT / "examples/ucb.py", episodes=30_000, epsilon=0, seed=seed)).value
        for seed in range(5)
    ]
    assert median(scores) > 75


def test_an_overridden_update_can_be_stepped_through():
    class Halving(METHODS["q"]):
        def update(self, state, action, target):
            super().update(state, action, target / 2)

    assert (
        api.new_trainer(Rules(rounds=1, gold=80, gold_per_damage=0, multiplier=1), Settings(Halving))
        .one_episode()[0]
        .new
        == 4
    )


def test_an_edit_of_a_module_beside_the_file_takes_effect_too():
    Path("mine.py").write_text(
        "from my_rule import rule\n" + OWN_LEARNER.replace("max(", "rule("), encoding="utf-8"
    )
    beliefs = []
    for rule in ("max", "min  # longer, since Python's cache goes by size and second"):
        Path("my_rule.py").write_text(f"rule = {rule}")
        beliefs.append(api.evaluate(trained("mine.py")).believed)
    assert beliefs[0] > 10 * beliefs[1]

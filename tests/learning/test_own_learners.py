import re
import runpy
from collections import defaultdict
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
from rpg_tui.learning.recorder import Change, record_episode


def trained(method, **settings):
    return api.train(CLASSIC, Settings(method, **{"textbook": True, "episodes": 2_000} | settings))


def changes(trainer):
    return [event for event in record_episode(trainer) if isinstance(event, Change)]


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
            "must stay a table",
        ),
        (
            "    def episode",
            "    def __init__(self, *_): pass\n    def episode",
            "put what __init__ does in setup",
        ),
        ("self.choose(state)", "self.greedy([float('nan')] * 3)", "line 10: ValueError: NaN among"),
        ("state = next_state", "self.q[state][0], state = 1e308, None", "or past 1e+100"),
        ("state = next_state", "pass", "still in round 1. Is `state = next_state` missing?"),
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
    assert [change.target for change in changes(trainer)] == approx(targets)


def test_double_q_picks_with_one_table_and_values_with_the_other():
    trainer = api.new_trainer(Rules(rounds=2, gold=80), Settings("double-q"))
    learner = trainer.learner
    learner.a[2, 11, 80], learner.b[2, 11, 80], learner.choose = [8, 5, 2], [1, 7, 3], lambda state: S
    first = changes(trainer)[0]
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
    agent = trained(ROOT / "examples/n_step_sarsa.py", gamma=0.9, parameters={"n": n})
    assert np.array_equal(agent.q, trained(twin, gamma=0.9).q)


def test_ucb_needs_no_random_moves():
    scores = [
        api.evaluate(trained(ROOT / "examples/ucb.py", episodes=30_000, epsilon=0, seed=seed)).value
        for seed in range(3)
    ]
    assert median(scores) > 75


def test_an_overridden_update_can_be_stepped_through():
    class Halving(METHODS["q"]):
        def update(self, state, action, target):
            super().update(state, action, target / 2)

    rules = Rules(rounds=1, gold=80, gold_per_damage=0, multiplier=1)
    (change,) = changes(api.new_trainer(rules, Settings(Halving)))
    assert (change.target, change.new) == (40, 4)


def test_an_edit_of_a_module_beside_the_file_takes_effect_too():
    Path("mine.py").write_text(
        "from my_rule import rule\n" + OWN_LEARNER.replace("max(", "rule("), encoding="utf-8"
    )
    beliefs = []
    for rule in ("max", "min  # longer, since Python's cache goes by size and second"):
        Path("my_rule.py").write_text(f"rule = {rule}")
        beliefs.append(api.evaluate(trained("mine.py")).believed)
    assert beliefs[0] > 10 * beliefs[1]


def test_the_learner_in_the_manual_is_sarsa():
    page = (ROOT / "docs/own-learner.md").read_text(encoding="utf-8")
    Path("mine.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1], encoding="utf-8")
    assert np.array_equal(trained("mine.py", gamma=0.9).q, trained("sarsa", gamma=0.9).q)


def test_a_learner_with_its_own_values_is_asked_about_every_state():
    exact = api.solve()

    class Knowing(METHODS["mc"]):
        def values(self, state):
            if state == CLASSIC.start:
                raise KeyError(state)
            return exact.values(state)

    agent = trained(Knowing, episodes=0, initial_q=3)
    assert np.array_equal(agent.q[1:], exact.q[1:]) and list(agent.q[0]) == [3, 3, 3]


def test_a_row_that_values_makes_on_first_sight_is_not_taken_away():
    class Listing(METHODS["q"]):
        def setup(self):
            self.q = {}
            self.seen = set()

        def values(self, state):
            if state not in self.seen:
                self.seen.add(state)
                self.q[state] = [0.0, 0.0, 0.0]
            return self.q[state]

    trainer = api.new_trainer(CLASSIC, Settings(Listing))
    trainer.snapshot()
    trainer.run(2_000)
    assert np.array_equal(trainer.snapshot().q, trained("q").q)


@pytest.mark.parametrize(
    "table",
    [
        lambda: defaultdict(lambda: {2: 0.0, 1: 0.0, 0: 0.0}),
        lambda: defaultdict(lambda: defaultdict(float)),
        lambda: np.zeros((6, 13, 121, 3)),
    ],
)
def test_a_table_may_be_an_array_or_have_rows_that_are_dicts_by_action(table):
    class Own(METHODS["mc"]):
        def setup(self):
            self.q = table()

    assert np.array_equal(trained(Own).q, trained("mc").q)


@pytest.mark.parametrize("row", [[1, 2], {"adventure": 1, "investment": 2, "save": 3}])
def test_a_row_that_is_not_by_action_is_refused(row):
    class Odd(METHODS["mc"]):
        def values(self, state):
            return row

    with pytest.raises(InputError, match="must give three numbers"):
        trained(Odd, episodes=0)


def test_a_learner_may_use_the_name_visits_for_counts_of_its_own():
    class Counting(METHODS["mc"]):
        def setup(self):
            self.visits = defaultdict(int, {(CLASSIC.start, S): 1})

    assert np.array_equal(trained(Counting).visits, trained("mc").visits)


def test_alpha_cannot_be_read_as_one_over_n():
    by_hand = OWN_LEARNER.replace("self.update(state, action, ", "self.q[state][action] = self.alpha * (")
    Path("mine.py").write_text(by_hand, encoding="utf-8")
    with pytest.raises(InputError, match=r"mine.py, line 13: with α = 1/n, self.alpha is no one number"):
        trained("mine.py", alpha="1/n")


def test_preferences_are_not_reported_as_gold():
    class Preferring(METHODS["mc"]):
        has_values = False

    api.save(trained(Preferring), "a.npz")
    agent = api.load("a.npz")
    assert (api.evaluate(agent).believed, set(agent.values(CLASSIC.start))) == (None, {None})
    assert api.evaluate(agent).value == api.evaluate(trained("mc")).value


@pytest.mark.parametrize(
    ("parameters", "named"),
    [
        ({"m": 1}, "has no parameter m; it has n."),
        ({"has_values": 0}, "has no parameter has_values"),
        ({"alpha": 0.5}, "a setting of its own"),
        ({"n": "2"}, "must be a decimal number"),
        ({"n": float("nan")}, "finite"),
    ],
)
def test_a_bad_parameter_is_refused(parameters, named):
    with pytest.raises(InputError, match=named):
        trained(ROOT / "examples/n_step_sarsa.py", parameters=parameters)

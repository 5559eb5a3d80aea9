"""Each cause that the lab and the docs give is put to the test: take it away, and the effect must go."""

from functools import cache
from statistics import median

import pytest
from helpers import A
from pytest import approx

from rpg_tui import api
from rpg_tui.api import CLASSIC, Rules, Settings
from rpg_tui.learning.catalog import METHODS

STALL = {"decay": 0.99, "episodes": 3_000}  # its choices hardly change after that
HOPEFUL = {"decay": 0.99, "initial_q": 120}


@cache
def run(rules, settings):
    return api.evaluate(api.train(rules, settings))


def runs(method="q", rules=CLASSIC, seeds=21, **settings):
    """Each seeded run is made once, whichever tests look at it."""
    return [run(rules, Settings(method, True, seed=seed, **settings)) for seed in range(seeds)]


def after_random_play(method, alpha=0.1):
    return runs(method, seeds=7, episodes=60_000, alpha=alpha, decay=1)


def share(scores):
    return median(score.value / score.optimal_value for score in scores)


def idlers(scores):
    """Those that throw no die before the last round."""
    return sum(A not in [move.action for move in score.agent.play(0).moves[:-1]] for score in scores)


class FromTheTruth(METHODS["q"]):
    def setup(self):
        exact = api.solve()
        self.q.update({exact.graph.state(node): row for node, row in enumerate(exact.q.tolist())})


def test_a_stalled_q_learner_idles_because_only_moves_without_a_die_meet_the_same_states():
    stalled, one_faced = runs(**STALL), runs(rules=Rules(min_damage=3, max_damage=3), **STALL)
    assert (idlers(stalled), round(share(stalled), 2)) == (15, 0.38)
    assert idlers(one_faced) <= 3 and round(share(one_faced), 2) == 0.83


def test_and_because_its_values_creep_back_which_monte_carlos_do_not():
    def episodes_until_round_one_has_a_value(method, seed):
        trainer = api.new_trainer(CLASSIC, Settings(method, True, seed=seed, decay=0.99))
        while not max(trainer.learner.q[CLASSIC.start]):
            trainer.run(1)
        return trainer.episodes

    waits = [
        median(episodes_until_round_one_has_a_value(method, seed) for seed in range(21))
        for method in ("q", "mc")
    ]
    assert waits == [41, 2]
    assert idlers(runs("mc", **STALL)) <= 3


def test_and_it_stays_there_because_any_value_beats_the_zeros():
    assert share(runs(**HOPEFUL)) > 0.94


def test_caution_comes_from_the_noise_of_a_constant_alpha_and_not_from_starting_at_zero():
    noisy, quiet = (
        runs(FromTheTruth, seeds=3, episodes=100_000),
        runs(FromTheTruth, seeds=3, episodes=100_000, alpha=0.01),
    )
    assert median(score.death_rate for score in noisy) == 0 and share(noisy) < 0.97
    assert share(quiet) > 0.98


def test_without_a_die_the_max_has_no_noise_to_overrate():
    scores = runs(rules=Rules(min_damage=3, max_damage=3), seeds=3, alpha=0.5, decay=1)
    assert all(score.believed <= score.optimal_value + 1e-9 for score in scores)


def test_sarsa_believes_about_what_random_play_is_worth_after_the_opening():
    after_opening = max(
        api.Score(api.load("random"), opening=(CLASSIC.start, action)).value for action in api.Action
    )
    believed = median(score.believed for score in after_random_play("sarsa"))
    assert abs(believed - after_opening) < 2


@pytest.mark.parametrize(
    ("settings", "q", "mc"),
    [(STALL, 30, 60.8), (HOPEFUL, 76.3, 75.1), ({"seeds": 7}, 76.2, 76.2)],
)
def test_textbook_scores(settings, q, mc):
    for method, expected in (("q", q), ("mc", mc)):
        assert median(score.value for score in runs(method, **settings)) == approx(expected, rel=0.03)


@pytest.mark.parametrize(
    ("method", "alpha", "gets", "believes"),
    [
        ("q", 0.1, 76.8, 78.7),
        ("sarsa", 0.1, 75.5, 23.0),
        ("q", 0.5, 72.9, 85.6),
        ("double-q", 0.5, 77.2, 77.3),
    ],
)
def test_what_each_method_gets_and_believes_after_random_play(method, alpha, gets, believes):
    scores = after_random_play(method, alpha)
    assert median(score.value for score in scores) == approx(gets, abs=0.05)
    assert median(score.believed for score in scores) == approx(believes, abs=0.05)


@pytest.mark.parametrize(("method", "within"), [("expected-sarsa", 3), ("mc", 8)])
def test_the_other_on_policy_methods_believe_what_sarsa_does(method, within):
    scores = runs(method, seeds=3, episodes=60_000, decay=1)
    assert median(score.value for score in scores) == approx(74, abs=3)
    assert median(score.believed for score in scores) == approx(24.5, abs=within)

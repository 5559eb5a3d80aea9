import hashlib
from itertools import product

import numpy as np
import pytest
from helpers import ROAD, S, small_rules
from hypothesis import given
from pytest import approx

from rpg_tui import api
from rpg_tui.exact.scoring import Score
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Rules, State
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.training import new_trainer, train

both_methods = pytest.mark.parametrize("method", ["q", "mc"])


@both_methods
def test_the_bundled_agents_are_right_everywhere(method):
    score = Score(api.load(method))
    assert (score.wrong_states, score.untried, score.agent.settings.method) == (0, 0, method)
    assert 0 < score.max_q_error < 0.5


def test_the_bundled_textbook_agent_is_a_default_run_and_is_over_cautious():
    agent = api.load("textbook")
    assert np.array_equal(agent.q, train(CLASSIC, Settings(textbook=True)).q)
    assert (Score(agent).value, Score(agent).death_rate) == (approx(76.32), 0)


@both_methods
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_default_training_is_right_everywhere(method, seed):
    assert Score(train(CLASSIC, Settings(method, seed=seed))).wrong_states == 0


@pytest.mark.parametrize(
    ("method", "rules"),
    [
        *product(["q", "mc"], [Rules(30, 10), ROAD, Rules(target=100), Rules(20, 6, max_damage=20)]),
        ("q", Rules(rounds=100, save_cost=0)),
        ("mc", Rules(rounds=20, save_cost=0)),
    ],
)
def test_default_training_sizes_itself_to_the_game(method, rules):
    score = Score(train(rules, Settings(method)))
    assert score.value >= 0.999 * score.optimal_value


@both_methods
def test_from_start_begins_every_episode_in_round_one(method):
    agent = train(CLASSIC, Settings(method, episodes=2_000_000, from_start=True))
    assert sum(agent.tries(CLASSIC.start)) == 2_000_000
    assert Score(agent).value > 78


@pytest.mark.parametrize("textbook", [False, True])
def test_one_seed_gives_one_table(textbook):
    first, again, other = (train(CLASSIC, Settings("q", textbook, 5_000, seed)).q for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("textbook", [False, True])
def test_a_trainer_resumes_and_its_snapshots_stay_put(textbook):
    trainer = new_trainer(CLASSIC, Settings(textbook=textbook, from_start=True))
    trainer.run(100)
    early = trainer.snapshot()
    trainer.run(250)
    assert (sum(early.tries(CLASSIC.start)), sum(trainer.snapshot().tries(CLASSIC.start))) == (100, 350)


@given(small_rules())
def test_training_works_under_any_rules(rules):
    for settings in (Settings("q", episodes=100_000), Settings("mc", episodes=100_000)):
        score = Score(train(rules, settings))
        assert score.value == approx(score.optimal_value, rel=0.02)
    assert sum(train(rules, Settings(textbook=True, episodes=50)).tries(rules.start)) == 50


def always_saving(method, episodes):
    """Two rounds of saving 80 gold, with α = γ = 0.5 and a table of 10s."""
    settings = Settings(method, textbook=True, alpha=0.5, gamma=0.5, initial_q=10)
    trainer = new_trainer(Rules(rounds=2, gold=80), settings)
    trainer.learner.rng.random = lambda: 0.99  # below ε = 1, and then the third action
    trainer.run(episodes)
    agent = trainer.snapshot()
    return [agent.q[agent.graph.node(state), S] for state in (State(1, 12, 80), State(2, 11, 80))]


def test_q_learning_follows_its_formula():
    assert always_saving("q", 1) == [10 + 0.5 * (0.5 * 10 - 10), 10 + 0.5 * (80 - 10)]
    assert always_saving("q", 2) == [7.5 + 0.5 * (0.5 * 45 - 7.5), 45 + 0.5 * (80 - 45)]


def test_monte_carlo_follows_its_formula():
    assert always_saving("mc", 1) == [10 + 0.5 * (0.5 * 80 - 10), 10 + 0.5 * (80 - 10)]


def test_textbook_ties_break_at_random():
    trainer = new_trainer(Rules(rounds=1, gold_per_damage=0), Settings(textbook=True, epsilon=0))
    trainer.run(3000)
    assert all(900 < tries < 1100 for tries in trainer.snapshot().tries(State(1, 12, 0)))


def test_an_untried_action_is_untried_and_counts_as_the_initial_value():
    agent = train(CLASSIC, Settings(textbook=True, episodes=1, initial_q=120, gamma=0.5))
    values = agent.values(CLASSIC.start)
    assert values.count(None) == 2
    assert agent.best(CLASSIC.start) == tuple(a for a in range(3) if values[a] is None)


@pytest.mark.parametrize("name", ["alpha", "gamma", "epsilon", "decay", "initial_q"])
@pytest.mark.parametrize("value", [float("nan"), float("inf"), -1e13])
def test_a_setting_out_of_range_is_refused_by_name(name, value):
    with pytest.raises(InputError, match=name):
        Settings(textbook=True, **{name: value})


def test_tied_actions_are_played_evenly():
    blank = api.load("random")
    picks = [blank.play(seed).moves[0].action for seed in range(1500)]
    assert all(440 < picks.count(action) < 560 for action in range(3))


@pytest.mark.parametrize("method", ["q", "mc"])
def test_seeded_textbook_runs_give_the_tables_of_the_first_release(method):
    agent = train(CLASSIC, Settings(method, True, 5_000, seed=3, gamma=0.9, initial_q=7, decay=0.999))
    nodes, _ = agent.graph.listing()
    digest = hashlib.sha256(agent.q[nodes].round(9).tobytes() + agent.visits[nodes].tobytes()).hexdigest()
    assert digest[:12] == {"q": "c0b82a495831", "mc": "55c64a682b91"}[method]


@both_methods
@pytest.mark.parametrize("episodes", [0, 1, 7, 666, 1_333, 50_001])
def test_default_training_runs_just_the_episodes_asked_for(method, episodes):
    agent = train(CLASSIC, Settings(method, episodes=episodes))
    assert agent.settings.episodes == episodes == agent.visits.sum()
    assert (Score(agent).untried == 0) == (episodes > 666 or (method, episodes) == ("mc", 666))


@pytest.mark.parametrize("rules", [Rules(rounds=60, target=120, save_cost=0), Rules(22, 20)])
def test_tied_moves_do_not_inflate_the_values(rules):
    exact = api.solve(rules).values(rules.start)
    assert train(rules, Settings()).values(rules.start) == approx(exact, abs=0.03 * max(exact))


@pytest.mark.parametrize(
    ("method", "rules", "share"),
    [
        ("q", Rules(20, target=200, max_damage=100), 0.999),
        ("mc", Rules(20, 25, min_damage=0, max_damage=2), 0.995),
    ],
)
def test_rare_rewards_are_found(method, rules, share):
    score = Score(train(rules, Settings(method)))
    assert score.value >= share * score.optimal_value > 0


def test_passes_too_small_for_every_move_take_turns():
    trainer = new_trainer(CLASSIC, Settings("mc"))
    for _ in range(20):
        trainer.run(100)
    assert set(trainer.snapshot().visits.flat) == {3, 4}


@pytest.mark.parametrize("options", [{"textbook": True}, {"from_start": True}])
def test_steps_are_the_moves_played(options):
    trainer = new_trainer(CLASSIC, Settings(**options))
    trainer.run(1_000)
    assert 3_000 < trainer.steps == trainer.snapshot().visits.sum() < 5_000


@pytest.mark.parametrize(("method", "steps"), [("q", 24), ("mc", 30)])
def test_a_try_is_one_move_for_q_learning_and_the_rest_of_the_game_for_monte_carlo(method, steps):
    trainer = new_trainer(Rules(rounds=2, min_damage=2, max_damage=2), Settings(method))
    trainer.run(12)
    trainer.run(12)
    assert (trainer.graph.states, trainer.steps) == (4, steps)

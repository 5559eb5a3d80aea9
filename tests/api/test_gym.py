import copy
import warnings
from collections import defaultdict

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from helpers import ROAD, ROOT

from rpg_tui import api
from rpg_tui.game.roads import is_dated_order
from rpg_tui.game.rules import Rules, State
from rpg_tui.storage.catalog import stored_in

ENV = "rpg_tui.gym:RpgTui-v0"


@pytest.mark.parametrize("observation", ["tuple", "index", "vector", "road"])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        ROAD,
        Rules(health=1),
        Rules(rounds=1, target=30),
        ROOT / "rpg_tui/game/campaign/02-market-day.toml",
    ],
    ids=range(5),
)
def test_it_passes_check_env_without_warnings_and_its_spec_serialises(rules, observation):
    env = gymnasium.make(ENV, rules=rules, observation=observation, render_mode="ansi")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)
    assert gymnasium.make(EnvSpec.from_json(env.spec.to_json())).unwrapped.rules == env.unwrapped.rules


def test_a_game_from_any_state_and_on_any_road():
    env = gymnasium.make(ENV, render_mode="ansi")
    assert env.reset(options={"state": State(4, 8, 30)}) == ((3, 8, 30), {"state": (4, 8, 30)})
    assert env.render() == "Round 4, 8 health, 30 gold\n"
    assert [env.step(1)[:3] for _ in range(2)] == [((4, 5, 45), 0, False), ((5, 2, 67), 67, True)]
    assert gymnasium.make(ENV, road=7).unwrapped.rules == api.road(7)
    with pytest.raises(api.InputError, match="cannot occur"):
        env.reset(options={"state": (4, 8, 31)})


@pytest.mark.parametrize("action", [1.9, 3, -1, None, True])
def test_what_is_not_an_action_is_refused(action):
    env = gymnasium.make(ENV).unwrapped
    env.reset()
    with pytest.raises(api.InputError, match="not an action"):
        env.step(action)


def test_a_reseeded_copy_does_not_know_the_dice():
    env, same = gymnasium.make(ENV).unwrapped, 0
    for seed in range(500):
        env.reset(seed=seed)
        twin = copy.deepcopy(env)
        twin.np_random = np.random.default_rng(10**6 + seed)
        same += twin.step(0)[0] == env.step(0)[0]
    assert 70 < same < 130


@pytest.mark.parametrize(("target", "reward"), [(67, 100), (68, 0)])
def test_with_a_target_the_reward_is_for_reaching_it_and_not_the_gold(target, reward):
    env = gymnasium.make(ENV, rules=Rules(target=target), observation="index")
    seen, _ = env.reset(options={"state": (5, 5, 45)})
    assert env.step(1)[1:3] == (reward, True)
    assert env.unwrapped.P[seen][1] == [(1, 222, reward, True)]


def test_human_rendering_prints_each_position(capsys):
    env = gymnasium.make(ENV, render_mode="human")
    env.reset(options={"state": (5, 5, 45)})
    env.step(1)
    assert capsys.readouterr().out == "Round 5, 5 health, 45 gold\nHome with 67 gold and 2 health\n"


def test_a_planner_on_p_finds_the_optimum_and_its_policy_is_read():
    env = gymnasium.make(ENV, rules=ROAD, observation="index")
    q = np.zeros((env.observation_space.n, 3))
    for state, moves in reversed(env.unwrapped.P.items()):
        for action, outcomes in moves.items():
            q[state, action] = sum(p * (r + q[s].max() * (not over)) for p, s, r, over in outcomes)
    assert q[env.reset()[0]].max() == pytest.approx(752 / 3)
    policy = q.argmax(axis=1)
    for each in (policy, policy[:-1].astype(float), dict(enumerate(policy)), np.eye(3)[policy]):
        score = api.evaluate(each, ROAD)
        assert (score.value, score.believed) == (pytest.approx(752 / 3), None)


def learned_through(env):
    """The loop of any tutorial: the table is keyed by whatever the environment shows."""
    table = defaultdict(lambda: np.full(3, 120.0))
    env.reset(seed=0)
    for _ in range(1_500):
        seen, _ = env.reset()
        is_over = False
        while not is_over:
            action = table[seen].argmax()
            after, reward, is_over, _, _ = env.step(action)
            best_after = table[after].max()
            table[seen][action] += 0.3 * ((reward if is_over else best_after) - table[seen][action])
            seen = after
    return table


@pytest.mark.parametrize("observation", ["tuple", "index"])
def test_a_table_comes_back_as_it_was_trained(observation):
    env = gymnasium.make(ENV, observation=observation)
    table = learned_through(env)
    array = np.full([6, 13, 200, 3] if observation == "tuple" else [223, 3], 120.0)
    for seen, values in table.items():
        array[seen] = values
    np.save("mine.npy", array)
    agents = [api.agent_from(each) for each in (table, array, array[:-1], "mine.npy")]
    for node in range(222):
        state = agents[0].graph.state(node)
        if (seen := env.unwrapped.observe(state)) in table:
            assert {agent.values(state) for agent in agents} == {tuple(table[seen])}
    assert api.evaluate(array.argmax(axis=-1)).value > 50
    with pytest.raises(api.InputError, match="other rules"):
        api.evaluate(table, Rules(health=9))


def test_random_roads_are_the_networks_training_roads():
    env = gymnasium.make(ENV, road="random").unwrapped
    check_env(env, skip_render_check=True)
    drawn = []
    for seed in (*range(100), 0):
        env.reset(seed=seed)
        drawn.append(env.rules)
    assert len(set(drawn)) == 100
    assert {rules.target is None for rules in drawn} == {True, False}
    assert not any(is_dated_order([rules.terms(n).place for n in range(1, 6)]) for rules in drawn)


def test_the_road_observation_is_what_the_network_sees_on_any_road():
    env = gymnasium.make(ENV, observation="road").unwrapped
    net = stored_in(ROOT / "policies/net.npz")
    env.reset(options={"road": "2027-01-15"})
    assert env.rules == api.road("2027-01-15")
    score = api.evaluate(lambda state: net.forward(env.observe(state))[0].argmax(), env.rules)
    assert score.value == pytest.approx(api.evaluate("net", env.rules).value)
    env.reset()
    assert env.rules == api.CLASSIC


def test_what_cannot_be_observed_is_refused():
    with pytest.raises(api.InputError, match='use observation="road"'):
        gymnasium.make(ENV).reset(options={"road": 7})
    with pytest.raises(api.InputError, match="at most 5 rounds and 12 health"):
        gymnasium.make(ENV, rules=Rules(health=13), observation="road").reset()

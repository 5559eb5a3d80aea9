import copy
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from helpers import ROAD, ROOT

from rpg_tui import api
from rpg_tui.game.rules import Rules, State

ENV = "rpg_tui.gym:RpgTui-v0"


@pytest.mark.parametrize("observation", ["tuple", "index", "vector"])
@pytest.mark.parametrize(
    "rules",
    [Rules(), ROAD, Rules(health=1), Rules(rounds=1, target=30), ROOT / "rules/dragon.toml"],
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


def test_value_iteration_on_p_finds_the_optimum():
    env = gymnasium.make(ENV, rules=ROAD, observation="index")
    table, values = env.unwrapped.P, np.zeros(env.observation_space.n)
    for state in reversed(table):
        values[state] = max(
            sum(p * (r + values[s] * (not over)) for p, s, r, over in moves)
            for moves in table[state].values()
        )
    assert values[env.reset()[0]] == pytest.approx(752 / 3)


def test_a_learner_that_knows_only_gymnasium_can_be_scored(cli):
    env = gymnasium.make(ENV)
    q = np.full([space.n for space in env.observation_space] + [env.action_space.n], 120.0)
    env.reset(seed=0)
    for _ in range(15_000):
        (state, _), done = env.reset(), False
        while not done:
            action = q[state].argmax()
            following, reward, done, _, _ = env.step(action)
            q[state][action] += 0.1 * (reward + (0 if done else q[following].max()) - q[state][action])
            state = following
    np.save("mine.npy", q)
    assert 70 < cli.json("evaluate", "mine.npy")["value"] <= 79.368

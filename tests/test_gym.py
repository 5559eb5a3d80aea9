import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import ROOT, SEED

from rpg_tui.game.rules import Rules

ENV = "rpg_tui.gym:RpgTui-v0"


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(health=1), Rules(rounds=1, target=30), ROOT / "rules/dragon.toml"]
)
def test_it_passes_check_env_without_warnings(rules):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ENV, rules=rules).unwrapped)


def test_a_seed_is_the_same_game_as_on_screen():
    env = gymnasium.make(ENV)
    assert env.reset(seed=SEED)[0] == (0, 12, 0)
    steps = [env.step(action)[:3] for action in (0, 0, 2, 1, 1)]
    assert steps[-2:] == [((4, 5, 45), 0, False), ((5, 2, 67), 67, True)]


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

"""Processor time until 90% of the optimum on dated roads, beside Stable-Baselines3's DQN and PPO.

    pip install stable-baselines3
    OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 python benchmarks/network.py [SECONDS FOR EACH PEER]

All three train on the same random roads and see the same inputs. Scoring is not timed.
"""

import sys
import time
from functools import partial
from statistics import fmean

import gymnasium
import numpy as np
import torch
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_util import make_vec_env

from rpg_tui import api
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.roads import road_range
from rpg_tui.learning import network

GOAL = 0.9
ROADS = [api.road(day) for day in road_range("2027-01-01..2027-12-31")]
SECONDS_BETWEEN_SCORES = 20
LAYERS = [128, 128, 128]  # as ours has


def mean_share(agent_for):
    scores = [api.evaluate(agent_for(rules), rules) for rules in ROADS]
    return fmean(score.value / score.optimal_value for score in scores)


def time_ours():
    """Its learning rate falls over a set number of games, so each try is a new and longer run."""
    episodes = 100_000
    share = 0
    while share < GOAL:
        began = time.process_time()
        net = api.train_network(episodes=episodes)
        seconds = time.process_time() - began
        share = mean_share(net.agent)
        print(f"net  {seconds:6.1f} s  {episodes:>9,} games  {share:.1%}", flush=True)
        episodes *= 2


class ScaledReward(gymnasium.RewardWrapper):
    """From 0 to 1, as ours has it."""

    def reward(self, reward):
        return reward / network.full_value(self.unwrapped.rules)


def random_roads():
    return make_vec_env(lambda: ScaledReward(gymnasium.make("rpg_tui.gym:RpgTui-v0", road="random")), 16)


def choices(model, rules):
    seen = network.observe_states(rules, graph_of(rules).all_states())
    return np.asarray(model.predict(seen, deterministic=True)[0])


def time_peer(model, limit):
    seconds = share = 0
    while share < GOAL and seconds < limit:
        began = time.process_time()
        while time.process_time() - began < SECONDS_BETWEEN_SCORES:
            model.learn(4096, reset_num_timesteps=False)
        seconds += time.process_time() - began
        share = mean_share(partial(choices, model))
        name = type(model).__name__
        print(f"{name}  {seconds:6.1f} s  {model.num_timesteps:>9,} moves  {share:.1%}", flush=True)


if __name__ == "__main__":
    limit = float(sys.argv[1]) if sys.argv[1:] else 240
    torch.set_num_threads(1)
    shared = {"gamma": 1, "batch_size": 256, "policy_kwargs": {"net_arch": LAYERS}, "seed": 0}
    time_ours()
    dqn = DQN(
        "MlpPolicy",
        random_roads(),
        learning_rate=5e-4,
        buffer_size=200_000,
        train_freq=4,  # one update for 64 moves, so each is replayed four times
        target_update_interval=5_000,
        exploration_initial_eps=network.EPSILON,
        exploration_final_eps=network.EPSILON,
        **shared,
    )
    time_peer(dqn, limit)
    time_peer(PPO("MlpPolicy", random_roads(), n_steps=256, n_epochs=4, ent_coef=0.01, **shared), limit)

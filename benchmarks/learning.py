"""Each kind of training against three peers, in one run: python benchmarks/learning.py"""

import time

import numpy as np
import peers

from rpg_tui import api
from rpg_tui.api import CLASSIC, Settings
from rpg_tui.exact.agent import Agent, blank_table

SEEDS = range(9)
GRAPH = api.solve().graph
NODES, STATES = GRAPH.listing()
ANYWHERE, ROUND_ONE = STATES - [1, 0, 0], np.array([[0, 12, 0]])
numba_loop = peers.compile_numba_loop()


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def is_right(agent):
    return api.evaluate(agent).wrong_states == 0


def as_agent(table):
    q = blank_table(GRAPH)
    q[NODES] = [table[t][health][gold] for t, health, gold in ANYWHERE.tolist()]
    return Agent("peer", GRAPH, q)


def tables(as_lists=False):
    q, visits = np.full(peers.SHAPE, 100.0), np.zeros(peers.SHAPE, int)
    return (q.tolist(), visits.tolist()) if as_lists else (q, visits)


def episodes_a_second():
    def ours(**settings):
        return lambda n, seed: seconds(api.train, CLASSIC, Settings(episodes=n, seed=seed, **settings))

    def numba(power):
        return lambda n, seed: seconds(numba_loop, *tables(), ROUND_ONE, n, seed, power)

    def tuned(n, seed):
        return seconds(peers.tuned_loop, *tables(as_lists=True), ROUND_ONE.tolist(), n, seed)

    learners = {
        "plain numpy loop": (30_000, lambda n, seed: seconds(peers.plain_loop, n, seed)),
        "tuned list loop": (100_000, tuned),
        "numba loop, tuned": (2_000_000, numba(0.85)),
        "numba loop, constant α": (2_000_000, numba(0.0)),
        "textbook Q-learning": (30_000, ours(textbook=True)),
        "textbook Monte Carlo": (30_000, ours(textbook=True, method="mc")),
        "--from-start Q-learning": (10_000_000, ours(from_start=True)),
        "--from-start Monte Carlo": (10_000_000, ours(from_start=True, method="mc")),
    }
    # Seed by seed, so that a slow spell of the machine falls on all learners alike.
    rates = np.median([[n / timed(n, seed) for n, timed in learners.values()] for seed in SEEDS], axis=0)
    print(f"Episodes a second from round 1, median of {len(SEEDS)} seeds")
    for name, rate in zip(learners, rates, strict=True):
        print(
            f"  {name:<26}{rate:>12,.0f}{rate / rates[0]:>8.1f}× plain{rate / max(rates[2:4]):>7.2f}× numba"
        )


def settling_time(run, horizon):
    """Learning time up to the look from which on the agent is right everywhere."""
    elapsed, settled, done = 0.0, None, 0
    while done < horizon:
        more = run.stride(done)
        elapsed += seconds(run, more, done)
        done += more
        settled = (settled or elapsed) if is_right(run.snapshot()) else None
    return settled or float("inf")


class PeerRun:
    def __init__(self, loop, as_lists, seed, *extra):
        self.loop, self.seed, self.extra = loop, seed, extra
        self.q, self.visits = tables(as_lists)
        self.starts = ANYWHERE.tolist() if as_lists else ANYWHERE

    def stride(self, done):
        return 32_768

    def __call__(self, episodes, done):
        self.loop(self.q, self.visits, self.starts, episodes, self.seed * 10**8 + done, *self.extra)

    def snapshot(self):
        return as_agent(self.q)


class OurRun:
    def __init__(self, method, seed):
        self.trainer = api.new_trainer(CLASSIC, Settings(method, seed=seed))
        self.snapshot = self.trainer.snapshot

    def stride(self, done):
        return min(self.trainer.stride, max(done, self.trainer.least_stride))

    def __call__(self, episodes, done):
        self.trainer.run(episodes)


def time_until_right():
    learners = {
        "tuned list loop": lambda seed: PeerRun(peers.tuned_loop, True, seed),
        "numba loop, tuned": lambda seed: PeerRun(numba_loop, False, seed, 0.85),
        "backward Q-learning": lambda seed: OurRun("q", seed),
        "backward Monte Carlo": lambda seed: OurRun("mc", seed),
    }
    times = np.median(
        [[settling_time(new(seed), 10_000_000) for new in learners.values()] for seed in SEEDS], axis=0
    )
    print(f"Seconds until right in all 222 states and so up to 10M episodes, median of {len(SEEDS)} seeds")
    for name, each in zip(learners, times, strict=True):
        print(f"  {name:<26}{each:>12.3f}{times[1] / each:>8.1f}× sooner than the numba loop")


if __name__ == "__main__":
    numba_loop(*tables(), ROUND_ONE, 1, 0, 0.85)  # compiled before any clock starts
    episodes_a_second()
    time_until_right()

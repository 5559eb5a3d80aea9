"""Backward passes on hard and random games: python benchmarks/training.py [large classic hard random]"""

import json
import os
import random
import subprocess
import sys
import time
from dataclasses import replace
from statistics import median

import numpy as np
import peers

from rpg_tui import api
from rpg_tui.api import CLASSIC, Rules, Settings

LONG_ODDS = Rules(20, 25, min_damage=0, max_damage=2)
HARD = (
    ("60 × 20", Rules(60, 20), "q mc"),
    ("1,000 rounds, free saving", Rules(rounds=1000, save_cost=0), "q"),
    ("long odds, paid in 1 game of 9", LONG_ODDS, "q mc"),
    ("long odds, 27 rounds", replace(LONG_ODDS, rounds=27), "mc"),
    ("100 faces, target 200, 20 × 5", Rules(20, target=200, max_damage=100), "q"),
    ("100 faces, target 200, 30 × 10", Rules(30, 10, target=200, max_damage=100), "q"),
    ("many ties, 60 rounds", Rules(rounds=60, target=120, save_cost=0), "q"),
    ("22 × 20", Rules(22, 20), "q"),
)


def trial(rules, method, seed):
    """Processor seconds, share of the optimum, wrong states, and the worst opening error as a share too."""
    exact = api.solve(rules)
    began = time.process_time()
    agent = api.train(rules, Settings(method, seed=seed))
    seconds = time.process_time() - began
    score = api.evaluate(agent)
    error = np.abs(agent.q[0] - exact.q[0]).max()
    return seconds, score.value / score.optimal_value, score.wrong_states, error / score.optimal_value


def report(name, method, trials):
    seconds, shares, wrong, errors = np.array(trials).T
    print(
        f"  {name:<32}{method:<3}{median(seconds):>6.2f} s (most {seconds.max():.1f})  "
        f"worst {shares.min():.3%}  under 99.9%: {sum(shares < 0.999)}, "
        f"under 99.99%: {sum(shares < 0.9999)}, "
        f"right everywhere: {sum(wrong == 0)} of {len(trials)}  opening values within {errors.max():.1%}",
        flush=True,
    )


def hard():
    for name, rules, methods in HARD:
        for method in methods.split():
            report(name, method, [trial(rules, method, seed) for seed in range(100, 115)])


def classic():
    for method in ("q", "mc"):
        report("classic", method, [trial(CLASSIC, method, seed) for seed in range(100)])
        report(
            "roads 1000 to 1199", method, [trial(api.road(number), method, 0) for number in range(1000, 1200)]
        )


def random_rules(rng):
    """Small enough for hundreds of runs. Half have a road, and a third a target."""

    def terms():
        lowest = rng.randint(0, 3)
        return {
            "min_damage": lowest,
            "max_damage": lowest + rng.choice([1, 2, 4, 6, 11, 19]),
            "gold_per_damage": rng.choice([5, 10, 20]),
            "investment_cost": rng.randint(1, 5),
            "multiplier": rng.choice([1.2, 1.5, 2]),
            "save_cost": rng.randint(-2, 2),
        }

    while True:
        rounds = rng.randint(2, 9)
        road = (
            {n: terms() for n in rng.sample(range(1, rounds + 1), rng.randint(1, 2))}
            if rng.random() < 0.5
            else {}
        )
        rules = Rules(rng.randint(6, 30), rounds, rng.choice([0, 0, 30]), **terms(), road=road)
        best = api.evaluate("exact", rules)
        if rng.random() < 1 / 3:
            rules = replace(rules, target=1 + int(best.value * rng.uniform(0.8, 1.6)))
        if best.agent.graph.states < 50_000 and api.evaluate("exact", rules).value > 0:
            return rules


def random_games():
    rng = random.Random(2027)
    games = [random_rules(rng) for _ in range(200)]
    for method in ("q", "mc"):
        report("200 random rule sets", method, [trial(rules, method, 0) for rules in games])


def large():
    """The whole command, in a fresh process, against solving alone by memoised recursion."""
    for _ in range(3):
        began = time.perf_counter()
        command = "-m rpg_tui evaluate q --health 60 --rounds 20 --json"
        with subprocess.Popen([sys.executable, *command.split()], stdout=subprocess.PIPE) as process:
            score, (_, _, usage) = json.load(process.stdout), os.wait4(process.pid, 0)
        ours = time.perf_counter() - began
        solving = (
            "import peers, timeit; print(timeit.timeit(lambda: peers.solve_by_recursion(60, 20), number=1))"
        )
        theirs = float(
            subprocess.check_output([sys.executable, "-c", solving], cwd=os.path.dirname(peers.__file__))
        )
        print(
            f"  evaluate q at 60 × 20: {ours:.2f} s, {usage.ru_maxrss / 1024:.0f} MB, "
            f"{score['value'] / score['optimal_value']:.3%} of the optimum; recursion {theirs:.2f} s"
        )


if __name__ == "__main__":
    for name, part in {"large": large, "classic": classic, "hard": hard, "random": random_games}.items():
        if name in sys.argv[1:] or not sys.argv[1:]:
            part()

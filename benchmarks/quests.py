"""Dated roads: what players earn on them, and how long they take to pick. python benchmarks/quests.py"""

import random
import time
from collections import Counter
from datetime import date, timedelta
from statistics import fmean, median

from rpg_tui import api
from rpg_tui.coach.review import review
from rpg_tui.exact.rules_of_thumb import cautious, grabbing
from rpg_tui.exact.surprises import is_surprise
from rpg_tui.game.game import Game
from rpg_tui.game.roads import own_seed

TEN_YEARS = [str(date(2027, 1, 1) + timedelta(days)) for days in range(3653)]


def slipping(rules, seed):
    """Best play, but it misses every other surprise, where it makes a wrong move."""
    rng = random.Random(seed)
    exact = api.solve(rules)
    game = Game(rules, seed)
    while not game.is_over:
        action = exact.choose(game)
        if is_surprise(exact, game.state) and rng.random() < 0.5:
            wrong = [each for each in api.Action if each not in exact.best(game.state)]
            action = max(wrong, key=lambda each: exact.values(game.state)[each])
        game = game.play(action)
    return game


PLAYERS = {
    "best play": lambda rules, seed: api.solve(rules).play(seed),
    "the network": lambda rules, seed: api.load("net", rules).play(seed),
    "misses half the surprises": slipping,
    "the grabbing rule": lambda rules, seed: grabbing(rules).play(seed),
    "the cautious rule": lambda rules, seed: cautious(rules).play(seed),
    "random moves": lambda rules, seed: api.load("random", rules).play(seed),
}


def earnings(days):
    reviews = {name: [] for name in PLAYERS}
    for day in days:
        rules = api.road(day)
        for name, play in PLAYERS.items():
            reviews[name].append(review(rules, play(rules, own_seed(day)).moves))
    for name, games in reviews.items():
        results = Counter(mine.against(its) for mine, its in zip(games, reviews["the network"], strict=True))
        stars = fmean(game.stars for game in games)
        met = fmean(game.result for game in games)
        record = "–".join(str(results[each]) for each in ("won", "lost", "drawn"))
        print(f"  {name:<28}{stars:.2f} stars, target met {met:.0f}%, {record} against the network")


def picking(days):
    seconds = {}
    for day in days:
        began = time.process_time()
        api.road(day)
        seconds[day] = time.process_time() - began
    slowest = max(seconds, key=seconds.get)
    print(f"  picking a road: median {median(seconds.values()):.3f} s, {seconds[slowest]:.2f} s on {slowest}")


if __name__ == "__main__":
    earnings(TEN_YEARS[:365])
    picking(TEN_YEARS)

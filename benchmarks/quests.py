"""The stars that different players earn on 200 numbered roads: python benchmarks/quests.py"""

import random
from statistics import fmean, median

from rpg_tui.play.kinds import Rival, stars_earned
from rpg_tui.play.rivals import NAMES, rivals_on

from rpg_tui import api
from rpg_tui.coach.review import review
from rpg_tui.exact.rules_of_thumb import cautious, grabbing
from rpg_tui.game.game import Game

ROADS = range(1, 201)


def slipping(rules, seed):
    """Best play, but grabbing one move in five."""
    rng, game, exact, greedy = random.Random(seed), Game(rules, seed), api.solve(rules), grabbing(rules)
    while not game.is_over:
        game = game.play((greedy if rng.random() < 0.2 else exact).choose(game))
    return game


PLAYERS = {
    "perfect play": lambda rules, seed: api.solve(rules).play(seed),
    "grabs one move in five": slipping,
    "cautious": lambda rules, seed: cautious(rules).play(seed),
    "grabbing": lambda rules, seed: grabbing(rules).play(seed),
    "random": lambda rules, seed: api.load("random", rules).play(seed),
}

if __name__ == "__main__":
    stars, strengths = {name: [] for name in PLAYERS}, []
    for number in ROADS:
        rules = api.road(number)
        agents = rivals_on(api.solve(rules).graph)
        rivals = [Rival(agent.name, agent, agent.play(number)) for agent in agents]
        strengths.append(
            [
                (score.value / score.optimal_value, score.agent.settings.episodes)
                for score in map(api.evaluate, agents)
            ]
        )
        for name, play in PLAYERS.items():
            stars[name].append(stars_earned(review(rules, play(rules, number).moves), rivals))
    for name, earned in stars.items():
        print(f"  {name:<24}{fmean(earned):.2f} stars")
    for name, each in zip(NAMES, zip(*strengths, strict=True), strict=True):
        shares, games = zip(*each, strict=True)
        strength = f"{median(shares):.0%} of the optimum, least {min(shares):.0%}"
        print(f"  {name:<12}{median(games):,.0f} games, {strength}")

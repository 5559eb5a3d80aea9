"""Memorising against generalising: networks that train on more and more roads, and are scored on others."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import mean
from typing import NamedTuple

from rpg_tui.exact.scoring import Score
from rpg_tui.game import words
from rpg_tui.game.roads import road_rules, training_orders
from rpg_tui.game.rules import Rules
from rpg_tui.learning.network import Network, train

ROAD_COUNTS = (1, 3, 10, 30, 100, 1000)
EPISODES = 100_000  # for each network, however many roads it has
SCORED_ROADS = 100  # at most this many of its own, and this many others


class Result(NamedTuple):
    roads: int
    trained: float  # the mean exact share of the optimum on its own roads, in percent
    unseen: float  # and on roads that it never met


def generalising(seed: int) -> Iterator[Result]:
    """A result for each of ROAD_COUNTS. The roads have no target, and the unseen ones are always the same."""
    orders = Random(seed).sample(training_orders(), SCORED_ROADS + max(ROAD_COUNTS))
    roads = [road_rules(order) for order in orders]
    unseen = roads[-SCORED_ROADS:]
    for count in ROAD_COUNTS:
        own = roads[:count]
        network = train(own, EPISODES, seed)
        yield Result(count, _share(network, own[:SCORED_ROADS]), _share(network, unseen))


def _share(network: Network, roads: list[Rules]) -> float:
    scores = (Score(network.agent(rules)) for rules in roads)
    return mean(100 * score.value / score.optimal_value for score in scores)


def conclusion(results: Sequence[Result]) -> str:
    first = results[0]
    last = results[-1]
    # Two samples of roads differ by a few points anyway, so the last gap is judged beside the first.
    if last.trained - last.unseen < (first.trained - first.unseen) / 4:
        lesson = "More roads closed most of the gap: what it learned holds on roads that it never met."
    else:
        lesson = "Much of the gap remains: some of what it learned holds only on its own roads."
    return (
        f"Trained on {words.counted(first.roads, 'road')}, it gets {first.trained:.0f}% of the optimum there "
        f"and {first.unseen:.0f}% on others. Trained on {last.roads:,}, it gets {last.trained:.0f}% and "
        f"{last.unseen:.0f}%. {lesson}"
    )

"""Q-learning with a small network, so that one agent plays any road.

A table has a row for each state of one game. A network is shown the state and the road ahead, and works out
the three Q-values, so what it learns on one road carries over to others. From the top: the roads that it
trains on, what it sees, the network, the games, and the training loop.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.errors import InputError
from rpg_tui.game.roads import road_rules, training_orders
from rpg_tui.game.rules import ACTIONS, CLASSIC, Rules
from rpg_tui.game.terms import Terms

ROUNDS = 5  # the most that it takes
HEALTH = 12
LARGEST_INPUT = 8
GOLD_LEVELS = np.linspace(0.05, 1, 20)
INPUTS = 8 * ROUNDS + HEALTH + 1 + len(GOLD_LEVELS)
SHAPES = list(pairwise([INPUTS, 128, 128, 128, len(ACTIONS)]))  # of the layers' weights

EPISODES = 10_000_000
LARGEST_BATCH = 1024  # games side by side
EPSILON = 0.3
LEARNING_RATE = 0.012  # at first; it falls to 0
WEIGHT_DECAY = 0.01
GOLD_EMPHASIS = 10  # values in gold use little of the range from 0 to 1, so their errors count for more


def random_road(rng: np.random.Generator) -> Rules:
    """A training road. No dated road has its order of places. Half have a target."""
    orders = training_orders()
    target = 10 * round(rng.triangular(6, 12, 36)) if rng.random() < 0.5 else None
    return road_rules(orders[rng.integers(len(orders))], target)


def takes(rules: Rules) -> bool:
    return rules.rounds <= ROUNDS and rules.health <= HEALTH


def gold_unit(rules: Rules) -> int:
    """The network sees gold as a share of this: the target or, on a road without one, 200."""
    return rules.target or rules.gold + 20 * rules.gold_per_damage or 200


def full_value(rules: Rules) -> int:
    """Its Q-values run from 0 to 1. This is what 1 stands for, in percent or in gold."""
    return 100 if rules.target else 8 * gold_unit(rules)


@lru_cache(maxsize=16)  # Gymnasium asks at every move
def outlook(rules: Rules) -> np.ndarray:
    """A row for each round, and one for the end: the terms of that round and of those after it."""
    if not takes(rules):
        raise InputError(
            f"The network takes at most {ROUNDS} rounds and {HEALTH} health; "
            f"these rules have {rules.rounds:,} and {rules.health:,}."
        )
    rounds = np.zeros((2 * ROUNDS, 8), dtype=np.float32)  # zeros past the end of the road
    for index in range(rules.rounds):
        terms = rules.terms(index + 1)
        # A network learns best from inputs near 0, so each term counts from its classic value.
        rounds[index] = (
            1,  # this round exists; being always 1 for the present round, it also serves as a bias
            rules.target is not None,
            (terms.min_damage - 1) / 2,
            (terms.max_damage - 5) / 2,
            terms.gold_per_damage / gold_unit(rules) * 8 - 0.8,
            (terms.investment_cost - 3) / 2,
            float(terms.multiplier) - 1.5,
            (terms.save_cost - 1) / 2,
        )
    return np.array([rounds[index : index + ROUNDS].ravel() for index in range(ROUNDS + 1)])


def observe(ahead: np.ndarray, health: np.ndarray, gold_share: np.ndarray) -> np.ndarray:
    """The inputs, a row for each state. One input for each level lets the network draw sharp lines."""
    health_levels = health[:, None] > np.arange(HEALTH)
    gold_levels = gold_share[:, None] >= GOLD_LEVELS
    log_gold = np.log(gold_share[:, None] + 0.1) + 1  # in logarithms, an investment adds
    seen = np.hstack([ahead, health_levels - 0.5, gold_levels - 0.5, log_gold], dtype=np.float32)
    return seen.clip(-LARGEST_INPUT, LARGEST_INPUT)


def observe_states(rules: Rules, states: np.ndarray) -> np.ndarray:
    """The inputs for rows of (round, health, gold) on one road."""
    round_, health, gold = states.T
    return observe(outlook(rules)[round_ - 1], health, gold / gold_unit(rules))


class Network(NamedTuple):
    weights: list[np.ndarray]  # a matrix for each layer
    name: str = "net"

    def forward(self, seen: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
        """Three Q-values for each row, and what went into each layer."""
        inputs = [seen]
        for matrix in self.weights[:-1]:
            inputs.append(np.maximum(inputs[-1] @ matrix, 0))  # ReLU
        outputs = inputs[-1] @ self.weights[-1] - 2  # so that values start low, as most of them are
        return (1 + np.tanh(outputs / 2)) / 2, inputs  # the sigmoid, in a form that cannot overflow

    def agent(self, rules: Rules) -> Agent:
        """On any one game it is a table like the others: it is asked about every state."""
        outlook(rules)  # refuses large rules before their states are listed
        graph = graph_of(rules)
        q, _ = self.forward(observe_states(rules, graph.all_states()).astype(np.float64))
        return Agent(self.name, graph, q * full_value(rules))


class Games:
    """Games side by side on numbered or dated roads. When one ends, another begins on a road drawn anew."""

    def __init__(self, roads: Sequence[Rules], batch: int, rng: np.random.Generator) -> None:
        self.roads = roads
        self.rng = rng
        self.outlooks = np.array([outlook(rules) for rules in roads])
        self.units = np.array([gold_unit(rules) for rules in roads])
        self.emphasis = np.array([1 if rules.target else GOLD_EMPHASIS for rules in roads])
        # Each different set of terms gets a number, so that the games at one place can move together.
        self.numbers: dict[Terms, int] = {}
        self.places = np.zeros((len(roads), ROUNDS), dtype=int)
        for road, index in np.ndindex(self.places.shape):
            terms = roads[road].terms(index + 1)
            self.places[road, index] = self.numbers.setdefault(terms, len(self.numbers))
        self.road = rng.integers(len(roads), size=batch)
        self.round, self.health, self.gold = np.repeat([CLASSIC.start], batch, axis=0).T

    def observe(self) -> np.ndarray:
        ahead = self.outlooks[self.road, self.round - 1]
        return observe(ahead, self.health, self.gold / self.units[self.road])

    def step(self, actions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """One move in each game: the rewards, and which games it ended."""
        places = self.places[self.road, self.round - 1]
        for terms, place in self.numbers.items():
            rolls: Any = self.rng.integers(terms.min_damage, terms.max_damage + 1, len(actions))
            for action in ACTIONS:
                games = np.flatnonzero((places == place) & (actions == action))
                self.health[games], self.gold[games] = CLASSIC.effect(
                    terms, self.health[games], self.gold[games], action, rolls[games]
                )
        self.round += 1

        is_alive = self.health > 0
        is_home = is_alive & (self.round > ROUNDS)
        rewards = np.zeros(len(actions))
        for game in np.flatnonzero(is_home):
            rules = self.roads[self.road[game]]
            rewards[game] = rules.payoff(int(self.gold[game])) / full_value(rules)

        is_over = is_home | ~is_alive
        self.road[is_over] = self.rng.integers(len(self.roads), size=is_over.sum())
        self.round[is_over], self.health[is_over], self.gold[is_over] = CLASSIC.start
        return rewards, is_over


def whitener(inputs: np.ndarray) -> np.ndarray:
    """A layer's inputs are much alike, so a plain gradient barely moves what depends on their differences.

    Multiplying it by this inverse of their correlations evens that out. Here it does better than Adam.
    """
    products = inputs.T @ inputs
    damping = np.eye(len(products)) * products.trace() / 2500  # so that an inverse always exists
    return np.linalg.inv(products + damping).astype(np.float32)


def train(
    roads: Sequence[Rules] | None = None,
    episodes: int = EPISODES,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Network:
    """Without roads it draws its own.

    Games are cheap, so each move is learned from once and thrown away: there is no replay buffer. And they
    are short, so errors cannot feed on themselves for long: there is no target network.
    """
    rng = np.random.default_rng(seed)
    batch = min(128 + episodes // 2000, LARGEST_BATCH)  # a short run needs steps more than smooth gradients
    if not roads:
        count = min(1 + episodes // 50, 40_000)
        roads = [random_road(rng) for _ in range(count)]
    games = Games(roads, batch, rng)
    network = Network([rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in SHAPES])
    momentum = [np.zeros_like(matrix) for matrix in network.weights]
    q, inputs = network.forward(games.observe())
    played = steps = 0

    while played < episodes:
        # Play one ε-greedy move in each game.
        explores = rng.random(batch) < EPSILON
        actions = np.where(explores, rng.integers(len(ACTIONS), size=batch), q.argmax(axis=1))
        emphasis = games.emphasis[games.road]
        rewards, is_over = games.step(actions)
        next_q, next_inputs = network.forward(games.observe())

        # Q(s,a) should be the reward if the game is over, and otherwise max Q(s′,·).
        targets = np.where(is_over, rewards, next_q.max(axis=1))
        taken = (np.arange(batch), actions)
        error = np.zeros_like(q)
        error[taken] = emphasis * (q[taken] - targets)

        # Pass the error back through the layers, and move each a step of a set length against its gradient.
        if steps % 20 == 0:  # they change slowly, and take time to work out
            whiteners = list(map(whitener, inputs))
        rate = LEARNING_RATE * (1 - played / episodes)
        for layer, matrix in reversed(list(enumerate(network.weights))):
            momentum[layer] = 0.9 * momentum[layer] + inputs[layer].T @ error
            if layer > 0:
                error = error @ matrix.T * (inputs[layer] > 0)
            change = whiteners[layer] @ momentum[layer]
            change *= matrix.shape[1] ** 0.5 / np.linalg.norm(change)  # as long as the weights were at first
            matrix -= rate * (change + WEIGHT_DECAY * matrix)

        q = next_q
        inputs = next_inputs
        steps += 1
        played += int(is_over.sum())
        if progress:
            progress(played, episodes)
    return network

"""Q-learning and Monte Carlo as a textbook has them: one episode at a time, constant α, ε-greedy."""

import random
from collections import defaultdict
from dataclasses import replace

import numpy as np

from rpg_tui.exact.agent import TIE_TOLERANCE, Agent, blank_table
from rpg_tui.exact.graph import Graph
from rpg_tui.game.rules import whole_number
from rpg_tui.learning.settings import METHODS, TEXTBOOK_EPISODES, Settings
from rpg_tui.learning.simulator import Simulator

START = 0


class TextbookTrainer:
    planned = TEXTBOOK_EPISODES
    stride = 1_000

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self.graph, self.settings = graph, settings
        self.episodes = 0
        self.total_reward = 0.0
        self.epsilon = settings.epsilon
        self.q: dict[int, list[float]] = defaultdict(lambda: [settings.initial_q] * 3)
        self.visits: dict[int, list[int]] = defaultdict(lambda: [0] * 3)
        self.rng = random.Random(settings.seed)
        self.game = Simulator(graph, self.rng)

    def q_learning_episode(self) -> float:
        """After each move: Q(s,a) += α·(r + γ·max Q(s′,·) − Q(s,a))."""
        q, alpha, gamma = self.q, self.settings.alpha, self.settings.gamma
        state: int | None = START
        while state is not None:
            action = self.choose(state)
            next_state, reward = self.game.step(state, action)
            future = 0.0 if next_state is None else max(q[next_state])
            q[state][action] += alpha * (reward + gamma * future - q[state][action])
            state = next_state
        return reward

    def monte_carlo_episode(self) -> float:
        """After the episode, for each move: Q(s,a) += α·(G − Q(s,a)), G = reward · γ^(moves after it)."""
        q, alpha, gamma = self.q, self.settings.alpha, self.settings.gamma
        moves = []
        state: int | None = START
        while state is not None:
            action = self.choose(state)
            moves.append((state, action))
            state, reward = self.game.step(state, action)
        for moves_after, (state, action) in enumerate(reversed(moves)):
            q[state][action] += alpha * (reward * gamma**moves_after - q[state][action])
        return reward

    def choose(self, state: int) -> int:
        """ε-greedy: any action with chance ε, otherwise one of the best."""
        if self.rng.random() < self.epsilon:
            action = int(self.rng.random() * 3)
        else:
            values = self.q[state]
            _, runner_up, top = sorted(values)
            tied = top - TIE_TOLERANCE * abs(top)
            if runner_up < tied:
                action = values.index(top)
            else:
                action = self.rng.choice([a for a, value in enumerate(values) if value >= tied])
        self.visits[state][action] += 1
        return action

    def run(self, episodes: int) -> None:
        episodes = whole_number("episodes", episodes, 0)
        episode = self.q_learning_episode if self.settings.method == "q" else self.monte_carlo_episode
        for _ in range(episodes):
            self.total_reward += episode()
            self.epsilon *= self.settings.decay
        self.episodes += episodes

    def step_size(self, node: int, action: int) -> float:
        return self.settings.alpha

    def snapshot(self) -> Agent:
        q = blank_table(self.graph, self.settings.initial_q)
        visits = np.zeros_like(q, dtype=np.int64)
        if self.episodes:
            q[list(self.q)] = list(self.q.values())
            visits[list(self.visits)] = list(self.visits.values())
        settings = replace(self.settings, episodes=self.episodes)
        return Agent(f"textbook {METHODS[settings.method]}", self.graph, q, visits, settings)

"""The game as a Gymnasium environment: `gymnasium.make("rpg_tui.gym:RpgTui-v0", rules=...)`."""

from pathlib import Path
from typing import Any

import gymnasium
from gymnasium import spaces

from rpg_tui.exact.graph import graph_of
from rpg_tui.game.game import Game
from rpg_tui.game.rules import ACTIONS, CLASSIC, Action, Rules
from rpg_tui.game.rules_file import read_rules

Observation = tuple[int, int, int]


class RpgEnv(gymnasium.Env[Any, Any]):
    """An observation is (t, health, gold) with t from 0, so it indexes a dense Q[t, h, g, a]."""

    metadata = {"render_modes": []}

    def __init__(self, rules: Rules | str | Path = CLASSIC, render_mode: None = None) -> None:
        self.rules = rules if isinstance(rules, Rules) else read_rules(rules)
        graph = graph_of(self.rules)
        most_gold = int(graph.health_and_gold(slice(None))[1].max())
        sizes = (self.rules.rounds + 1, self.rules.health + 1, most_gold + 1)
        self.observation_space = spaces.Tuple([spaces.Discrete(size) for size in sizes])
        self.action_space = spaces.Discrete(len(ACTIONS))
        self._game = Game(self.rules, 0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed gives the same dice here as in `rpg-tui play --seed`."""
        super().reset(seed=seed)
        self._game = Game(self.rules, int(self.np_random.integers(2**63)) if seed is None else seed)
        return self._observe(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._game = game = self._game.play(Action(int(action)))
        reward = self.rules.payoff(game.state.gold) if game.is_over else 0
        return self._observe(), float(reward), game.is_over, False, {}

    def _observe(self) -> Observation:
        round_, health, gold = self._game.state
        return round_ - 1, health, gold


gymnasium.register("RpgTui-v0", entry_point="rpg_tui.gym:RpgEnv")

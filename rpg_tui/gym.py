"""The game as a Gymnasium environment: `gymnasium.make("rpg_tui.gym:RpgTui-v0", rules=...)`."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec

from rpg_tui.exact import road_picker
from rpg_tui.exact.graph import Graph, graph_of
from rpg_tui.game import words
from rpg_tui.game.errors import InputError, whole_number
from rpg_tui.game.rules import ACTIONS, CLASSIC, Action, Rules, State
from rpg_tui.game.rules_file import format_rules, parse_rules, read_rules
from rpg_tui.storage.policies import as_action

Transition = tuple[float, int, float, bool]  # chance, next state, reward, whether the game is over


class RpgEnv(gymnasium.Env[Any, Any]):
    """Observations come in three kinds:

    - `tuple`: (t, health, gold) with t from 0, so it indexes a dense Q[t, h, g, a];
    - `index`: a number for each decision state, and one more for a game that is over;
    - `vector`: round, health and gold, each scaled to between 0 and 1.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(
        self,
        rules: Rules | str | Path | None = None,
        render_mode: str | None = None,
        road: str | int | None = None,
        observation: str = "tuple",
    ) -> None:
        if rules is not None and road is not None:
            raise InputError("Give rules or a road, not both.")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode must be 'ansi' or None, not {render_mode!r}.")
        rules = road_picker.road(road) if road is not None else rules or CLASSIC
        self.rules = rules if isinstance(rules, Rules) else _rules_in(rules)
        self.render_mode = render_mode
        self.observation = observation
        self.state = self.rules.start
        most_gold = max(self._graph.all_states()[:, 2].max(), self._graph.final_gold.max())
        self._highest = np.array([self.rules.rounds, self.rules.health, most_gold])
        kinds: dict[str, spaces.Space[Any]] = {
            "tuple": spaces.Tuple([spaces.Discrete(highest + 1) for highest in self._highest]),
            "index": spaces.Discrete(self._graph.states + 1),
            "vector": spaces.Box(0, 1, shape=(3,), dtype=np.float32),
        }
        if observation not in kinds:
            raise InputError(f"observation must be {', '.join(map(repr, kinds))}, not {observation!r}.")
        self.observation_space = kinds[observation]
        self.action_space = spaces.Discrete(len(ACTIONS))

    def __setattr__(self, name: str, value: Any) -> None:
        """The spec gets the rules as text, so that it can be written as JSON."""
        if isinstance(value, EnvSpec) and value.kwargs.get("rules") is not None:
            value = replace(value, kwargs=value.kwargs | {"rules": format_rules(self.rules)})
        super().__setattr__(name, value)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """`options={"state": (round, health, gold)}` starts there."""
        super().reset(seed=seed)
        given = (options or {}).get("state", self.rules.start)
        if np.shape(given) != (3,):
            raise InputError(f"state must be (round, health, gold), not {given!r}.")
        state = State(
            *(whole_number(name, value, 0) for name, value in zip(State._fields, given, strict=True))
        )
        self._graph.node(state)  # refuses one that cannot occur
        self.state = state
        return self.observe(state), {"state": state}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """The die is drawn now, from `np_random`, so a copy with another generator cannot foresee it."""
        move = as_action(action, "step() was given")
        if self.rules.is_over(self.state):
            raise InputError("The game is over; call reset().")
        rolls = self.rules.rolls(self.state.round, move)
        self.state = self.rules.after(self.state, move, rolls[int(self.np_random.random() * len(rolls))])
        is_over = self.rules.is_over(self.state)
        return self.observe(self.state), self._reward(self.state), is_over, False, {"state": self.state}

    def observe(self, state: State) -> Any:
        """What the agent sees in a state. It lets a trained policy be asked about any of them."""
        if self.observation == "index":
            return self._graph.states if self.rules.is_over(state) else self._graph.node(state)
        seen = (state.round - 1, state.health, state.gold)
        return (
            seen if self.observation == "tuple" else (seen / np.maximum(self._highest, 1)).astype(np.float32)
        )

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        round_, health, gold = self.state
        if self.rules.is_over(self.state):
            return f"Home with {gold:,} gold and {health:,} health\n" if health else "Dead\n"
        place = self.rules.terms(round_).place
        return f"{words.position(self.state).capitalize()}{f' ({place})' * bool(place)}\n"

    @cached_property
    def P(self) -> dict[int, dict[int, list[Transition]]]:
        """P[state][action], as FrozenLake has it."""
        if self.observation != "index":
            raise AttributeError('P needs observation="index".')
        end = self._graph.states
        states = map(State._make, self._graph.all_states().tolist())
        table = {
            node: {int(a): self._transitions(state, a) for a in ACTIONS} for node, state in enumerate(states)
        }
        return table | {end: {int(action): [(1.0, end, 0.0, True)] for action in ACTIONS}}

    def _transitions(self, state: State, action: Action) -> list[Transition]:
        outcomes = self.rules.outcomes(state, action)
        counted = Counter((self.observe(s), self._reward(s), self.rules.is_over(s)) for s in outcomes)
        return [(count / len(outcomes), *outcome) for outcome, count in counted.items()]

    def _reward(self, state: State) -> float:
        return float(self.rules.payoff(state.gold)) if self.rules.is_over(state) else 0.0

    @property
    def _graph(self) -> Graph:
        """Not kept on the environment, so that a planner's copies are cheap."""
        return graph_of(self.rules)


def _rules_in(path_or_text: str | Path) -> Rules:
    return parse_rules(str(path_or_text)) if "\n" in str(path_or_text) else read_rules(path_or_text)


gymnasium.register("RpgTui-v0", entry_point="rpg_tui.gym:RpgEnv")

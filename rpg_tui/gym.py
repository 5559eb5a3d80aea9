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
from rpg_tui.exact.graph import graph_of
from rpg_tui.game import words
from rpg_tui.game.errors import InputError, whole_number
from rpg_tui.game.rules import ACTIONS, CLASSIC, Action, Rules, State
from rpg_tui.game.rules_file import format_rules, parse_rules, read_rules
from rpg_tui.learning import network
from rpg_tui.storage.policies import as_action

Transition = tuple[float, int, float, bool]  # chance, next state, reward, whether the game is over


class RpgEnv(gymnasium.Env[Any, Any]):
    """Observations come in four kinds:

    - `tuple`: (t, health, gold) with t from 0, so it indexes a dense Q[t, h, g, a];
    - `index`: a number for each decision state, and one more for a game that is over;
    - `vector`: round, health and gold, each scaled to between 0 and 1;
    - `road`: what the bundled network sees. Only this one means the same on every road.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}

    def __init__(
        self,
        rules: Rules | str | Path | None = None,
        render_mode: str | None = None,
        road: str | int | None = None,
        observation: str | None = None,
    ) -> None:
        if rules is not None and road is not None:
            raise InputError("Give rules or a road, not both.")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}.")
        self.render_mode = render_mode
        self.observation = observation or ("road" if road == "random" else "tuple")
        self._is_random = road == "random"
        if isinstance(rules, str | Path):
            rules = parse_rules(str(rules)) if "\n" in str(rules) else read_rules(rules)
        if road not in (None, "random"):
            rules = road_picker.road(road)
        self.rules = self._own_rules = rules or CLASSIC
        self.state = self.rules.start

        graph = graph_of(self.rules)  # not kept on the environment, so that a planner's copies are cheap
        most_gold = max(graph.all_states()[:, 2].max(), graph.final_gold.max())
        self._highest = np.array([self.rules.rounds, self.rules.health, most_gold])
        kinds: dict[str, spaces.Space[Any]] = {
            "tuple": spaces.Tuple(map(spaces.Discrete, self._highest + 1)),
            "index": spaces.Discrete(graph.states + 1),
            "vector": spaces.Box(0, 1, shape=(3,)),
            "road": spaces.Box(-network.LARGEST_INPUT, network.LARGEST_INPUT, shape=(network.INPUTS,)),
        }
        if self.observation not in kinds:
            raise InputError(f"observation must be {', '.join(map(repr, kinds))}, not {observation!r}.")
        self.observation_space = kinds[self.observation]
        self.action_space = spaces.Discrete(len(ACTIONS))

    def __setattr__(self, name: str, value: Any) -> None:
        """The spec gets the rules as text, so that it can be written as JSON."""
        if isinstance(value, EnvSpec) and value.kwargs.get("rules") is not None:
            value = replace(value, kwargs=value.kwargs | {"rules": format_rules(self.rules)})
        super().__setattr__(name, value)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """`options={"road": X}` plays this game on that road, and `{"state": (4, 8, 30)}` starts there."""
        super().reset(seed=seed)
        options = options or {}
        road = options.get("road", "random" if self._is_random else None)
        if road is None:
            self.rules = self._own_rules
        elif self.observation != "road":
            raise InputError('To change roads, use observation="road". The others belong to one game.')
        else:
            self.rules = network.random_road(self.np_random) if road == "random" else road_picker.road(road)

        self.state = self.rules.start
        if "state" in options:
            if np.shape(options["state"]) != (3,):
                raise InputError(f"state must be (round, health, gold), not {options['state']!r}.")
            state = State(*(whole_number("each part of a state", part, 0) for part in options["state"]))
            graph_of(self.rules).node(state)  # refuses one that cannot occur
            self.state = state
        if self.render_mode == "human":
            self.render()
        return self.observe(self.state), {"state": self.state}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """The die is drawn now, from `np_random`, so a copy with another generator cannot foresee it."""
        move = as_action(action, "step() was given")
        if self.rules.is_over(self.state):
            raise InputError("The game is over; call reset().")
        rolls = self.rules.rolls(self.state.round, move)
        self.state = self.rules.after(self.state, move, rolls[int(self.np_random.random() * len(rolls))])
        if self.render_mode == "human":
            self.render()
        return *self._outcome(self.state), False, {"state": self.state}

    def observe(self, state: State) -> Any:
        """What the agent sees in a state. It lets a trained policy be asked about any of them."""
        if self.observation == "road":
            return network.observe_states(self.rules, np.array([state]))[0]
        if self.observation == "index":
            graph = graph_of(self.rules)
            return graph.states if self.rules.is_over(state) else graph.node(state)
        seen = (state.round - 1, state.health, state.gold)
        if self.observation == "vector":
            return (seen / np.maximum(self._highest, 1)).astype(np.float32)
        return seen

    def render(self) -> Any:
        round_, health, gold = self.state
        if health == 0:
            line = "Dead"
        elif round_ > self.rules.rounds:
            line = f"Home with {gold:,} gold and {health:,} health"
        else:
            line = words.position(self.state).capitalize()
            if place := self.rules.terms(round_).place:
                line += f" ({place})"
        if self.render_mode == "human":
            print(line)
        return f"{line}\n" if self.render_mode == "ansi" else None

    @cached_property
    def P(self) -> dict[int, dict[int, list[Transition]]]:
        """P[state][action], as FrozenLake has it."""
        if self.observation != "index":
            raise AttributeError('P needs observation="index".')
        graph = graph_of(self.rules)
        table = {}
        for node, state in enumerate(graph.all_states().tolist()):
            table[node] = {int(action): self._transitions(State(*state), action) for action in ACTIONS}
        table[graph.states] = {int(action): [(1.0, graph.states, 0.0, True)] for action in ACTIONS}
        return table

    def _transitions(self, state: State, action: Action) -> list[Transition]:
        counted = Counter(map(self._outcome, self.rules.outcomes(state, action)))
        return [(count / counted.total(), *outcome) for outcome, count in counted.items()]

    def _outcome(self, state: State) -> tuple[Any, float, bool]:
        """The observation, the reward, and whether the game is over."""
        is_over = self.rules.is_over(state)
        reward = self.rules.payoff(state.gold) if is_over else 0
        return self.observe(state), float(reward), is_over


gymnasium.register("RpgTui-v0", entry_point="rpg_tui.gym:RpgEnv")

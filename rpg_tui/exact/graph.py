"""The game as numbered nodes, which every table is indexed by."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from rpg_tui.exact import reachable
from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import MAX_GOLD, MAX_WOUNDS, Action, Rules, State


class Graph:
    """Nodes are the decision states round by round, then the endings of survivors, then death."""

    def __init__(self, rules: Rules) -> None:
        # Once it has freed one large block, glibc keeps freed memory instead of handing it back to the
        # system between numpy calls. That speeds up this constructor by a quarter, and training by half.
        np.empty(30_000_000, dtype=np.uint8)
        self.rules = rules
        self.faces = len(rules.die)
        steps = list(reachable.steps(rules))
        first_key = [reachable.to_key(rules, rules.health, rules.gold)]
        self._keys: Ints = np.concatenate([first_key, *(step.next_keys for step in steps)])
        bounds = accumulate([0, 1, *(len(step.next_keys) for step in steps)])
        *self.rounds, self.endings = (slice(*pair) for pair in pairwise(bounds))
        self.lived_rounds = [rows for rows in self.rounds if rows.stop > rows.start]
        self.states: int = self.endings.start
        self.death: int = self.endings.stop
        self._ways_on = [(step.mildest, step.safe_rolls) for step in steps]

    def outcomes(self, round_: int, places: slice | Ints = slice(None)) -> Iterator[tuple[Action, Ints]]:
        """Where states lead: once for each face of the die, then for investing, then for saving.

        `places` count from the first state of the round.
        """
        mildest, safe_rolls = (array[..., places] for array in self._ways_on[round_ - 1])
        first = np.int64(self.rounds[round_ - 1].stop)
        for face in range(self.faces):
            yield Action.ADVENTURE, np.where(safe_rolls > face, mildest[0] + (first + face), self.death)
        for action in (Action.INVESTMENT, Action.SAVE):
            yield action, np.where(mildest[action] >= 0, mildest[action] + first, self.death)

    @cached_property
    def successors(self) -> NDArray[np.int32]:
        """All outcomes as one table, [outcome, state], for sampling. A last column keeps the dead dead."""
        table = np.full((self.faces + 2, self.states + 1), self.death, dtype=np.int32)
        for round_, rows in enumerate(self.rounds, start=1):
            for row, (_, nodes) in zip(table, self.outcomes(round_), strict=True):
                row[rows] = nodes
        return table

    def health_and_gold(self, nodes: slice | Ints) -> tuple[Ints, Ints]:
        return reachable.from_key(self.rules, self._keys[nodes])

    @cached_property
    def final_gold(self) -> Ints:
        """The gold of each ending, then of death."""
        return np.append(self.health_and_gold(self.endings)[1], 0)

    @cached_property
    def payoffs(self) -> Floats:
        """The reward of each ending, then of death."""
        return self.rules.payoff(self.final_gold).astype(np.float64)

    def listing(self) -> tuple[Ints, Ints]:
        """All decision states in reading order: their nodes, and a row (round, health, gold) for each."""
        health, gold = self.health_and_gold(slice(self.states))
        round_ = np.repeat(np.arange(len(self.rounds)) + 1, [rows.stop - rows.start for rows in self.rounds])
        place = (health - health.min()) * (MAX_GOLD + 1) + gold
        nodes = np.concatenate([np.argsort(place[rows]) + rows.start for rows in self.rounds])
        return nodes, np.column_stack([round_, health[nodes], gold[nodes]])

    def state(self, node: int) -> State:
        round_ = next(number for number, rows in enumerate(self.rounds, start=1) if node < rows.stop)
        health, gold = self.health_and_gold(slice(node, node + 1))
        return State(round_, int(health[0]), int(gold[0]))

    def node(self, state: State) -> int:
        """The node of a decision state. One that cannot occur is refused with the reason."""
        rules, state = self.rules, State(*state)
        if not 1 <= state.round <= rules.rounds:
            raise InputError(f"There is no round {state.round}: rounds run from 1 to {rules.rounds}.")
        rows = self.rounds[state.round - 1]
        if 0 <= rules.health - state.health <= MAX_WOUNDS and 0 <= state.gold <= MAX_GOLD:
            key = reachable.to_key(rules, state.health, state.gold)
            node: int = rows.start + int(self._keys[rows].searchsorted(key))
            if node < rows.stop and self._keys[node] == key:
                return node
        raise InputError(
            f"Round {state.round} with {state.health} health and {state.gold} gold cannot occur: "
            f"{self._why_not(state)}."
        )

    def _why_not(self, state: State) -> str:
        health, gold = self.health_and_gold(self.rounds[state.round - 1])
        if state.health <= 0:
            return "a player without health is dead"
        if not len(health):
            return "nobody lives that long"
        if state.health not in health:
            return f"health in that round is {_nearest(health, state.health)}"
        return f"with that health, gold is {_nearest(gold[health == state.health], state.gold)}"


def _nearest(values: Ints, wanted: int, most: int = 9) -> str:
    options = sorted(set(values.tolist()), key=lambda value: abs(value - wanted))
    *others, last = (str(value) for value in sorted(options[:most]))
    listed = f"{', '.join(others)} or {last}" if others else last
    return listed if len(options) <= most else f"one of {len(options):,} values, the nearest being {listed}"


@lru_cache(maxsize=4)
def graph_of(rules: Rules) -> Graph:
    return Graph(rules)

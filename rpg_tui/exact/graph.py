"""The game as numbered nodes, which every table is indexed by."""

import operator
from bisect import bisect_right
from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property, wraps
from itertools import accumulate, pairwise
from threading import Lock
from typing import Any, TypeVar

import numpy as np

from rpg_tui.exact import reachable
from rpg_tui.exact.arrays import Flags, Floats, Ints
from rpg_tui.game import words
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, ADVENTURE, MAX_GOLD, MAX_WOUNDS, Action, Rules, State

Result = TypeVar("Result")

KEPT_GRAPHS = 128
KEPT_STATES = 3_000_000


class Graph:
    """Nodes are the decision states round by round, then the endings of survivors, then death.

    `rounds[n - 1]` is the slice of nodes in round n, and `lived_rounds` those slices that are not empty.
    `states` counts the decision states, and `death` is the last node.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._keys, self._chains = reachable.explore(rules)
        bounds = accumulate(map(len, self._keys), initial=0)
        *self.rounds, self.endings = (slice(*pair) for pair in pairwise(bounds))
        self.lived_rounds = [rows for rows in self.rounds if rows.stop > rows.start]
        self.states: int = self.endings.start
        self.death: int = self.endings.stop
        self.derived: dict[object, Any] = {}  # see `once_per_graph`

    def with_target(self, target: int) -> "Graph":
        """A target changes no move, so the states need not be found again."""
        graph = copy(self)
        graph.rules = self.rules.with_target(target)
        graph.derived = {}
        return graph

    def outcomes(self, round_: int, offsets: slice | Ints = slice(None)) -> Iterator[tuple[Action, Ints]]:
        """Where states lead: once for each face of the die, then for investing, then for saving.

        `offsets` count from the first state of the round.
        """
        next_round = np.int64(self.rounds[round_ - 1].stop)
        for action, rolls, first, survived in self._chains[round_ - 1]:
            first = first[offsets]
            survived = survived[offsets]
            for step in range(len(rolls)):
                yield action, np.where(survived > step, first + (next_round + step), self.death)

    def means(self, round_: int, values: Floats | Flags) -> Floats:
        """For each state of a round and each action: the mean of `values` over where the move can lead."""
        means = np.zeros((len(self._keys[round_ - 1]), len(ACTIONS)), order="F")
        for action, next_nodes in self.outcomes(round_):
            means[:, action] += values.take(next_nodes)
        means[:, ADVENTURE] /= len(self.rules.terms(round_).die)
        return means

    def backwards(self) -> list[tuple[int, slice]]:
        """The rounds that anyone lives to see, last first, each with its nodes."""
        return list(enumerate(self.lived_rounds, start=1))[::-1]

    def health_and_gold(self, round_: int) -> tuple[Ints, Ints]:
        """Of each state of a round. The round after the last holds the endings."""
        return reachable.from_key(self.rules, round_, self._keys[round_ - 1])

    @cached_property
    def final_gold(self) -> Ints:
        """The gold of each ending, then of death."""
        return np.append(self.health_and_gold(self.rules.rounds + 1)[1], 0)

    @property
    def payoffs(self) -> Floats:
        """The reward of each ending, then of death."""
        return self.rules.payoff(self.final_gold).astype(np.float64)

    def all_states(self) -> Ints:
        """A row (round, health, gold) for each decision state, by node."""
        states = np.empty((self.states, 3), dtype=np.int64, order="F")
        for round_, rows in self.backwards():
            states[rows, 0] = round_
            states[rows, 1], states[rows, 2] = self.health_and_gold(round_)
        return states

    def listing(self) -> tuple[Ints, Ints]:
        """All decision states in reading order: their nodes, and a row (round, health, gold) for each."""
        states = self.all_states()
        _, health, gold = states.T
        rank = (health - health.min()) * (MAX_GOLD + 1) + gold  # one key sorts faster than two
        nodes = np.concatenate([rows.start + np.argsort(rank[rows]) for rows in self.rounds])
        return nodes, states[nodes]

    def state(self, node: int) -> State:
        index = bisect_right(self.rounds, node, key=lambda rows: rows.stop)
        key = self._keys[index].item(node - self.rounds[index].start)
        return State(index + 1, *reachable.from_key(self.rules, index + 1, key))

    def node(self, state: State) -> int:
        """The node of a decision state. One that cannot occur is refused with the reason."""
        rules = self.rules
        round_, health, gold = map(operator.index, state)  # an np.int32 would overflow in a key
        if not 1 <= round_ <= rules.rounds:
            raise InputError(f"There is no round {round_}: rounds run from 1 to {rules.rounds}.")
        if 0 <= rules.health - health <= MAX_WOUNDS and 0 <= gold <= MAX_GOLD:
            keys = self._keys[round_ - 1]
            key = reachable.to_key(rules, round_, health, gold)
            offset = int(keys.searchsorted(key))
            if offset < len(keys) and keys[offset] == key:
                return int(self.rounds[round_ - 1].start + offset)
        raise InputError(
            f"Round {round_} with {health} health and {gold} gold cannot occur: "
            f"{self._why_not(State(*state))}."
        )

    def nodes(self, states: Ints) -> Ints:
        """`node` for many rows (round, health, gold), with -1 for those that cannot occur."""
        rounds, health, gold = np.asfortranarray(states).T
        wounds = self.rules.health - health
        fits = (wounds >= 0) & (wounds <= MAX_WOUNDS) & (gold >= 0) & (gold <= MAX_GOLD)
        nodes = np.full(len(states), -1)
        for round_, rows in self.backwards():
            here = np.flatnonzero(fits & (rounds == round_))
            keys = self._keys[round_ - 1]
            wanted = reachable.to_key(self.rules, round_, health[here], gold[here])
            offsets = keys.searchsorted(wanted).clip(max=len(keys) - 1)
            nodes[here] = np.where(keys[offsets] == wanted, rows.start + offsets, -1)
        return nodes

    def _why_not(self, state: State) -> str:
        health, gold = self.health_and_gold(state.round)
        if state.health <= 0:
            return "a player without health is dead"
        if not len(health):
            return "nobody lives that long"
        if state.health not in health:
            return f"health in that round is {_nearest(health, state.health)}"
        return f"with that health, gold is {_nearest(gold[health == state.health], state.gold)}"


def _nearest(values: Ints, wanted: int, most: int = 9) -> str:
    options = sorted(set(values.tolist()), key=lambda value: abs(value - wanted))
    listed = words.listed(sorted(options[:most]))
    return listed if len(options) <= most else f"one of {len(options):,} values, the nearest being {listed}"


_kept: dict[Rules, Graph] = {}  # the most recently used last
_lock = Lock()


def graph_of(rules: Rules) -> Graph:
    """Many small graphs are kept for the next call, but few large ones."""
    graph = _kept.get(rules)
    if graph is None:
        # Once it has freed one large block, glibc stops handing memory back to the system between numpy
        # calls. That speeds up building a graph by a quarter, and training by half.
        np.empty(30_000_000, dtype=np.uint8)
        graph = Graph(rules)
    with _lock:
        is_new = rules not in _kept
        graph = _kept[rules] = _kept.pop(rules, graph)
        while is_new and (len(_kept) > KEPT_GRAPHS or _states_beside_the_largest() > KEPT_STATES):
            _kept.pop(next(iter(_kept))).derived.clear()
    return graph


def _states_beside_the_largest() -> int:
    return sum(sorted(graph.states for graph in _kept.values())[:-1])


def once_per_graph(work: Callable[[Graph], Result]) -> Callable[[Graph], Result]:
    """Keeps a result with its graph, so that the two are forgotten together. A second thread waits for it."""

    @wraps(work)
    def kept(graph: Graph) -> Result:
        with graph.derived.setdefault((work, Lock), Lock()):
            result: Result | None = graph.derived.get(work)
            if result is None:
                result = graph.derived[work] = work(graph)
            return result

    return kept

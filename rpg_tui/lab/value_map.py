"""The value map: the rounds side by side, health down and gold across, on a grid of a fixed size.

The screen and the saved figure both draw its cells. A cell that holds several states shows one of them.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from rpg_tui.exact.agent import Agent, best_of
from rpg_tui.exact.arrays import Ints
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game.rules import MAX_GOLD, Rules, State

MOST_ROWS = 12
COLUMNS = 38  # at two characters each, they fill a window of 80
MOST_ROUNDS = 8  # a longer game is shown in pages
PAGE = 5
MOST_ERRORS = 5  # more would hide the map

# What the colours can show.
VALUE = "value"
COST = "cost"
TRIES = "tries"


class Block(NamedTuple):
    """The part of the grid that one round takes."""

    heading: str
    columns: range  # the last of them is left empty
    golds: list[Ints]  # the amounts of gold in each of the others


class Layout(NamedTuple):
    healths: list[int]  # the highest in each row
    blocks: dict[int, Block]  # by round
    nodes: slice  # of those rounds
    cells: Ints  # of each of those nodes, counted along the rows


class Cell(NamedTuple):
    row: int
    column: int
    node: int
    amount: float  # what the colour stands for
    shade: float  # from 0 to 1, or beyond; NaN where the AI has no such amount
    letter: str  # of a move; blank where moves tie, and a dot where it has tried none


class ValueMap:
    lens = VALUE

    def __init__(self, rules: Rules) -> None:
        self.exact = solve(rules)
        self.graph = self.exact.graph
        self.rounds = range(1, len(self.graph.lived_rounds) + 1)
        self.top_value = float(self.exact.q.max()) or 1.0
        self.cursor = rules.start
        self._layout_of = cache(self._lay_out)

    @property
    def layout(self) -> Layout:
        """Of the page that the cursor is on."""
        if len(self.rounds) <= MOST_ROUNDS:
            return self._layout_of(self.rounds)
        first = min((self.cursor.round - 1) // PAGE * PAGE, len(self.rounds) - PAGE)
        return self._layout_of(self.rounds[first : first + PAGE])

    @property
    def whose_move(self) -> str:
        """What the letters are."""
        return "best move" if self.lens == COST else "its move"

    def shows(self, state: State) -> bool:
        return state.round in self.layout.blocks and state.health > 0

    def cell_of(self, state: State) -> int:
        layout = self.layout
        return int(layout.cells[self.graph.node(state) - layout.nodes.start])

    def states_in_cell(self, state: State) -> int:
        return int(np.sum(self.layout.cells == self.cell_of(state)))

    def cells(self, agent: Agent, in_front: list[State]) -> tuple[list[Cell], float]:
        """The cells that hold a state, and the amount that the brightest colour stands for, or 0."""
        healths, _, page, cells = self.layout
        shown = np.full((len(healths), COLUMNS), -1)
        shown.put(cells, np.arange(page.start, page.stop))
        known = np.flatnonzero(agent.tried(page).any(axis=1))  # a state that it has tried hides the others
        shown.put(cells[known], page.start + known)
        for state in filter(self.shows, in_front):
            shown.put(self.cell_of(state), self.graph.node(state))
        rows, columns = np.nonzero(shown >= 0)
        nodes = shown[rows, columns]

        tried = agent.tried(nodes)
        picks = best_of(agent.q[nodes])
        if self.lens == VALUE:
            amounts = agent.q[nodes].max(axis=1)
            top = self.top_value if agent.has_values else 0
            shades = amounts / (top or np.nan)
        else:
            amounts = (tried if agent.visits is None else agent.visits[nodes]).sum(axis=1)
            if self.lens == COST:
                exact_q = self.exact.q[nodes]
                amounts = exact_q.max(axis=1) - np.average(exact_q, axis=1, weights=picks)
                picks = best_of(exact_q)
            top = max(1, amounts.max())
            shades = np.log1p(amounts) / np.log1p(top)  # these span orders of magnitude
        is_unknown = ~tried.any(axis=1)
        is_tie = picks.sum(axis=1) > 1
        letters = np.select([is_unknown, is_tie, *picks.T], ["·", " ", *"ais"], default="")
        shades[is_unknown] = np.nan
        return list(map(Cell, rows, columns, nodes, amounts, shades, letters)), top

    def go_to(self, state: State) -> None:
        """Or to the nearest state of its round that can occur."""
        healths, golds = self.graph.health_and_gold(state.round)
        health = _nearest(healths, state.health)
        self.cursor = State(state.round, health, _nearest(golds[healths == health], state.gold))

    def turn_round(self, by: int) -> None:
        self.go_to(self.cursor._replace(round=(self.cursor.round - 1 + by) % len(self.rounds) + 1))

    def move(self, down: int, right: int) -> None:
        """To the next state that way. Past the end of a row lies the next round."""
        round_, health, gold = self.cursor
        healths, golds = self.graph.health_and_gold(round_)
        golds = golds[healths == health]
        ahead = golds[(golds - gold) * right > 0]
        below = healths[(health - healths) * down > 0]
        if len(below):
            self.go_to(State(round_, _nearest(below, health), gold))
        elif len(ahead):
            self.go_to(State(round_, health, _nearest(ahead, gold)))
        elif right and round_ + right in self.rounds:
            self.go_to(State(round_ + right, health, 0 if right > 0 else MAX_GOLD))

    def go_to_costliest(self, score: Score, after: State | None = None) -> None:
        """Or to the next costliest after a state that costs something."""
        states = costliest(score, 100)
        if states:
            index = states.index(after) + 1 if after in states else 0
            self.cursor = states[index % len(states)]

    def _lay_out(self, rounds: range) -> Layout:
        """A round takes a column for each amount of gold, up to its share of the columns that are left."""
        states = {round_: self.graph.health_and_gold(round_) for round_ in rounds}
        all_health = np.concatenate([health for health, _ in states.values()])
        healths = np.unique(np.linspace(all_health.max(), all_health.min(), MOST_ROWS).round()).astype(int)
        blocks = {}
        cells = []
        left = 0
        for round_, (health, gold) in states.items():
            amounts = np.unique(gold)
            share = (COLUMNS - left) // (rounds.stop - round_)
            golds = np.array_split(amounts, min(len(amounts), share - 1))
            row = len(healths) - 1 - healths.searchsorted(health)
            column = left + np.searchsorted([each[-1] for each in golds], gold)
            place = self.graph.rules.terms(round_).place
            heading = f"{round_} {place}" if place else f"Round {round_}"
            for_heading = min(share, max(4, len(heading) // 2 + 1))
            columns = range(left, left + max(for_heading, len(golds) + 1))
            blocks[round_] = Block(heading, columns, golds)
            cells.append(row * COLUMNS + column)
            left = columns.stop
        first = self.graph.rounds[rounds[0] - 1].start
        return Layout(
            healths[::-1].tolist(), blocks, slice(first, first + len(all_health)), np.concatenate(cells)
        )


def is_blank(agent: Agent) -> bool:
    """Then it errs all over, which is slow to work out and tells nothing."""
    return not agent.tried(0).any()


def costliest(score: Score, count: int = MOST_ERRORS) -> list[State]:
    """The states in which an AI's errors cost it most."""
    if is_blank(score.agent):
        return []
    nodes, _ = score.costs
    return [score.agent.graph.state(node) for node in nodes[:count]]


def _nearest(values: Ints, wanted: int) -> int:
    return int(values[np.abs(values - wanted).argmin()])

"""Two simple ways to play. A numbered road is worth playing only if both fall well short of best play."""

from itertools import pairwise

import numpy as np

from rpg_tui.exact.agent import Agent, best_of, blank_table
from rpg_tui.exact.arrays import Floats
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.exact.surprises import ROUNDING
from rpg_tui.game.rules import ACTIONS, SAVE, Rules
from rpg_tui.game.survival import health_needed

MOST_DEATHS = 1 / 3
MOST_BY_THUMB = 0.85  # of the optimum
ONLY = np.eye(len(ACTIONS))  # ONLY[action] is the row of an agent that picks that action


def is_worth_playing(rules: Rules) -> bool:
    limit = MOST_BY_THUMB * optimum(rules) + ROUNDING
    return (
        all(Score(thumb(rules)).value <= limit for thumb in (cautious, grabbing))
        and Score(solve(rules)).death_rate <= MOST_DEATHS + ROUNDING
    )


def cautious(rules: Rules) -> Agent:
    """Adventure if no roll dooms you; else invest if that does not; else save."""
    allowed = _after_one_move(rules, by_gold=False) == 1
    allowed[:, SAVE] = True
    return Agent("cautious", graph_of(rules), ONLY[allowed.argmax(axis=1)], has_values=False)


def grabbing(rules: Rules) -> Agent:
    """The most gold on average after this round, with nothing for the doomed. Of tied moves, the last."""
    richest = best_of(_after_one_move(rules, by_gold=True))
    last = SAVE - richest[:, ::-1].argmax(axis=1)
    return Agent("grabbing", graph_of(rules), ONLY[last], has_values=False)


def _after_one_move(rules: Rules, by_gold: bool) -> Floats:
    """The mean over each move's outcomes, where the doomed count 0 and the others 1, or their gold."""
    graph = graph_of(rules)
    table = blank_table(graph)
    worth = np.zeros(graph.death + 1)
    for round_, (rows, next_rows) in enumerate(pairwise([*graph.rounds, graph.endings]), start=1):
        health, gold = graph.health_and_gold(round_ + 1)
        worth[next_rows] = np.where(health >= health_needed(rules, round_ + 1), gold if by_gold else 1, 0)
        table[rows] = graph.means(round_, worth)
    return table

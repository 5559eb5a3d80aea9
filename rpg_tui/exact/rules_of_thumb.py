"""Two simple ways to play. A road is worth playing only if both fall well short of best play."""

import numpy as np

from rpg_tui.exact.agent import Agent, best_of, blank_table
from rpg_tui.exact.arrays import Flags, Floats
from rpg_tui.exact.graph import Graph, graph_of
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.game.rules import ACTIONS, SAVE, Rules
from rpg_tui.game.survival import health_needed

MOST_DEATHS = 1 / 3
MOST_BY_THUMB = 0.85  # of the optimum
ROUNDING = 1e-9  # so that a figure right at a limit passes on every machine


def is_worth_playing(rules: Rules) -> bool:
    limit = MOST_BY_THUMB * optimum(rules) + ROUNDING
    return (
        all(Score(thumb(rules)).value <= limit for thumb in (cautious, grabbing))
        and Score(solve(rules)).death_rate <= MOST_DEATHS + ROUNDING
    )


def cautious(rules: Rules) -> Agent:
    """Adventure if no roll dooms you; else invest if that does not; else save."""
    graph = graph_of(rules)
    doomed, _ = _doomed_and_gold(graph)
    allowed = _after_one_move(graph, doomed.astype(float)) == 0
    allowed[:, SAVE] = True
    return _always("cautious", graph, allowed.argmax(axis=1))


def grabbing(rules: Rules) -> Agent:
    """The most gold on average after this round, with nothing for the doomed. Of tied moves, the last."""
    graph = graph_of(rules)
    doomed, gold = _doomed_and_gold(graph)
    richest = best_of(_after_one_move(graph, np.where(doomed, 0.0, gold)))
    return _always("grabbing", graph, SAVE - richest[:, ::-1].argmax(axis=1))


def _doomed_and_gold(graph: Graph) -> tuple[Flags, Floats]:
    doomed = np.ones(graph.death + 1, dtype=bool)
    gold = np.zeros(graph.death + 1)
    for round_, rows in enumerate([*graph.rounds, graph.endings], start=1):
        health, gold[rows] = graph.health_and_gold(round_)
        doomed[rows] = health < health_needed(graph.rules, round_)
    return doomed, gold


def _after_one_move(graph: Graph, values: Floats) -> Floats:
    table = blank_table(graph)
    for round_, rows in enumerate(graph.rounds, start=1):
        graph.means(round_, values, out=table[rows])
    return table


def _always(name: str, graph: Graph, choices: np.ndarray) -> Agent:
    return Agent(name, graph, np.eye(len(ACTIONS))[choices], has_values=False)

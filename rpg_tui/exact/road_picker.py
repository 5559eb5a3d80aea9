"""From a road's name to its rules. A number or a date gets the first of its draws that is worth playing."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import Graph
from rpg_tui.exact.rules_of_thumb import is_worth_playing
from rpg_tui.exact.solver import solve_graph
from rpg_tui.exact.surprises import ROUNDING, is_close_call, is_puzzle, is_surprise
from rpg_tui.game.errors import InputError
from rpg_tui.game.game import Game
from rpg_tui.game.roads import (
    bundled_road,
    dated_draws,
    day_of,
    numbered_draws,
    own_seed,
    road_id,
    road_rules,
)
from rpg_tui.game.rules import ADVENTURE, Rules


@lru_cache(maxsize=512)
def road(name: str | int | date) -> Rules:
    """A bundled road by its name, or a generated one by its number or date."""
    name = road_id(name)
    seed = own_seed(name)
    if seed is None:
        return bundled_road(name).rules
    if day := day_of(name):
        return _dated_road(day, seed)
    return next(filter(is_worth_playing, map(road_rules, numbered_draws(seed))))


def _dated_road(day: date, seed: int) -> Rules:
    """The first fit road whose puzzles have two different answers. A few days have none, and make do."""
    second_best = None
    for exact in _candidates(day):
        if is_fit_for_a_day(exact, seed):
            answers = puzzle_answers(exact, seed)
            if answers >= 2:
                return exact.rules
            if answers == 1:
                second_best = second_best or exact.rules
    if second_best is None:
        raise InputError(f"No road meets the conditions for {day}. Choose another day.")
    return second_best


def _candidates(day: date) -> Iterator[Agent]:
    """The day's orders, each solved for up to four targets near the gold that best play would expect."""
    for order in dated_draws(day):
        graph = Graph(road_rules(order))  # not `graph_of`, which would keep every rejected draw
        expected_gold = solve_graph(graph).q[0].max()
        highest = 10 * round(expected_gold / 10 + ROUNDING)
        for target in range(highest, highest - 40, -10):
            exact = solve_graph(graph.with_target(target))
            if exact.q[0].max() > 90 + ROUNDING:
                break  # a lower target is surer still
            yield exact


def puzzle_answers(exact: Agent, seed: int) -> int:
    """How many different moves best play makes in puzzles, on its poorest line."""
    return min(
        len({move.action for move in game.moves if is_puzzle(exact, move.before)})
        for game in best_lines(exact, Game(exact.rules, seed))
    )


def is_fit_for_a_day(exact: Agent, seed: int) -> bool:
    """The target is likely but not sure, and on these dice best play wins a game with something to find."""
    rules = exact.rules
    if not 50 - ROUNDING <= exact.q[0].max() <= 90 + ROUNDING:
        return False
    return all(
        rules.payoff(game.state.gold) > 0
        and sum(move.action == ADVENTURE for move in game.moves) >= 2
        and not any(is_close_call(exact, move.before) for move in game.moves)
        and sum(is_surprise(exact, move.before) for move in game.moves) >= 2
        for game in best_lines(exact, Game(rules, seed))
    )


def best_lines(exact: Agent, game: Game) -> Iterator[Game]:
    """Every way in which best play can finish a game. There are several where moves tie."""
    if game.is_over:
        yield game
        return
    for action in exact.best(game.state):
        yield from best_lines(exact, game.play(action))

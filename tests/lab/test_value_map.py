from math import isnan

import pytest
from helpers import ROAD
from pytest import approx

from rpg_tui import api
from rpg_tui.game.rules import CLASSIC, Rules, State
from rpg_tui.lab.value_map import COLUMNS, COST, TRIES, ValueMap

GAMES = [CLASSIC, ROAD, Rules(health=1), Rules(health=3, rounds=9), Rules(health=15, rounds=9, max_damage=1)]


@pytest.mark.parametrize("rules", GAMES)
def test_the_cursor_can_reach_every_state_and_each_lies_in_a_cell_that_says_so(rules):
    value_map = ValueMap(rules)
    seen = set()
    waiting = [rules.start]
    while waiting:
        state = waiting.pop()
        if state in seen:
            continue
        seen.add(state)
        for step in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            value_map.cursor = state
            value_map.move(*step)
            waiting.append(value_map.cursor)
        value_map.cursor = state
        row, column = divmod(value_map.cell_of(state), COLUMNS)
        block = value_map.layout.blocks[state.round]
        assert state.gold in block.golds[block.columns.index(column)]
        healths = [*value_map.layout.healths, 0]
        assert healths[row + 1] < state.health <= healths[row]
    assert len(seen) == value_map.graph.states


def test_a_road_is_one_page_and_a_long_game_is_several():
    assert list(ValueMap(api.road("the-long-road")).layout.blocks) == list(range(1, 9))
    value_map = ValueMap(Rules(health=20, rounds=12, max_damage=1))
    assert list(value_map.layout.blocks) == [1, 2, 3, 4, 5]
    value_map.turn_round(-1)
    assert list(value_map.layout.blocks) == [8, 9, 10, 11, 12]


def test_a_cell_shows_the_value_and_the_move_of_a_real_state():
    exact = api.solve()
    cells, top = ValueMap(CLASSIC).cells(exact, [])
    assert top == 120 and (cells[0].letter, cells[0].amount) == ("a", approx(79.4, abs=0.05))
    for cell in cells:
        best = exact.best(exact.graph.state(cell.node))
        assert cell.letter == (str(best[0])[0] if len(best) == 1 else " ")
        assert cell.shade == exact.q[cell.node].max() / 120


def test_a_state_in_front_hides_the_others_of_its_cell():
    value_map = ValueMap(CLASSIC)
    for state in (State(5, 3, 45), State(5, 3, 50)):
        cells, _ = value_map.cells(api.solve(), [state])
        assert value_map.graph.node(state) in [cell.node for cell in cells]


def test_the_other_lenses_show_what_its_move_costs_and_its_tries():
    agent = api.load("textbook")
    value_map = ValueMap(CLASSIC)
    value_map.lens = COST
    opening = value_map.cells(agent, [])[0][0]
    assert (opening.letter, opening.amount) == ("a", approx(2.3, abs=0.05))
    value_map.lens = TRIES
    opening = value_map.cells(agent, [])[0][0]
    assert (opening.letter, opening.amount, opening.shade) == ("s", 30_000, 1)


def test_no_colour_is_given_to_values_that_an_ai_does_not_have():
    value_map = ValueMap(CLASSIC)
    cells, top = value_map.cells(api.agent_from(lambda state: 0), [])
    assert top == 0 and {(cell.letter, isnan(cell.shade)) for cell in cells} == {("a", True)}
    cells, _ = value_map.cells(api.load("random"), [])
    assert {(cell.letter, isnan(cell.shade)) for cell in cells} == {("·", True)}

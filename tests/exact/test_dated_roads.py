from collections import Counter
from datetime import date, datetime, timedelta

import pytest
from helpers import A, I, S
from pytest import approx

from rpg_tui.api import CLASSIC, InputError, road
from rpg_tui.exact import graph
from rpg_tui.exact.road_picker import best_lines, is_fit_for_a_day, puzzle_answers
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.exact.surprises import is_close_call, is_decided, is_puzzle, is_surprise, obvious_move
from rpg_tui.game import roads
from rpg_tui.game.game import Game
from rpg_tui.game.roads import day_of, own_seed, road_id, road_range, road_rules, road_title
from rpg_tui.game.rules import State


def order_of(rules):
    return tuple(rules.terms(round_).place for round_ in range(1, 6))


@pytest.mark.parametrize(
    ("day", "order", "target"),
    [
        ("2027-01-02", "Forest Swamp Cave Market Mine", 190),
        ("2027-01-15", "Desert Forest Tower Mine Spring", 120),
        ("2028-02-29", "Swamp Forest Volcano Mine Inn", 220),
        ("2036-12-31", "Tower Swamp Market Desert Mine", 90),
    ],
)
def test_a_date_is_the_same_road_everywhere(day, order, target):
    assert road(day) == road_rules(order.split(), target) == road(date.fromisoformat(day))


@pytest.mark.parametrize(
    "typed",
    ["2027-1-5", " 2027/01/05\n", "2027.01.05", "2027 01 05", "Road 2027–01–05", datetime(2027, 1, 5, 12)],
)
def test_a_date_is_read_as_people_type_it(typed):
    assert road_id(typed) == "2027-01-05"


def test_what_a_name_says():
    names = ["2027-01-15", "20270115", "7", "double-or-nothing", ""]
    assert [own_seed(name) for name in names] == [20270115, 20270115, 7, None, None]
    assert [day_of(name) for name in names] == [date(2027, 1, 15), None, None, None, None]
    assert [road_title(name) for name in names[::3]] == ["Road 2027-01-15", "Double or Nothing"]
    with pytest.raises(InputError, match="The date 2027-02-29 does not exist"):
        road("2027-02-29")
    with pytest.raises(InputError, match="a date such as 2027-01-15"):
        road("15/01/2027")


def test_a_range_holds_both_its_ends():
    assert road_range("09 .. 11") == ["9", "10", "11"]
    assert road_range("2028-02-28..2028/3/1") == ["2028-02-28", "2028-02-29", "2028-03-01"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7", "no range"),
        ("1..2027-01-01", "no range"),
        ("dragon..merchant", "no range"),
        ("9..1", "runs backwards"),
        ("0.." + "9" * 18, "limit of 10,000"),
    ],
)
def test_a_bad_range_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        road_range(text)


def test_training_has_the_other_half_of_the_orders_and_favours_no_place():
    orders = roads.training_orders()
    assert len(orders) == roads.ORDERS / 2
    assert set(Counter(stop for order in orders for stop in enumerate(order)).values()) == {len(orders) / 12}
    year = [order for days in range(367) for order in roads.dated_draws(date(2027, 1, 1) + timedelta(days))]
    assert len(year) == len(set(year) - set(orders)) == len(orders)  # so no two of these days share one


@pytest.mark.parametrize(
    ("order", "target", "seed", "q", "surprises", "close_calls"),
    [
        ("Tower Swamp Meadow Cave Harbour", 110, 2, [250 / 3, 0, 70], 2, 0),
        ("Spring Market Inn Swamp Meadow", 120, 6, [72, 0, 0], 3, 0),
        ("Inn Harbour Desert Meadow Forest", 90, 10, [85.5333, 19 / 3, 86], 2, 1),
    ],
)
def test_the_conditions(order, target, seed, q, surprises, close_calls):
    rules = road_rules(order.split(), target)
    exact = solve(rules)
    (game,) = best_lines(exact, Game(rules, seed))
    assert exact.values(rules.start) == approx(q)
    assert sum(is_surprise(exact, move.before) for move in game.moves) == surprises
    assert sum(is_close_call(exact, move.before) for move in game.moves) == close_calls
    assert is_fit_for_a_day(exact, seed) == (close_calls == 0)


def test_a_flawless_daily_is_never_lost():
    for name in road_range("2027-03-01..2027-03-07"):
        rules = road(name)
        assert 50 <= round(optimum(rules), 6) <= 90
        assert (rules.health, rules.gold, rules.target % 10) == (12, 0, 0)
        assert roads.is_dated_order(order_of(rules))
        for game in best_lines(solve(rules), Game(rules, own_seed(name))):
            assert game.state.gold >= rules.target
        answers = puzzle_answers(solve(rules), own_seed(name))
        assert answers == 1 if name == "2027-03-05" else answers >= 2  # that day has no draw with two


def test_a_puzzle_is_a_surprise_in_the_middle_rounds_with_a_choice_of_ways_to_win():
    exact = solve(road_rules(["Spring", "Desert", "Tower", "Cave", "Volcano"], 100))
    first, second = State(1, 12, 0), State(2, 12, 0)
    assert is_surprise(exact, first) and not is_puzzle(exact, first)
    assert is_puzzle(exact, second)
    exact = solve(road_rules(["Market", "Spring", "Meadow", "Inn", "Harbour"], 140))
    surprises = [
        state for state in map(exact.graph.state, range(exact.graph.states)) if is_surprise(exact, state)
    ]
    forced = [state for state in surprises if state.round == 4 and exact.values(state).count(0) == 2]
    assert forced and not any(is_puzzle(exact, state) for state in forced)


def test_rejected_draws_are_not_kept():
    before = set(graph._kept)
    rules = road("2031-05-05")
    assert set(graph._kept) - before <= {rules}


def test_the_obvious_move():
    rules = road_rules(["Spring", "Market", "Desert", "Volcano", "Inn"], 100)
    assert obvious_move(rules, State(1, 12, 0)) == A  # healing would be useless
    assert [obvious_move(rules, State(2, 9, gold)) for gold in (0, 30, 100)] == [A, I, S]
    assert obvious_move(rules, State(3, 9, 30)) == A  # the Desert changes two actions
    assert [obvious_move(rules, State(4, health, 30)) for health in (7, 6)] == [A, S]


def test_a_game_is_decided_once_doomed_or_out_of_reach():
    rules = road_rules(["Meadow", "Swamp", "Inn", "Harbour", "Market"], 100)
    states = [State(1, 12, 0), State(5, 9, 0), State(6, 10, 0)]
    assert [is_decided(rules, state) for state in states] == [False, True, False]
    assert [is_decided(CLASSIC, State(3, health, 90)) for health in (3, 4)] == [True, False]

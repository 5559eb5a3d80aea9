from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from helpers import ROAD, A, I, S, small_rules
from hypothesis import example, given
from pytest import approx

from rpg_tui import api
from rpg_tui.exact.agent import Agent, best_of, blank_table
from rpg_tui.exact.graph import Graph, graph_of
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Rules, State


def q_in_fractions(rules, bonus=lambda roll: 0):
    """Q* of every state, by a recursion that shares no code with the solver."""
    table = {}

    @cache
    def value(round_, health, gold):
        if health <= 0:
            return Fraction(0)
        if round_ > rules.rounds:
            return Fraction(gold if rules.target is None else 100 * (gold >= rules.target))
        low, high, pay, cost, multiplier, saving, _ = rules.terms(round_)
        table[round_, health, gold] = (
            sum(value(round_ + 1, health - d, gold + pay * d + bonus(d)) for d in range(low, high + 1))
            / (high - low + 1),
            value(round_ + 1, health - cost, int(gold * Fraction(multiplier))),
            value(round_ + 1, min(rules.health, health - saving), gold),
        )
        return max(table[round_, health, gold])

    value(1, rules.health, rules.gold)
    return table


@given(small_rules())
@example(CLASSIC)
@example(ROAD)
@example(Rules(health=1))  # nobody survives
@example(Rules(health=10**12))  # nobody can die
@example(Rules(rounds=1))
@example(Rules(health=150, rounds=2, max_damage=100))
@example(Rules(gold=10**12 - 1000, multiplier=1))
def test_the_solver_agrees_with_exact_fractions(rules):
    exact, expected = solve(rules), q_in_fractions(rules)
    assert list(map(tuple, exact.graph.listing()[1].tolist())) == sorted(expected)
    for state, row in expected.items():
        assert exact.values(State(*state)) == approx([float(q) for q in row], rel=1e-14)
        assert exact.best(State(*state)) == tuple(a for a in (A, I, S) if row[a] == max(row))


def test_the_classic_game():
    exact = solve()
    assert [rows.stop - rows.start for rows in exact.graph.rounds] == [1, 7, 27, 74, 113]
    assert (best_of(exact.q).sum(axis=1) > 1).sum() == 65
    score = Score(exact)
    assert (score.value, score.death_rate, score.wrong_states) == (approx(79.368), approx(0.04), 0)
    assert score.gold_chances[0].max() == 120


@pytest.mark.parametrize(
    ("state", "values"),
    [
        ((1, 12, 0), (79.368, 47.44, 77.04)),
        ((3, 9, 30), (96.8, 67.8, 85)),
        ((3, 6, 60), (55, 90, 90)),
        ((3, 4, 80), (18, 0, 80)),
        ((4, 8, 30), (85, 67, 60)),
    ],
)
def test_known_q_values(state, values):
    assert solve().values(State(*state)) == approx(values)


def test_random_play():
    score = Score(api.load("random"))
    assert (score.value, score.death_rate) == (approx(18.824033), approx(0.498855, abs=1e-6))
    assert (score.untried, score.max_q_error) == (666, approx(solve().q.max()))


def test_always_adventure():
    q = blank_table(graph_of(CLASSIC))
    q[:, A] = 1
    score = Score(Agent("bold", graph_of(CLASSIC), q))
    assert (score.value, score.death_rate) == (approx(13.744), approx(0.86176))


def test_playing_for_a_target():
    assert Score(solve(Rules(target=100))).value == approx(31.168)
    greedy = Agent("greedy", graph_of(Rules(target=100)), solve().q)
    assert Score(greedy).value == approx(11.136)


@pytest.mark.parametrize(
    ("health", "rounds", "states", "optimum"),
    [
        (20, 8, 2_629, 231.484224),
        (30, 10, 15_057, 1090.602496),
        (45, 15, 200_979, 8278.3912448),
        (60, 20, 1_613_781, 62860.24288),
    ],
)
def test_larger_games(health, rounds, states, optimum):
    exact = solve(Rules(health, rounds))
    assert (exact.graph.states, Score(exact).value) == (states, approx(optimum, rel=1e-12))


def test_wrong_states_cost_exactly_the_gap_to_the_optimum():
    score = Score(api.load("textbook"))
    costs = [wrong.cost for wrong in score.costliest(1000)]
    assert costs == sorted(costs, reverse=True)
    assert (len(costs), sum(costs)) == (score.wrong_states, approx(79.368 - score.value))


def test_ties_allow_for_rounding_but_not_for_a_coin():
    assert best_of(np.array([0.1 + 0.2, 0.3, 0.2999])).tolist() == [True, True, False]
    assert best_of(np.array([1e12, 1e12 - 0.0002, 1e12 - 1])).tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("rules", "limit"),
    [
        (Rules(80, 30), "5,000,000"),
        (Rules(10**6, 1000, max_damage=100), "5,000,000"),
        (Rules(gold=10**12), "10^12"),
        (Rules(gold=10**11, multiplier=10**12), "10^12"),
        (Rules(gold_per_damage=10**12), "10^12"),
    ],
)
def test_rules_past_a_limit_are_refused(rules, limit):
    with pytest.raises(InputError) as refusal:
        solve(rules)
    assert limit in str(refusal.value)


@pytest.mark.parametrize(
    ("state", "why"),
    [
        ((6, 5, 0), "rounds run from 1 to 5"),
        ((2, 0, 0), "dead"),
        ((2, 12, 0), "health in that round is 7, 8, 9, 10 or 11"),
        ((3, 9, 31), "gold is 20 or 30"),
        ((3, 9, 30 + 2**40), "gold is 20 or 30"),
        ((3, 10**30, 0), "health in that round"),
    ],
)
def test_a_state_that_cannot_occur_says_why(state, why):
    with pytest.raises(InputError, match=why):
        graph_of(CLASSIC).node(State(*state))


def test_the_known_road():
    assert (graph_of(ROAD).states, solve(ROAD).values(ROAD.start)) == (467, approx((236, 560 / 3, 752 / 3)))


def edited(change):
    """The classic rules, as a reader who edits `Rules.effect` would have them."""

    class Edited(Rules):
        def effect(self, terms, health, gold, action, roll):
            return change(*super().effect(terms, health, gold, action, roll), roll)

    return Edited()


@pytest.mark.parametrize("lucky_roll", [1, 3, 5])
def test_an_edit_of_the_rules_reaches_the_solver(lucky_roll):
    rules = edited(lambda health, gold, roll: (health, gold + 25 * (roll == lucky_roll)))
    expected = q_in_fractions(CLASSIC, lambda roll: 25 * (roll == lucky_roll))
    assert all(
        solve(rules).values(state) == approx([float(q) for q in row]) for state, row in expected.items()
    )
    assert lucky_roll != 5 or Score(solve(rules)).value == approx(91.795, abs=1e-3)


@pytest.mark.parametrize(
    "change", [lambda h, g, _: (h + 9, g), lambda h, g, _: (h, g - 99), lambda h, g, _: (h, g * 1.1)]
)
def test_an_edit_that_the_solver_cannot_follow_is_a_loud_error(change):
    with pytest.raises(NotImplementedError):
        Graph(edited(change))


def test_epsilon_greedy_play_is_scored_exactly():
    exact = solve()

    @cache
    def value(state):
        if CLASSIC.is_over(state):
            return state.gold
        worth = [np.mean([value(after) for after in CLASSIC.outcomes(state, action)]) for action in (A, I, S)]
        return 0.3 * np.mean(worth) + 0.7 * np.mean([worth[action] for action in exact.best(state)])

    assert Score(exact, 0.3).value == approx(value(CLASSIC.start))
    assert Score(exact, 1).value == approx(18.824033)


def test_only_three_of_the_textbook_agents_wrong_states_cost_anything():
    score = api.evaluate("textbook")
    assert (score.wrong_states, len(score.costs[0]), score.costs[1].sum()) == (47, 3, approx(3.048))

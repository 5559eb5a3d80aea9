from functools import cache

import pytest
from helpers import ROAD, A, small_rules
from hypothesis import example, given
from pytest import approx

from rpg_tui.exact.lookahead import look_ahead
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game.rules import ACTIONS, CLASSIC, State
from rpg_tui.game.survival import is_doomed


@pytest.mark.parametrize(
    ("rules", "state", "doom", "death"),
    [
        (CLASSIC, (1, 12, 0), (0, 0, 0), (0.04, 0.056, 0.04)),
        (CLASSIC, (3, 5, 70), (0.6, 1, 0), (0.6, 1, 0)),
        (CLASSIC, (4, 6, 40), (0.2, 0, 0), (0.2, 0, 0)),
        (ROAD, (1, 12, 0), (0, 0, 0), (13 / 150, 0, 0)),
    ],
)
def test_known_risks(rules, state, doom, death):
    options = look_ahead(rules, State(*state))
    assert ([each.doom for each in options], [each.death for each in options]) == (
        approx(doom),
        approx(death),
    )


def test_the_worth_of_each_opening_roll():
    assert [each.value for each in look_ahead(CLASSIC, CLASSIC.start)[A].branches] == approx(
        [91.32, 85.44, 82.08, 63, 75]
    )


@given(small_rules())
@example(CLASSIC)
@example(ROAD)
def test_doom_and_death_agree_with_a_plain_search_and_with_play_forwards(rules):
    @cache
    def can_get_home(state):
        if rules.is_over(state):
            return state.health > 0
        return any(can_get_home(after) for action in ACTIONS for after in rules.outcomes(state, action))

    exact = solve(rules)
    for state in map(exact.graph.state, range(0, exact.graph.states, 3)):
        assert is_doomed(rules, state) != can_get_home(state)
        for option in look_ahead(rules, state):
            assert [each.doomed for each in option.branches] == [
                not can_get_home(s) for s in rules.outcomes(state, option.action)
            ]
            onwards = Score(exact, opening=(state, option.action))
            assert (option.death, option.worth) == approx((onwards.death_rate, onwards.value))

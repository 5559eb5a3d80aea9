"""An edit of `Rules.effect` is followed, or it raises an error."""

from functools import cache

import pytest
from helpers import S

from rpg_tui.coach.grading import grade
from rpg_tui.exact.graph import Graph
from rpg_tui.exact.solver import exact_value
from rpg_tui.game.rules import ACTIONS, Rules, State
from rpg_tui.game.survival import is_doomed


class PaidHealer(Rules):
    def effect(self, terms, health, gold, action, roll):
        if action == S and terms.save_cost < 0:
            pays = gold >= 20
            healed, _ = super().effect(terms, health, gold, action, roll)
            return health + (healed - health) * pays, gold - 20 * pays
        return super().effect(terms, health, gold, action, roll)


class HeavyGold(Rules):
    def effect(self, terms, health, gold, action, roll):
        return super().effect(terms, health - (gold >= 50), gold, action, roll)


class UnluckyPurse(Rules):
    def effect(self, terms, health, gold, action, roll):
        return super().effect(terms, health - 9 * (gold == 30), gold, action, roll)


class LuckyPurse(Rules):
    def effect(self, terms, health, gold, action, roll):
        return super().effect(terms, health + (gold == 100), gold, action, roll)


class Mercy(Rules):
    """The weakest rest for free, so less health can be better."""

    def effect(self, terms, health, gold, action, roll):
        return super().effect(terms, health + 2 * (action == S) * (health == 1), gold, action, roll)


INN = {3: {"save_cost": -4}}


@pytest.mark.parametrize(
    "rules", [PaidHealer(road=INN), HeavyGold(), Mercy(save_cost=2), Rules(save_cost=3)], ids=range(4)
)
def test_doom_follows_the_rules_in_every_state(rules):
    @cache
    def can_get_home(state):
        if rules.is_over(state):
            return state.health > 0
        return any(can_get_home(after) for action in ACTIONS for after in rules.outcomes(state, action))

    assert grade(rules, rules.start, S).worth > 0
    states = [State(*row) for row in Graph(rules).all_states().tolist()]
    assert [is_doomed(rules, state) for state in states] == [not can_get_home(state) for state in states]


def test_a_player_who_can_pay_the_healer_is_not_doomed():
    rules = PaidHealer(road=INN)
    assert exact_value(rules, State(3, 2, 100)) == 120
    assert [is_doomed(rules, State(3, 2, gold)) for gold in (100, 10)] == [False, True]


@pytest.mark.parametrize("edited", [UnluckyPurse(), LuckyPurse()], ids=range(2))
def test_an_edit_that_doom_cannot_follow_is_a_loud_error(edited):
    with pytest.raises(NotImplementedError, match="survival"):
        grade(edited, edited.start, S)

"""What kind of mistake a move is. Reasons explain by it, and the stats add it up into habits."""

from enum import Enum
from statistics import fmean

from rpg_tui.coach.plans import later_moves
from rpg_tui.exact.solver import exact_value, solve
from rpg_tui.game.rules import ADVENTURE, INVESTMENT, SAVE, Action, Rules, State
from rpg_tui.game.survival import doom

CLEAR_DROP = 0.2  # in the chance that best play makes a later move


class Fault(Enum):
    """Each value names the habit."""

    DEAD_END = "moves that leave too little health to get home"
    RASH = "taking risks that do not pay"
    TIMID = "passing up risks that pay"
    SPENDTHRIFT = "spending health that a later round pays more for"
    IDLE = "saving when you could earn"
    SMALL_PURSE = "investing when the purse is too small"
    SMALL_FIGHT = "adventuring when investing pays more"
    HASTY = "taking gold now at the price of more later"


def fault_of(rules: Rules, state: State, action: Action) -> Fault:
    """Of a move that is not among the best."""
    best = safest_best(rules, state)
    risk = doom(rules, state, action)
    best_risk = doom(rules, state, best)
    if risk == 1:
        return Fault.DEAD_END
    if risk > best_risk:
        return Fault.RASH
    if action == INVESTMENT and mean_gain(rules, state, action) <= 0:
        return Fault.SMALL_PURSE
    if risk < best_risk:
        return Fault.TIMID
    if crowded_out(rules, state, action):
        return Fault.SPENDTHRIFT
    if mean_gain(rules, state, action) < mean_gain(rules, state, best):
        return {SAVE: Fault.IDLE, INVESTMENT: Fault.SMALL_PURSE, ADVENTURE: Fault.SMALL_FIGHT}[action]
    return Fault.HASTY


def safest_best(rules: Rules, state: State) -> Action:
    """Of tied moves, one without a die; and investing now rather than later."""
    return min(solve(rules).best(state), key=lambda action: (action == ADVENTURE, action))


def crowded_out(rules: Rules, state: State, action: Action) -> tuple[int, Action] | None:
    """If a move costs more health than the best one: the richest later move that best play then gives up."""
    best = safest_best(rules, state)
    if mean_health(rules, state, action) >= mean_health(rules, state, best):
        return None
    planned = later_moves(rules, state, best)
    left = later_moves(rules, state, action)
    drops = {
        (round_, each): planned[round_][each] - left[round_][each]
        for round_ in sorted(planned.keys() & left.keys())
        for each in (ADVENTURE, INVESTMENT)
    }

    def at_stake(move: tuple[int, Action]) -> float:
        terms = rules.terms(move[0])
        share_of_result = 1 - 1 / float(terms.multiplier)
        pay = terms.gold_per_damage * fmean(terms.die)
        return round(
            drops[move]
            * (
                pay if move[1] == ADVENTURE else share_of_result * (rules.target or exact_value(rules, state))
            ),
            6,
        )

    return max((move for move in drops if drops[move] >= CLEAR_DROP), key=at_stake, default=None)


def mean_gain(rules: Rules, state: State, action: Action) -> float:
    """The gold that a move pays on average, to those who live."""
    terms = rules.terms(state.round)
    rolls = rules.rolls(state.round, action)
    return (
        fmean(rules.effect(terms, state.health, state.gold, action, roll)[1] for roll in rolls) - state.gold
    )


def mean_health(rules: Rules, state: State, action: Action) -> float:
    return fmean(outcome.health for outcome in rules.outcomes(state, action))

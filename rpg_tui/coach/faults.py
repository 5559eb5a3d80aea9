"""What kind of mistake a move is. The stats add it up into habits."""

from enum import Enum
from statistics import fmean

from rpg_tui.coach.plans import best_move, gains
from rpg_tui.game.rules import ADVENTURE, INVESTMENT, SAVE, Action, Rules, State
from rpg_tui.game.survival import doom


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
    best = best_move(rules, state)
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
    if best == SAVE:
        return Fault.SPENDTHRIFT
    if mean_gain(rules, state, action) < mean_gain(rules, state, best):
        return {SAVE: Fault.IDLE, INVESTMENT: Fault.SMALL_PURSE, ADVENTURE: Fault.SMALL_FIGHT}[action]
    return Fault.HASTY


def mean_gain(rules: Rules, state: State, action: Action) -> float:
    """The gold that a move pays on average, to those who live."""
    return fmean(gains(rules, state, action))

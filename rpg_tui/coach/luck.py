"""Why a roll was lucky or not, by the rolls that might have been."""

from statistics import fmean

from rpg_tui.coach.plans import roll_values
from rpg_tui.coach.sentences import Kind, Reason, told
from rpg_tui.game.rules import ADVENTURE, Rules, State
from rpg_tui.game.survival import is_doomed


def why_luck(rules: Rules, state: State, roll: int) -> str:
    values = roll_values(rules, state)
    value = values[roll]
    mean = fmean(values.values())
    reasons: list[Reason] = [(Kind.LUCK, roll, value, mean)]
    middle = fmean(values)
    if is_doomed(rules, rules.after(state, ADVENTURE, roll)):
        reasons.append((Kind.WAS_FATAL,))
    elif abs(value - mean) >= 0.1 and roll != middle and rules.terms(state.round).gold_per_damage:
        reasons.append((Kind.LOW_ROLL if roll < middle else Kind.HIGH_ROLL, value > mean))
    return told(rules, reasons)

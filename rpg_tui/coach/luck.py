"""Why a roll was lucky or not, by the rolls that might have been."""

from statistics import fmean

from rpg_tui.exact.lookahead import look_ahead
from rpg_tui.game import words
from rpg_tui.game.rules import ADVENTURE, Rules, State


def why_luck(rules: Rules, state: State, roll: int) -> str:
    option = look_ahead(rules, state)[ADVENTURE]
    rolled = next(outcome for outcome in option.outcomes if outcome.roll == roll)
    values = [outcome.value for outcome in option.outcomes]
    if words.amount(rules, min(values)) == words.amount(rules, max(values)):
        return f"Every roll was worth {words.amount(rules, rolled.value)}."
    rank = {max(values): ", the luckiest,", min(values): ", the unluckiest,"}.get(rolled.value, "")
    worth = (
        f"A roll of {roll}{rank} was worth {words.amount(rules, rolled.value)}, "
        f"and the average roll {words.amount(rules, option.worth)}."
    )
    if rolled.doomed:
        return f"{worth} It was fatal."
    terms = rules.terms(state.round)
    luck = round(rolled.value - option.worth, 1)
    if not luck or not terms.gold_per_damage or roll == fmean(terms.die):
        return worth
    mattered = "more" if luck > 0 else "less"
    if roll < fmean(terms.die):
        return f"{worth} It paid less gold but left more health, which mattered {mattered}."
    return f"{worth} It took more health but paid more gold, which mattered {mattered}."

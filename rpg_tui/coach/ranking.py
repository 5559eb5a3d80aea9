"""Where a result stands among the outcomes of best play."""

from functools import lru_cache

from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import Rules


@lru_cache(maxsize=4)
def best_play_outcomes(rules: Rules) -> tuple[Ints, Floats]:
    return Score(solve(rules)).gold_chances


def rank_line(rules: Rules, gold: int) -> str:
    outcomes, chances = best_play_outcomes(rules)
    if rules.target is not None:
        reached = words.percent(float(chances[outcomes >= rules.target].sum()))
        return f"Best play reaches the target in {reached} of games."
    beats, ties = float(chances[outcomes < gold].sum()), float(chances[outcomes == gold].sum())
    if not beats and not ties:
        return "Best play always ends with more."
    if not beats:
        return f"Best play ends with {gold:,} in {words.percent(ties)} of its games."
    tied = f", ties {words.percent(ties)}" if ties else ""
    return f"Beats {words.percent(beats)} of best-play games{tied}."

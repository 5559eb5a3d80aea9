"""Where a result stands among the outcomes of best play."""

from rpg_tui.exact.arrays import Floats, Ints
from rpg_tui.exact.graph import Graph, graph_of, once_per_graph
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import Rules


@once_per_graph
def best_play_outcomes(graph: Graph) -> tuple[Ints, Floats]:
    return Score(solve(graph.rules)).gold_chances


def rank_line(rules: Rules, gold: int) -> str:
    outcomes, chances = best_play_outcomes(graph_of(rules))
    if rules.target is not None:
        reached = words.percent(float(chances[outcomes >= rules.target].sum()))
        return f"Best play reaches the target in {reached} of its games."
    less = float(chances[outcomes < gold].sum())
    more = float(chances[outcomes > gold].sum())
    if less and more:
        return f"Best play ends with less in {words.percent(less)} of games, more in {words.percent(more)}."
    if less or more:
        return (
            f"Best play ends with {'less' if less else 'more'} in {words.percent(less or more)} of its games."
        )
    return "Best play always ends with just that."

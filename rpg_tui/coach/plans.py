"""What best play does after a move: the raw material of a reason."""

from collections import defaultdict
from functools import lru_cache

from rpg_tui.exact.solver import solve
from rpg_tui.game.game import Move
from rpg_tui.game.rules import ADVENTURE, NO_ROLL, SAVE, Action, Rules, State

HORIZON = 8  # rounds
MOST_BRANCHES = 400


@lru_cache(maxsize=1024)
def sure_moves(rules: Rules, state: State, action: Action) -> tuple[Move, ...]:
    """The move and the best ones after it, for as long as no die is needed. It is empty for an adventure."""
    exact = solve(rules)
    moves = list[Move]()
    while action != ADVENTURE:
        moves.append(Move(state, action, state := rules.after(state, action, NO_ROLL)))
        if rules.is_over(state):
            break
        best = exact.best(state)
        # Of tied moves, the one that makes the shortest story: act rather than wait, and need no die.
        action = next((each for each in best if each not in (ADVENTURE, SAVE)), best[-1])
    return tuple(moves)


@lru_cache(maxsize=1024)
def later_moves(rules: Rules, state: State, action: Action) -> dict[int, list[float]]:
    """For each of the next few rounds, the chance that best play makes each move there after this one."""
    exact = solve(rules)
    found = {}
    flow = {(state, action): 1.0}
    for round_ in range(state.round + 1, min(state.round + HORIZON, rules.rounds) + 1):
        if len(flow) * len(rules.terms(round_ - 1).die) > MOST_BRANCHES:
            break
        following: dict[tuple[State, Action], float] = defaultdict(float)
        found[round_] = [0.0, 0.0, 0.0]
        for move, chance in flow.items():
            outcomes = rules.outcomes(*move)
            for after in outcomes:
                for each in (best := exact.best(after) if after.health else ()):
                    following[after, each] += chance / len(outcomes) / len(best)
                    # A move that only ties with all others is no part of a plan.
                    found[round_][each] += chance / len(outcomes) / len(best) * (len(best) < 3)
        flow = following
    return found

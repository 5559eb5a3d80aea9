"""Who can still get home alive. It follows from the rules alone, so showing it is not advice."""

from bisect import bisect_left
from functools import lru_cache

from rpg_tui.game.rules import ACTIONS, Action, Rules, State
from rpg_tui.game.terms import Terms


def is_doomed(rules: Rules, state: State) -> bool:
    """Dead, or with no moves and rolls that finish the game alive."""
    return state.health < health_needed(rules, state.round)


def doom(rules: Rules, state: State, action: Action) -> float:
    """The chance that a move leads to a doomed state."""
    outcomes = rules.outcomes(state, action)
    return sum(is_doomed(rules, outcome) for outcome in outcomes) / len(outcomes)


def health_needed(rules: Rules, round_: int) -> int:
    """The least health, at the start of a round, that can get home. Above full health if none can."""
    return _needs(rules)[round_ - 1]


@lru_cache(maxsize=256)
def _needs(rules: Rules) -> list[int]:
    needs, found = [1], dict[tuple[Terms, int], int]()
    for round_ in range(rules.rounds, 0, -1):
        case = (rules.terms(round_), needs[-1])
        if case not in found:
            found[case] = _least_health(rules, round_, needs[-1])
        needs.append(found[case])
    return needs[::-1]


def _least_health(rules: Rules, round_: int, needed_next: int) -> int:
    def is_enough(health: int) -> bool:
        return any(
            rules.after(State(round_, health, 0), action, roll).health >= needed_next
            for action in ACTIONS
            for roll in rules.rolls(round_, action)
        )

    return 1 + bisect_left(range(1, rules.health + 1), True, key=is_enough)

"""Who can still get home alive. It follows from the rules alone, so showing it is not advice."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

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
    """The least health, as a round starts, that can get home with luck. Above full health if none can."""
    return _needs(rules, any)[round_ - 1]


def health_to_be_sure(rules: Rules, round_: int) -> int:
    """The least that can get home whatever the die does."""
    return _needs(rules, all)[round_ - 1]


@lru_cache(maxsize=512)
def _needs(rules: Rules, of_rolls: Callable[[Iterable[bool]], bool]) -> list[int]:
    needs = [1]
    found = dict[tuple[Terms, int], int]()

    def is_enough(round_: int, health: int) -> bool:
        state = State(round_, health, 0)
        return any(
            of_rolls(
                rules.after(state, action, roll).health >= needs[-1] for roll in rules.rolls(round_, action)
            )
            for action in ACTIONS
        )

    for round_ in range(rules.rounds, 0, -1):
        case = (rules.terms(round_), needs[-1])
        if case not in found:
            found[case] = 1 + bisect_left(range(1, rules.health + 1), True, key=partial(is_enough, round_))
        needs.append(found[case])
    return needs[::-1]

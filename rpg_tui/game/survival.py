"""Who can still get home alive. It follows from the rules alone, so showing it is not advice.

Two floors of health for each round settle nearly every case at once, even in a game of millions of states.
They are worked out for the poorest player and the richest, in case an edit of `Rules.effect` lets gold buy
health. Before any move is graded, `check_floors` tests them on every state that can occur.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from rpg_tui.game.rules import ACTIONS, MAX_GOLD, Action, Rules, State


@lru_cache(maxsize=16_384)
def is_doomed(rules: Rules, state: State) -> bool:
    """Dead, or with no moves and rolls that finish the game alive. Between the floors it takes a search."""
    waiting = [state]
    seen = set()
    while waiting:
        here = waiting.pop()
        if here.health >= health_to_be_sure(rules, here.round):
            return False
        if here.health >= health_needed(rules, here.round) and here not in seen:
            seen.add(here)
            for action in ACTIONS:
                waiting += rules.outcomes(here, action)
    return True


def doom(rules: Rules, state: State, action: Action) -> float:
    """The chance that a move leads to a doomed state."""
    outcomes = rules.outcomes(state, action)
    return sum(is_doomed(rules, outcome) for outcome in outcomes) / len(outcomes)


def health_needed(rules: Rules, round_: int) -> int:
    """With less than this as a round starts, no luck gets you home. Above full health if nothing does."""
    return _floors(rules, any)[round_ - 1]


def health_to_be_sure(rules: Rules, round_: int) -> int:
    """With this much you can get home whatever the die does."""
    return _floors(rules, all)[round_ - 1]


@lru_cache(maxsize=512)
def _floors(rules: Rules, of_cases: Callable[[Iterable[bool]], bool]) -> list[int]:
    """From the end back: the least health with which a move reaches the next floor, in any case or in all."""
    floors = [1]

    def is_enough(round_: int, health: int) -> bool:
        return any(
            of_cases(
                rules.after(State(round_, health, gold), action, roll).health >= floors[-1]
                for gold in (0, MAX_GOLD)
                for roll in rules.rolls(round_, action)
            )
            for action in reversed(ACTIONS)  # saving is the likeliest to do
        )

    for round_ in range(rules.rounds, 0, -1):
        floors.append(bisect_left(range(rules.health + 1), True, lo=1, key=partial(is_enough, round_)))
    return floors[::-1]

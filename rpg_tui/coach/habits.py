"""The kind of mistake that costs a player most."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from rpg_tui.coach.faults import Fault, fault_of
from rpg_tui.coach.review import review
from rpg_tui.game import words
from rpg_tui.game.errors import InputError
from rpg_tui.storage.record import Record

RECENT_GAMES = 15


def costliest_habit(rated: Sequence[Record]) -> str | None:
    """Its price is in gold or, where targets make that meaningless, in percent of the optimum."""
    recent = rated[-RECENT_GAMES:]
    in_gold = all(record.game.rules.target is None for record in recent)
    costs: dict[Fault, float] = defaultdict(float)
    for record in recent:
        with suppress(InputError):
            game = review(record.game.rules, record.game.moves)
            for (state, action, _), verdict, _ in game.moves:
                if verdict.lost:
                    costs[fault_of(game.rules, state, action)] += verdict.lost / (
                        1 if in_gold else game.expected
                    )
    if not costs:
        return None
    habit = max(costs, key=costs.__getitem__)
    price = costs[habit] / len(recent)
    cost = words.gap(recent[0].game.rules, price) if in_gold else f"{words.percent(price)} of the optimum"
    return f"{habit.value}, {cost} a game over your last {words.counted(len(recent), 'rated game')}"

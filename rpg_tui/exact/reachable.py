"""Finds the states that can occur, round by round, and refuses rules with too many.

A round is a sorted array of keys, one integer per (health, gold). The keys are arranged so that one more
point of adventure damage is the next integer. All rolls of an adventure are then one run of neighbours,
and a die of 100 faces costs no more to follow than a die of 2.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rpg_tui.exact.arrays import Ints
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, MAX_GOLD, MAX_WOUNDS, Action, Rules, Whole

MAX_STATES = 5_000_000
MAX_ENDINGS = 20_000_000

_WOUND_BITS = MAX_WOUNDS.bit_length()
_WOUND_MASK = (1 << _WOUND_BITS) - 1
_GOLD_MASK = (1 << MAX_GOLD.bit_length()) - 1


def to_key(rules: Rules, health: Whole, gold: Whole) -> Whole:
    """High bits: a number that an adventure leaves unchanged. Low bits: the health lost so far."""
    wounds = rules.health - health
    return ((gold - rules.gold_per_damage * wounds) & _GOLD_MASK) << _WOUND_BITS | wounds


def from_key(rules: Rules, key: Ints) -> tuple[Ints, Ints]:
    wounds = key & _WOUND_MASK
    return rules.health - wounds, ((key >> _WOUND_BITS) + rules.gold_per_damage * wounds) & _GOLD_MASK


class Step(NamedTuple):
    """How one round leads to the next."""

    next_keys: Ints
    mildest: NDArray[np.int32]  # [action, state]: the place in next_keys after the lowest roll; -1 is death
    safe_rolls: NDArray[np.int8]  # [state]: how many faces of the die an adventurer survives


def steps(rules: Rules) -> Iterator[Step]:
    keys = np.array([to_key(rules, rules.health, rules.gold)])
    states = 0
    for round_ in range(1, rules.rounds + 1):
        states += len(keys)
        step = _step(rules, keys, MAX_STATES - states if round_ < rules.rounds else None)
        keys = step.next_keys
        yield step


def _step(rules: Rules, keys: Ints, room: int | None) -> Step:
    health, gold = from_key(rules, keys)
    safe_rolls = np.clip(health - rules.min_damage, 0, len(rules.die))
    if (int(gold.max(initial=0)) + 1) * max(rules.growth) + rules.gold_per_damage * rules.max_damage >= 2**63:
        gold = gold.astype(object)  # Python's integers are slower but cannot overflow

    survivors, targets = [], []
    for action in ACTIONS:
        new_health, new_gold = rules.apply(health, gold, action, rules.min_damage)
        _check_gold(new_gold)
        alive = new_health > 0
        survivors.append(alive)
        targets.append(to_key(rules, new_health, new_gold.astype(np.int64, copy=False)).compress(alive))
        if action == Action.ADVENTURE:
            _check_gold(new_gold + rules.gold_per_damage * (safe_rolls - 1))

    # Neighbouring adventurers share most of their outcomes: each adds only what the one before did not.
    rolls = safe_rolls.compress(survivors[0])
    ends = targets[0] + rolls
    added = np.minimum(rolls, np.diff(ends, prepend=targets[0][:1]))
    _check_size(int(added.sum()), room)
    listed = np.cumsum(added)
    adventures = np.repeat(ends - listed, added) + np.arange(added.sum())

    next_keys, places = _merged(np.concatenate([adventures, *targets[1:]]))
    _check_size(len(next_keys), room)
    adventured, invested, saved = np.split(places, np.cumsum([len(adventures), len(targets[1])]))
    mildest = np.full((len(ACTIONS), len(keys)), -1, dtype=np.int32)
    for row, alive, found in zip(
        mildest, survivors, (adventured[listed - rolls], invested, saved), strict=True
    ):
        row[alive] = found
    return Step(next_keys, mildest, safe_rolls.astype(np.int8))


def _merged(keys: Ints) -> tuple[Ints, NDArray[np.int32]]:
    """np.unique with its inverse, but by a stable sort, which is quick on keys that come in sorted runs."""
    order = np.argsort(keys, kind="stable")
    keys = keys.take(order)
    is_new = np.ones(len(keys), dtype=bool)
    is_new[1:] = keys[1:] != keys[:-1]
    places = np.empty(len(keys), dtype=np.int32)
    places[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return keys.compress(is_new), places


def _check_gold(gold: Ints) -> None:
    if gold.max(initial=0) > MAX_GOLD:
        raise InputError(f"Under these rules gold can pass the limit of {MAX_GOLD:,} (10^12).")


def _check_size(count: int, room: int | None) -> None:
    if room is None and count > MAX_ENDINGS:
        raise InputError(f"These rules have more than the limit of {MAX_ENDINGS:,} ways to end.")
    if room is not None and count > room:
        raise InputError(
            f"These rules have more than the limit of {MAX_STATES:,} (5 million) decision states. "
            "Try less health or fewer rounds."
        )

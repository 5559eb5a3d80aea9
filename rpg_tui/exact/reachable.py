"""Finds the states that can occur, round by round, and refuses rules with too many.

A round is a sorted array of keys, one integer per (health, gold). The keys are arranged so that one more
point of damage, with the gold that usually comes with it, is the next integer. Rolls that differ by just
that form a chain of neighbours, which costs no more to store and to sort than a single roll.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rpg_tui.exact.arrays import Ints
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, MAX_GOLD, MAX_WOUNDS, Action, Rules, Whole
from rpg_tui.game.terms import MAX_FACES

MAX_STATES = 5_000_000
MAX_ENDINGS = 20_000_000

_WOUND_BITS = MAX_WOUNDS.bit_length()
_WOUND_MASK = (1 << _WOUND_BITS) - 1
_GOLD_MASK = (1 << MAX_GOLD.bit_length()) - 1
_CACHE_SIZED = 16_384


class Chain(NamedTuple):
    """Rolls of one action whose outcomes are neighbours in the next round."""

    action: Action
    rolls: range
    first: NDArray[np.int32]  # [state]: where the first of them leads, as an offset into the next round
    survived: NDArray[np.int8]  # [state]: how many of them leave the player alive


def to_key(rules: Rules, round_: int, health: Whole, gold: Whole) -> Whole:
    """High bits: a number that the last round's adventure leaves unchanged. Low bits: the health lost."""
    wounds = rules.health - health
    return ((gold - rules.terms(round_ - 1).gold_per_damage * wounds) & _GOLD_MASK) << _WOUND_BITS | wounds


def from_key(rules: Rules, round_: int, key: Whole) -> tuple[Whole, Whole]:
    wounds = key & _WOUND_MASK
    gold = (key >> _WOUND_BITS) + rules.terms(round_ - 1).gold_per_damage * wounds
    return rules.health - wounds, gold & _GOLD_MASK


def explore(rules: Rules) -> tuple[list[Ints], list[list[Chain]]]:
    """The keys of each round and then of the endings, and how each round leads to the next."""
    keys = [np.array([to_key(rules, 1, rules.health, rules.gold)])]
    chains = []
    room = MAX_STATES
    for round_ in range(1, rules.rounds + 1):
        room -= len(keys[-1])
        next_keys, found = _step(rules, round_, keys[-1], room if round_ < rules.rounds else None)
        keys.append(next_keys)
        chains.append(found)
    return keys, chains


def _step(rules: Rules, round_: int, keys: Ints, room: int | None) -> tuple[Ints, list[Chain]]:
    """From one round's keys to the next one's. `room` is how many more states fit, or None for endings."""
    terms = rules.terms(round_)
    health, gold = from_key(rules, round_, keys)
    growth = max(terms.multiplier.as_integer_ratio())
    if (int(gold.max(initial=0)) + 1) * growth + terms.gold_per_damage * terms.max_damage >= 2**63:
        gold = gold.astype(object)  # Python's integers are slower but cannot overflow

    groups = [
        (action, rolls) for action in ACTIONS for rolls in _in_chains(rules, round_, health, gold, action)
    ]
    starts = []
    survived = np.empty((len(groups), len(keys)), dtype=np.int8)
    for (action, rolls), lived in zip(groups, survived, strict=True):
        new_health, new_gold = rules.effect(terms, health, gold, action, rolls[0])
        alive = new_health > 0
        lived[:] = np.minimum(new_health, len(rolls)) * alive if len(rolls) > 1 else alive
        _check_range(rules, new_health, new_gold, lived, terms.gold_per_damage * (len(rolls) > 1))
        starts.append(
            to_key(rules, round_ + 1, new_health[alive], new_gold[alive].astype(np.int64, copy=False))
        )

    alive = survived > 0
    next_keys, offsets = _union(np.concatenate(starts), survived[alive], room)
    first = np.zeros(alive.shape, dtype=np.int32)
    first[alive] = offsets
    return next_keys, [Chain(*group, first[row], survived[row]) for row, group in enumerate(groups)]


def _in_chains(rules: Rules, round_: int, health: Ints, gold: Ints, action: Action) -> list[range]:
    """An action's rolls are one chain, unless an edit of `Rules.effect` has broken it in some state."""
    terms = rules.terms(round_)
    rolls = rules.rolls(round_, action)
    for start in range(0, len(health), _CACHE_SIZED):
        block = slice(start, start + _CACHE_SIZED)
        outcomes = (rules.effect(terms, health[block], gold[block], action, roll) for roll in rolls)
        for (last_health, last_gold), (new_health, new_gold) in pairwise(outcomes):
            if ((last_health - new_health != 1) | (new_gold - last_gold != terms.gold_per_damage)).any():
                return [range(roll, roll + 1) for roll in rolls]
    return [rolls]


def _union(starts: Ints, lengths: NDArray[np.int8], room: int | None) -> tuple[Ints, Ints]:
    """All keys that some chain covers, sorted, and the offset of each chain's start among them."""
    order = np.argsort(starts, kind="stable")  # quick on keys that come in sorted runs
    starts = starts.take(order)
    lengths = lengths.take(order)
    ends = np.maximum.accumulate(starts + lengths)
    added = lengths.astype(np.int64)
    np.minimum(added[1:], ends[1:] - ends[:-1], out=added[1:])
    listed = np.cumsum(added)
    count = int(listed[-1]) if len(listed) else 0
    _check_size(count, room)
    key_less_offset = np.subtract(ends, listed, out=ends)
    offsets = listed  # its memory is reused, which is quicker than fresh memory
    offsets[order] = np.subtract(starts, key_less_offset, out=starts)
    return np.repeat(key_less_offset, added) + np.arange(count), offsets


def _check_range(rules: Rules, health: Ints, gold: Ints, lived: NDArray[np.int8], gold_per_roll: int) -> None:
    """Of the first outcome of a chain, and of the `lived` − 1 that follow it."""
    if int(gold.max(initial=0)) + gold_per_roll * MAX_FACES > MAX_GOLD:
        richest = gold + gold_per_roll * (lived.astype(np.int64) - 1)
        if richest[lived > 0].max(initial=0) > MAX_GOLD:
            raise InputError(f"Under these rules gold can pass the limit of {MAX_GOLD:,} (10^12).")
    if health.max(initial=0) > rules.health or gold.min(initial=0) < 0 or gold.dtype.kind == "f":
        raise NotImplementedError(
            "The solver needs whole gold from 0 up, and health up to the starting health."
        )


def _check_size(count: int, room: int | None) -> None:
    if room is None and count > MAX_ENDINGS:
        raise InputError(f"These rules have more than the limit of {MAX_ENDINGS:,} ways to end.")
    if room is not None and count > room:
        raise InputError(
            f"These rules have more than the limit of {MAX_STATES:,} (5 million) decision states. "
            "Try less health or fewer rounds."
        )

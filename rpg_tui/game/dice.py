"""Chance that belongs to the seed and the round. A hash makes it the same on every machine."""

import random
from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

Option = TypeVar("Option")

FRESH_SEEDS = 1_000_000  # short enough to tell a friend, and below every date


def roll(die: range, seed: int, round_: int) -> int:
    return pick(die, f"die {seed} {round_}")


def break_tie(options: Sequence[Option], seed: int, round_: int) -> Option:
    return pick(options, f"tie {seed} {round_}")


def fresh_seed() -> int:
    return random.randrange(FRESH_SEEDS)


def pick(options: Sequence[Option], label: str) -> Option:
    if len(options) == 1:
        return options[0]  # most moves have no die, and need no hash
    return options[hashed(label) % len(options)]


def hashed(label: str) -> int:
    return int.from_bytes(blake2b(label.encode(), digest_size=8).digest())

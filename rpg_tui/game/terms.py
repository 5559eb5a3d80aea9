"""The terms of one round: what each action costs and pays there."""

import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from rpg_tui.game.errors import MAX_NUMBER, InputError, decimal_number, whole_number

MAX_FACES = 100
MAX_DECIMALS = 100
MAX_PLACE_NAME = 40

# As a rules file writes them, which is also how errors name them.
KEY_OF_TERM = {
    "min_damage": "adventure.min_damage",
    "max_damage": "adventure.max_damage",
    "gold_per_damage": "adventure.gold_per_damage",
    "investment_cost": "investment.cost",
    "multiplier": "investment.multiplier",
    "save_cost": "save.cost",
    "place": "place",
}


class Terms(NamedTuple):
    min_damage: int
    max_damage: int
    gold_per_damage: int
    investment_cost: int
    multiplier: Decimal
    save_cost: int  # below 0, saving heals
    place: str = ""

    @property
    def die(self) -> range:
        return range(self.min_damage, self.max_damage + 1)


def checked_terms(values: Mapping[str, Any], prefix: str = "") -> Terms:
    """`prefix` goes before the name of a term in an error."""
    terms = Terms(**{term: _checked(term, value, prefix) for term, value in values.items()})
    if terms.min_damage > terms.max_damage:
        raise InputError(
            f"{prefix}adventure.min_damage ({terms.min_damage}) is above "
            f"adventure.max_damage ({terms.max_damage})."
        )
    if len(terms.die) > MAX_FACES:
        raise InputError(
            f"{prefix}adventure.min_damage to max_damage makes a die of {len(terms.die):,} faces; "
            f"the limit is {MAX_FACES}."
        )
    return terms


def _checked(term: str, value: object, prefix: str) -> Any:
    if term not in KEY_OF_TERM:
        raise InputError(f"unknown term {prefix}{term}. The terms are {', '.join(KEY_OF_TERM)}.")
    name = prefix + KEY_OF_TERM[term]
    if term == "place":
        return _place_name(name, value)
    if term == "multiplier":
        return _multiplier(name, value)
    return whole_number(name, value, lowest=-MAX_NUMBER if term == "save_cost" else 0)


def _place_name(name: str, value: object) -> str:
    if not isinstance(value, str) or any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in value):
        raise InputError(f'{name} must be one line of text, such as "Cave".')
    if len(value) > MAX_PLACE_NAME:
        raise InputError(f"{name} is past the limit of {MAX_PLACE_NAME} characters.")
    return value


def _multiplier(name: str, value: object) -> Decimal:
    exact = decimal_number(name, value)
    if not exact.is_finite() or not 0 < exact <= MAX_NUMBER:
        raise InputError(f"{name} must be above 0 and at most {MAX_NUMBER:,}, not {value}.")
    if -int(exact.as_tuple().exponent) > MAX_DECIMALS:
        raise InputError(f"{name} is past the limit of {MAX_DECIMALS} decimal places.")
    return exact

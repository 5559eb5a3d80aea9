"""Roads and their names: a bundled rules file, or a number or a date that draws an order of places."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from importlib.resources import files
from itertools import combinations, count, permutations
from math import perm
from typing import NamedTuple

from rpg_tui.game import dice
from rpg_tui.game.errors import InputError
from rpg_tui.game.places import PLACES
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.game.rules_file import parse_rules

Order = tuple[str, ...]  # five different places, as the road passes them

MAX_DIGITS = 18
MAX_RANGE = 10_000
ORDERS = perm(len(PLACES), CLASSIC.rounds)
# The orders are dealt into piles, and each road draws from one. A year has fewer days than there are piles.
PILES = 367

_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)\.?")
_GAP = re.compile(r"[\s_\u2010-\u2015\u2212]+")  # spaces, and the dashes that pasted text has for a hyphen


class Bundled(NamedTuple):
    name: str
    in_campaign: bool
    text: str

    @property
    def rules(self) -> Rules:
        return parse_rules(self.text)

    @property
    def lesson(self) -> str:
        """The comment that the file opens with."""
        return " ".join(line[1:].strip() for line in self.text.splitlines() if line.startswith("#"))

    @property
    def idea(self) -> str:
        """The lesson's first sentence, for lists."""
        return self.lesson.split(". ")[0].removesuffix(".")


@cache
def bundled_roads() -> dict[str, Bundled]:
    """The campaign first, in the order of the numbers before its files' names."""
    found = {}
    for folder, in_campaign in ((files("rpg_tui.game") / "campaign", True), (files("rpg_tui.rules"), False)):
        for file in sorted(folder.iterdir(), key=lambda file: file.name):
            if file.name.endswith(".toml"):
                name = file.name.removesuffix(".toml").lstrip("0123456789-")
                found[name] = Bundled(name, in_campaign, file.read_text(encoding="utf-8"))
    return found


def campaign() -> list[Bundled]:
    return [road for road in bundled_roads().values() if road.in_campaign]


def bundled_road(name: str) -> Bundled:
    if name not in bundled_roads():
        hint = " For a file, use --rules." if "." in name else ""
        raise InputError(
            f"No road is named {name!r}. Give a whole number, a date such as 2027-01-15, "
            f"or one of {', '.join(bundled_roads())}.{hint}"
        )
    return bundled_roads()[name]


def road_id(typed: str | int | date) -> str:
    """One spelling for each road: `Old Mill` is `old-mill`, `Road 007` is `7`, `2027/1/5` is `2027-01-05`."""
    if isinstance(typed, date):
        return typed.isoformat()[:10]  # without the time of a datetime
    text = unicodedata.normalize("NFKC", str(typed)).lower().strip()
    name = _GAP.sub("-", text).removeprefix("road-")
    if found := _DATE.fullmatch(name):
        try:
            return date(*map(int, found.groups())).isoformat()
        except ValueError:
            raise InputError(f"The date {name} does not exist. Give the year, month and day.") from None
    if not name.isdecimal():
        return name
    if len(name) > MAX_DIGITS:
        raise InputError(f"A road's number is past the limit of {MAX_DIGITS} digits.")
    return str(int(name))


def day_of(name: str) -> date | None:
    """The day of a dated road. Here and below, a name is spelled as `road_id` gives it."""
    return date.fromisoformat(name) if _DATE.fullmatch(name) else None


def own_seed(name: str) -> int | None:
    """A numbered or dated road comes with its dice: road 7 has seed 7, and 2027-01-15 has 20270115."""
    if name.isdecimal() or day_of(name):
        return int(name.replace("-", ""))
    return None


def road_title(name: str) -> str:
    if own_seed(name) is not None:
        return f"Road {name}"
    return name.replace("-", " ").title().replace(" O", " o")  # "or" and "of"


def road_range(text: str) -> list[str]:
    """The roads of `1..200` or `2027-01-01..2027-12-31`, both ends included."""
    first, _, last = (road_id(part) for part in text.partition(".."))
    first_day = day_of(first)
    last_day = day_of(last)
    if first_day and last_day:
        numbers = range(first_day.toordinal(), last_day.toordinal() + 1)
    elif first.isdecimal() and last.isdecimal():
        numbers = range(int(first), int(last) + 1)
    else:
        raise InputError(
            f"{text!r} is no range of roads. Give two numbers or two dates, as in 1..200 "
            "or 2027-01-01..2027-12-31."
        )
    if not numbers:
        raise InputError(f"The range {text} runs backwards.")
    if len(numbers) > MAX_RANGE:
        raise InputError(f"The range {text} is past the limit of {MAX_RANGE:,} roads.")
    return [road_id(date.fromordinal(number) if first_day else number) for number in numbers]


def road_rules(order: Sequence[str], target: int | None = None) -> Rules:
    road = {round_: {"place": name, **PLACES[name]} for round_, name in enumerate(order, start=1)}
    return Rules(road=road, target=target)


def is_dated_order(order: Sequence[str]) -> bool:
    """Dated roads use the orders in which an even number of pairs are out of alphabetical order.

    Swapping any two places turns such an order into one of the others. So these are exactly half of all
    orders, and half of those with any given place in any given round.
    """
    return sum(earlier > later for earlier, later in combinations(order, 2)) % 2 == 0


@cache
def training_orders() -> list[Order]:
    """The half of all orders that no dated road has."""
    return [order for order in permutations(PLACES, CLASSIC.rounds) if not is_dated_order(order)]


def numbered_draws(number: int) -> Iterator[Order]:
    """The orders that a number tries, without end."""
    pile = range(number % PILES, ORDERS, PILES)
    for attempt in count():
        yield _order(dice.pick(pile, f"road {number} {attempt}"))


def dated_draws(day: date) -> Iterator[Order]:
    """The orders that a day tries, each once. No other day within a year has any of them."""
    pile = range(day.toordinal() % PILES, ORDERS, PILES)
    shuffled = sorted(pile, key=lambda code: dice.hashed(f"road {day} {code}"))
    return filter(is_dated_order, map(_order, shuffled))


def _order(code: int) -> Order:
    """Each number below ORDERS stands for one order: its digits say which of the places left comes next."""
    left = list(PLACES)
    order = []
    for _ in range(CLASSIC.rounds):
        code, index = divmod(code, len(left))
        order.append(left.pop(index))
    return tuple(order)

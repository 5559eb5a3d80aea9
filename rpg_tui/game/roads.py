"""Where roads come from: the bundled rules files, and draws of places."""

import unicodedata
from collections.abc import Iterator
from datetime import date
from functools import cache
from importlib.resources import files
from itertools import count
from math import perm
from typing import NamedTuple

from rpg_tui.game import dice
from rpg_tui.game.errors import InputError
from rpg_tui.game.places import PLACES
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.game.rules_file import parse_rules

MAX_DIGITS = 18
# Numbers draw from separate piles by their remainder. No two dates within a month share a pile, or a road.
PILES = 367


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
            f"No road is named {name!r}. Give a whole number or one of {', '.join(bundled_roads())}.{hint}"
        )
    return bundled_roads()[name]


def road_id(typed: str | int) -> str:
    """One spelling for each road: `Old Mill` is `old-mill`, and `007` is `7`."""
    name = "-".join(unicodedata.normalize("NFKC", str(typed)).lower().replace("_", " ").split())
    if name.isdecimal() and len(name) > MAX_DIGITS:
        raise InputError(f"A road's number is past the limit of {MAX_DIGITS} digits.")
    return str(int(name)) if name.isdecimal() else name


def road_of_day(day: date) -> str:
    return f"{day:%Y%m%d}"


def road_title(name: str) -> str:
    return f"Road {name}" if name.isdecimal() else name.replace("-", " ").title().replace(" O", " o")


def draws(number: int) -> Iterator[Rules]:
    """Roads of five different places, in an order that belongs to the number."""
    pile = range(number % PILES, perm(len(PLACES), CLASSIC.rounds), PILES)
    for attempt in count():
        code = dice.pick(pile, f"road {number} {attempt}")
        left = list(PLACES)
        road = {}
        for round_ in range(1, CLASSIC.rounds + 1):
            code, place = divmod(code, len(left))
            name = left.pop(place)
            road[round_] = {"place": name, **PLACES[name]}
        yield Rules(road=road)

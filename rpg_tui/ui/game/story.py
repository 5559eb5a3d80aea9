"""The tale of a game: pictures of its places and creatures, and a line for each move."""

from functools import cache
from importlib.resources import files
from math import ceil
from typing import NamedTuple

from textual.content import Content

from rpg_tui.game import words
from rpg_tui.game.game import Game, Move
from rpg_tui.game.rules import ADVENTURE, INVESTMENT, Rules, State
from rpg_tui.ui.common.text import ACTION_COLOURS, GOLD, line

CREATURES = ("rat", "wolf", "bandit", "troll", "dragon")
INVESTING = {
    "Harbour": "A ship comes in",
    "Market": "Haggling till dusk",
    "Tower": "The wizard casts a spell",
}
SAVING = {
    "Inn": "A night in a real bed",
    "Spring": "A drink from the spring",
    "Desert": "Waiting out the sun",
}


class Picture(NamedTuple):
    colour: str
    caption: str
    small: list[str]
    large: list[str]

    def rows(self, large: bool) -> list[Content]:
        """All of one width."""
        rows = self.large if large else self.small
        return [line((row.ljust(max(map(len, rows))), self.colour)) for row in rows]


@cache
def pictures() -> dict[str, Picture]:
    found = {}
    for entry in ("\n" + (files("rpg_tui.ui.game") / "pictures.txt").read_text("utf-8")).split("\n== ")[1:]:
        heading, *rows = entry.split("\n")
        name, colour, caption = heading.split(" | ")
        found[name] = Picture(colour, caption, rows[:3], rows[4:11])
    return found


def place_picture(rules: Rules, round_: int) -> Picture:
    """A place of the user's own naming looks like the open road."""
    return pictures().get(rules.terms(round_).place.title(), pictures()["Road"])


def surroundings(rules: Rules, state: State) -> Picture:
    if rules.is_over(state):
        return pictures()["Home" if state.health else "Grave"]
    return place_picture(rules, state.round)


def creature(rules: Rules, round_: int, roll: int) -> Picture:
    """A dragon takes a roll of at least 5, and the highest rolls of a larger die."""
    share = roll / max(len(CREATURES), rules.terms(round_).max_damage)
    return pictures()[CREATURES[max(1, ceil(share * len(CREATURES))) - 1]]


def told(game: Game, move: Move) -> Content:
    before, action, after = move
    place = game.rules.terms(before.round).place
    if action == ADVENTURE:
        roll = game.roll(before.round)
        met = creature(game.rules, before.round, roll)
        event = f"[{roll}] {met.caption} {'attacks' if roll else 'flees'}"
    elif action == INVESTMENT:
        event = INVESTING.get(place, "Days of hard trading")
    else:
        event = SAVING.get(place, "A night by the road")
    opening = (event, ACTION_COLOURS[action])
    if not after.health:
        return line(opening, (": that is the end.", "bold $error"))
    health = after.health - before.health
    gold = after.gold - before.gold
    change = f": {words.signed(health)} health" if health else ": no harm done"
    return line(opening, change, (f", {words.signed(gold)} gold", GOLD) if gold else "")

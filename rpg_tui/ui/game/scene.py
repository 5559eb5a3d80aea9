"""The scene: where the player stands, what they last met, and the tale so far."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from textual.content import Content

from rpg_tui.ui.common.text import (
    MUTED,
    Part,
    at_both_ends,
    centred,
    first_that_fits,
    fitted,
    line,
    spaced,
    wrapped,
)
from rpg_tui.ui.common.widgets import View
from rpg_tui.ui.game.story import Picture, pictures

PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
TUMBLES = 6
HERO = ("", "   _   |", "  (_)  |", " __|__-+-", "|+||", " V/ \\", " _/ \\_")
ROWS_FOR_LARGE = 10


class Encounter(NamedTuple):
    creature: Picture
    roll: int
    round: int  # the same roll twice is still two throws


class Tale(NamedTuple):
    place: Picture
    encounter: Encounter | None  # if the last move was an adventure
    lines: list[tuple[Content, list[Content]]]  # each with remarks, of which the first that fits is shown
    opening: str  # before the first move, in place of the place's caption


class Scene(View[Tale]):
    def changed(self, data: Tale) -> None:
        if self.data and self.data.encounter != data.encounter and self.size.height >= ROWS_FOR_LARGE:
            self.play_animation(0.35)

    def draw(self, data: Tale) -> Iterator[Part]:
        width, height = self.size
        if height >= ROWS_FOR_LARGE:
            view = [*self._panorama(data), line()]
            text = _text(data, min(width, 84), height - len(view))
            text += [line()] * (5 - len(text))  # so that the picture stays still as the tale grows
            for row in view + text:
                yield centred(row, width)
        elif height >= 3 and width >= 70:
            left = data.place.rows(large=False)
            right = data.encounter.creature.rows(large=False) if data.encounter else []
            room = width - (26 if right else 15)
            for place, words, creature in zip_longest(left, _text(data, room, height), right, fillvalue=""):
                yield spaced(fitted(place, 14), fitted(words, room), creature, gap=" ")
        else:
            yield from _text(data, width, height)

    def _panorama(self, data: Tale) -> list[Content]:
        hero = [fitted((row, "bold"), 9) for row in HERO]
        blocks = [data.place.rows(large=True)]
        if data.place != pictures()["Grave"]:
            blocks.insert(0, hero)
        if data.encounter:
            blocks = [data.encounter.creature.rows(large=True), self._die(data.encounter.roll), *blocks]
        spare = self.size.width - sum(len(block[0]) for block in blocks)
        gap = " " * min(6, spare // len(blocks))
        return [spaced(*row, gap=gap) for row in zip(*blocks, strict=True)]

    def _die(self, roll: int) -> list[Content]:
        turns_left = TUMBLES - int(self.progress * TUMBLES)
        shown = 1 + (roll + 5 * turns_left) % 6 if turns_left else roll
        face = PIPS.get(shown, ("     ", f"{shown:^5}", "     "))
        rows = ("", "╭───────╮", *(f"│ {row} │" for row in face), "╰───────╯", "")
        return [fitted((row, MUTED if turns_left else "bold $accent"), 9) for row in rows]


def _text(tale: Tale, width: int, height: int) -> list[Content]:
    """The latest moves, and under them as much of the caption as there is room for."""
    rows = []
    for text, remarks in tale.lines[-height:]:
        remark = first_that_fits(remarks, width - text.cell_length - 1)
        rows.append(at_both_ends(text, remark, width))
    rows += wrapped(tale.opening or (tale.place.caption, f"italic {MUTED}"), width)
    return [fitted(row, width) for row in rows[:height]]

"""The scene: where the player stands, what they last met, and the tale so far."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from textual.content import Content

from rpg_tui.ui.common.text import MUTED, Part, at_both_ends, centred, fitted, line, wrapped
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
    moment: tuple[int, int]  # seed and round: the same roll twice is still two throws


class Tale(NamedTuple):
    place: Picture
    encounter: Encounter | None  # if the last move was an adventure
    lines: list[tuple[Content, list[Content]]]  # each with remarks, of which the first that fits is shown
    opening: list[str]  # before the first move, in place of the place's caption


class Scene(View[Tale]):
    def changed(self, data: Tale) -> None:
        is_new = data.encounter and (self.data is None or self.data.encounter != data.encounter)
        if is_new and self.size.height >= ROWS_FOR_LARGE:
            self.play_animation(0.35)

    def draw(self, data: Tale) -> Iterator[Part]:
        width, height = self.size
        if height >= ROWS_FOR_LARGE:
            view = self._panorama(data)
            text = self._text(data, min(width, 84), height - len(view) - 1)
            yield from [""] * ((height - len(view) - max(5, len(text))) // 2)
            yield from (centred(row, width) for row in (*view, line(), *text))
        elif height >= 3 and width >= 70:
            left = data.place.rows(False)
            right = data.encounter.creature.rows(False) if data.encounter else []
            room = width - 15 - 11 * bool(right)
            columns = list(zip_longest(left, self._text(data, room, height), right, fillvalue=line()))
            yield from [""] * ((height - len(columns)) // 2)
            yield from (
                line(fitted(first, 15), fitted(text, room), " " * bool(right), last)
                for first, text, last in columns
            )
        else:
            yield from self._text(data, width, height)

    def _text(self, data: Tale, width: int, height: int) -> list[Content]:
        rows = []
        for text, remarks in data.lines:
            remark = next((each for each in remarks if text.cell_length + each.cell_length < width), "")
            rows.append(at_both_ends(text, remark, width))
        rows += [row for text in data.opening for row in wrapped(text, width)]
        if len(rows) < height and not data.opening:
            rows += wrapped((data.place.caption, f"italic {MUTED}"), width)[: height - len(rows)]
        return [fitted(row, width) for row in (rows[:height] if data.opening else rows[-max(1, height) :])]

    def _panorama(self, data: Tale) -> list[Content]:
        is_alive = data.place != pictures()["Grave"]
        blocks = [data.place.rows(True), [line((row.ljust(9) * is_alive, "bold")) for row in HERO]]
        if data.encounter:
            blocks = [data.encounter.creature.rows(True), self._die(data.encounter.roll), *reversed(blocks)]
        else:
            blocks.reverse()
        gap = " " * max(
            0, min(6, (self.size.width - sum(block[0].cell_length for block in blocks)) // len(blocks))
        )
        return [Content(gap).join(row) for row in zip(*blocks, strict=True)]

    def _die(self, roll: int) -> list[Content]:
        turns_left = TUMBLES - int(self.progress * TUMBLES)
        shown = 1 + (roll + 5 * turns_left) % 6 if turns_left else roll
        face = PIPS.get(shown, ("     ", f"{shown:^5}", "     "))
        rows = ("", "╭───────╮", *(f"│ {row} │" for row in face), "╰───────╯", "")
        return [line((row.ljust(9), MUTED if turns_left else "bold $accent")) for row in rows]

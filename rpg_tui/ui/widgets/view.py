"""What all widgets share: the base class and a few ways to write things."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

from rpg_tui.coach.grading import Verdict

Data = TypeVar("Data")
Part = Content | str | tuple[str, str]

MUTED = "$foreground-muted"
FAINT = "$border-blurred"
GOLD = "$warning"
ACTION_COLOURS = ("$accent", "$secondary", "$primary")
GRADE_MARKS = (
    ("✓", "$success"),
    ("·", "$success"),
    ("?!", "$warning"),
    ("?", "$error"),
    ("??", "bold $error"),
)

line = Content.assemble  # plain text and (text, style) pairs; never markup


class View(Widget, Generic[Data]):
    """Draws the data that it was last shown, and redraws only when that changes.

    Content compares by its text alone, so a change of style needs a change of text to be seen.
    """

    data: Data | None = None
    progress = reactive(1.0)  # of the running animation

    def show(self, data: Data) -> None:
        if data != self.data:
            before, self.data = self.data, data
            self.changed(before, data)
            self.refresh()

    def changed(self, before: Data | None, data: Data) -> None:
        """The place to set titles and start animations."""

    def draw(self, data: Data) -> Iterable[Part]:
        raise NotImplementedError

    def render(self) -> Content:
        return Content("\n").join(map(line, () if self.data is None else self.draw(self.data)))

    def play_animation(self, seconds: float) -> None:
        """Decoration only: the data is already in place, so no key ever waits for it."""
        if self.app.animation_level != "none":
            self.progress = 0.0
            self.animate("progress", 1.0, duration=seconds, easing="linear")


class Lines(View[list[Part]]):
    def changed(self, before: list[Part] | None, data: list[Part]) -> None:
        self.refresh(layout=before is None or len(before) != len(data) or self.styles.text_wrap == "wrap")

    def draw(self, data: list[Part]) -> list[Part]:
        return data


def hint(key: str, label: str, presses: str | None = None) -> Content:
    """A key and what it does. Clicking it presses the key."""
    text = line((key, "bold $primary"), " ", (label, "$foreground"))
    return text.stylize(Style.from_meta({"key": presses or key}))


def spaced(*parts: Part, gap: str = "  ") -> Content:
    return Content(gap).join(line(part) for part in parts if part)


def spread(left: Part, right: Part, width: int) -> Content:
    """One line with a part at each end. The right one goes if there is no room for both."""
    first, last = line(left), line(right)
    room = width - first.cell_length - last.cell_length
    return line(first, " " * room, last) if room > 0 else first


def wrapped(text: Part, width: int) -> list[Content]:
    return line(text).wrap(max(1, width))


def bar(share: float, width: int) -> str:
    return ("▇" * round(width * min(1.0, max(0.0, share)))).ljust(width)


def grade_mark(verdict: Verdict, with_name: bool = False) -> Content:
    mark, style = GRADE_MARKS[verdict.grade] if verdict.is_decision else ("=", MUTED)
    name = verdict.grade if verdict.is_decision else "no choice"
    return line((f"{mark} {name}" if with_name else mark, style))


def aligned(rows: Sequence[Sequence[Part]], sides: str, gap: int = 2) -> list[Content]:
    """Rows of cells as lines. `sides` has a < or a > for each column."""
    cells = [[line(cell) for cell in row] for row in rows]
    widths = [max(cell.cell_length for cell in column) for column in zip(*cells, strict=True)]
    return [
        Content(" " * gap).join(
            (cell.pad_left if side == ">" else cell.pad_right)(width - cell.cell_length)
            for cell, side, width in zip(row, sides, widths, strict=True)
        )
        for row in cells
    ]


def window(count: int, place: int, room: int) -> slice:
    """As many of `count` items as there is room for, around `place`."""
    room = max(1, room)
    first = max(0, min(place - room // 2, count - room))
    return slice(first, first + room)

"""Colours, and ways to lay text out. Nothing here reads markup."""

from collections.abc import Iterable, Sequence

from textual.content import Content

from rpg_tui.coach.grading import MARKS, Verdict
from rpg_tui.game import words
from rpg_tui.game.rules import Action

Part = Content | str | tuple[str, str]

MUTED = "$foreground-muted"
FAINT = "$border-blurred"
GOLD = "$warning"
ACTION_COLOURS = ("$accent", "$secondary", "$primary")
GRADE_COLOURS = ("$success", "$success", "$warning", "$error", "bold $error")

line = Content.assemble  # of plain text and (text, style) pairs


def spaced(*parts: Part, gap: str = "  ") -> Content:
    """Empty parts are left out."""
    return Content(gap).join(filter(None, map(line, parts)))


def stacked(parts: Iterable[Part]) -> Content:
    return Content("\n").join(map(line, parts))


def at_both_ends(left: Part, right: Part, width: int) -> Content:
    """One line with a part at each end. The right one goes if there is no room for both."""
    first = line(left)
    last = line(right)
    room = width - first.cell_length - last.cell_length
    return line(first, " " * room, last) if room > 0 else first


def first_that_fits(wordings: Sequence[Content], width: int) -> Content:
    """Or the last."""
    return next((each for each in wordings if each.cell_length <= width), wordings[-1])


def fitted(text: Part, width: int) -> Content:
    return line(text).truncate(max(1, width), ellipsis=True, pad=True)


def centred(text: Part, width: int) -> Content:
    return fitted(line(text).pad_left(max(0, width - line(text).cell_length) // 2), width)


def wrapped(text: Part, width: int) -> list[Content]:
    return line(text).wrap(max(1, width))


def bar(share: float, width: int) -> str:
    return ("▇" * round(width * min(1.0, max(0.0, share)))).ljust(width)


def verb(action: Action) -> Part:
    return (words.VERBS[action], ACTION_COLOURS[action])


def grade_mark(verdict: Verdict, with_name: bool = False) -> Content:
    mark = MARKS[verdict.grade]
    name = verdict.name
    style = GRADE_COLOURS[verdict.grade]
    if not verdict.is_decision:
        mark = "="
        name = name if verdict.is_decided else "all equal"
        style = MUTED
    return line((f"{mark} {name}" if with_name else mark, style))


def aligned(rows: Sequence[Sequence[Part]], sides: str, gap: int = 2) -> list[Content]:
    """Rows of cells as lines, with < or > for each column. rich's tables do not know the theme's colours."""
    cells = [[line(cell) for cell in row] for row in rows]
    widths = [max(cell.cell_length for cell in column) for column in zip(*cells, strict=True)]
    return [
        Content(" " * gap).join(
            (cell.pad_left if side == ">" else cell.pad_right)(width - cell.cell_length)
            for cell, side, width in zip(row, sides, widths, strict=True)
        )
        for row in cells
    ]


def muted(*cells: str) -> list[Part]:
    return [(cell, MUTED) for cell in cells]

"""textual-plot leaves blank cells without a style, and Textual's NO_COLOR filter fails on those."""

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter


class StyleEverySegment(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style or Style(), control) for text, style, control in segments]

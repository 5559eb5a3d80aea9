"""Mends for faults in Textual 8.2. Each can go once its issue is fixed upstream."""

import codecs
import os
import sys
from functools import cache, partial

from rich.segment import Segment
from rich.style import Style
from textual._xterm_parser import XTermParser
from textual.color import Color
from textual.filter import LineFilter
from textual.message import Message


@cache
def mend_textual() -> None:
    if os.environ.get("NO_COLOR") == "":  # by its convention an empty NO_COLOR is not set
        del os.environ["NO_COLOR"]

    # Textualize/textual#6706: a terminal that reports 0×0 pixels makes a mouse move divide by zero.
    parse_mouse_code = XTermParser.parse_mouse_code

    def in_cells_if_no_pixels(parser: XTermParser, code: str) -> Message | None:
        if not (parser.terminal_pixel_size and parser.terminal_size):  # a size without area is false
            parser.mouse_pixels = False
        return parse_mouse_code(parser, code)

    setattr(XTermParser, "parse_mouse_code", in_cells_if_no_pixels)  # noqa: B010

    # Textualize/textual#6456: one byte of input that is not UTF-8 ends the input thread.
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: lenient


class StyleEverySegment(LineFilter):
    """textual-plot leaves blank cells without a style, and Textual's NO_COLOR filter fails on those."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style or Style(), control) for text, style, control in segments]

"""The lab's settings."""

from collections.abc import Iterator

from textual import events
from textual.message import Message
from textual.style import Style

from rpg_tui.ui.common.text import MUTED, Part, line
from rpg_tui.ui.common.widgets import View

Readings = tuple[list[tuple[str, str]], int]  # each dial's label and value, and which one is selected


class DialsPanel(View[Readings]):
    DEFAULT_CLASSES = "panel"

    class Clicked(Message):
        def __init__(self, place: int) -> None:
            super().__init__()
            self.place = place

    def on_click(self, event: events.Click) -> None:
        if "dial" in event.style.meta:
            self.post_message(self.Clicked(event.style.meta["dial"]))

    def draw(self, data: Readings) -> Iterator[Part]:
        readings, selected = data
        others = sum(max(len(label) + 1, len(value) + 2) for label, value in readings[1:])
        readings = [(readings[0][0], readings[0][1][: max(6, self.size.width - others - 2)]), *readings[1:]]
        widths = [max(len(label) + 1, len(value) + 2) for label, value in readings]
        slack = max(0, self.size.width - sum(widths)) // len(readings)
        labels = []
        values = []
        for place, ((label, value), width) in enumerate(zip(readings, widths, strict=True)):
            text, style = (f"[{value}]", "bold $primary") if place == selected else (value, "")
            click = Style.from_meta({"dial": place})
            labels.append(line((label.center(width + slack), MUTED)).stylize(click))
            values.append(line((text.center(width + slack), style)).stylize(click))
        yield from (line(*labels), line(*values))

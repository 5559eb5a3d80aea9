"""The lab's settings."""

from collections.abc import Iterator

from textual.style import Style

from rpg_tui.ui.common.text import MUTED, Part, centred, line
from rpg_tui.ui.common.widgets import View

Readings = tuple[list[tuple[str, str]], int]  # each dial's label and value, and which one is selected


class DialsPanel(View[Readings]):
    DEFAULT_CLASSES = "panel"

    def draw(self, data: Readings) -> Iterator[Part]:
        readings, selected = data
        widths = [max(len(label) + 1, len(value) + 2) for label, value in readings]
        slack = self.size.width - sum(widths)
        widths[0] += min(0, slack)  # a long name of a file gives way
        labels = []
        values = []
        for index, (label, value) in enumerate(readings):
            width = widths[index] + max(0, slack) // len(readings)
            click = Style.from_meta({"dial": index})
            labels.append(centred((label, MUTED), width).stylize(click))
            reading = (f"[{value}]", "bold $primary") if index == selected else value
            values.append(centred(reading, width).stylize(click))
        yield from (line(*labels), line(*values))

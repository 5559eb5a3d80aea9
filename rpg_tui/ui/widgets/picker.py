"""A list with a cursor. Only the rows in sight are drawn, so its length costs nothing."""

from collections.abc import Callable, Iterator

from textual import events
from textual.message import Message
from textual.style import Style

from rpg_tui.ui.widgets.view import MUTED, Part, View, line, window


class Picker(View[int]):
    """Its data is the place of the cursor."""

    DEFAULT_CLASSES = "panel"

    class Moved(Message):
        pass

    class Picked(Message):
        pass

    def __init__(self, heading: str, count: int, item: Callable[[int, int], list[Part]]) -> None:
        """`item` gives the lines of the item at a place, for a width."""
        super().__init__()
        self._heading, self._count, self._item = heading, count, item
        self.data = 0

    @property
    def place(self) -> int:
        return self.data or 0

    def move(self, by: int) -> None:
        self.show(max(0, min(self.place + by, self._count - 1)))
        self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        if (place := event.style.meta.get("place")) == self.place:
            self.post_message(self.Picked())
        elif place is not None:
            self.move(place - self.place)

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)

    def draw(self, data: int) -> Iterator[Part]:
        yield (f"  {self._heading}", MUTED)
        width, height = self.size.width - 2, self.size.height - 1
        near = range(self._count)[window(self._count, data, height)]
        items = {place: self._item(place, width) for place in near}
        # Items differ in height, so those furthest from the cursor go until the rest fit.
        while len(items) > 1 and sum(map(len, items.values())) > height:
            del items[max(items, key=lambda place: abs(place - data))]
        spare = height - sum(map(len, items.values()))
        for place, item in items.items():
            for row, text in enumerate(item):
                pointer = ("▶ ", "bold $primary") if place == data and row == 0 else "  "
                shown = line(pointer, line(text).truncate(width, ellipsis=True, pad=True))
                shown = shown.stylize(Style.from_meta({"place": place}))
                yield shown.stylize_before("on $panel") if place == data else shown
            if len(item) > 1 and spare >= len(items):
                yield ""

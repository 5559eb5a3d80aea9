"""A box over the screen, and the plainest such: a page of text."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from rpg_tui.ui.common.keys import BACK, hint, key, list_keys
from rpg_tui.ui.common.text import Part, line, spaced, stacked

SCROLL = list_keys("Scroll", "")


class Dialog(ModalScreen[None]):
    AUTO_FOCUS = ""  # every key is the screen's

    def __init__(self, box: Widget, title: str, keys: Iterable[Binding]) -> None:
        """The box's frame shows the title and names the keys."""
        super().__init__()
        box.add_class("dialog")
        box.border_title = line(title)
        box.border_subtitle = spaced(*map(hint, keys))
        self.compose_add_child(box)


class Reading(Dialog):
    BINDINGS = [
        BACK,
        key("question_mark,enter", "app.back", "Back"),
        key("space", "move(16)", "Scroll"),
        *SCROLL,
    ]

    def __init__(self, title: str, lines: Iterable[Part]) -> None:
        self._scroller = VerticalScroll(Static(stacked(lines)), can_focus=False)
        super().__init__(self._scroller, title, [SCROLL[0], BACK])

    def action_move(self, lines: int) -> None:
        self._scroller.scroll_relative(y=lines, animate=False, immediate=True)

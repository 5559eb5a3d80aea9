"""A page of text over the screen: the help, or a trace."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from rpg_tui.ui.common.keys import BACK, hint, key, list_keys
from rpg_tui.ui.common.text import spaced

SCROLL = list_keys("Scroll", "")


class Reading(ModalScreen[None]):
    AUTO_FOCUS = ""
    BINDINGS = [
        BACK,
        key("question_mark,enter", "app.back", "Back"),
        key("space", "move(16)", "Scroll"),
        *SCROLL,
    ]

    def __init__(self, title: str, text: Content) -> None:
        super().__init__()
        self._scroller = VerticalScroll(Static(text), can_focus=False, classes="dialog")
        self._scroller.border_title = title
        self._scroller.border_subtitle = spaced(hint(SCROLL[0]), hint(BACK))

    def compose(self) -> ComposeResult:
        yield self._scroller

    def action_move(self, lines: int) -> None:
        self._scroller.scroll_relative(y=lines, animate=False, immediate=True)

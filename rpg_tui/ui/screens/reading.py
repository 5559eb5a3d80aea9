"""A page of text: the help, or a trace."""

from collections.abc import Callable, Iterator

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from rpg_tui.play.session import Session
from rpg_tui.ui.screens.page import BACK, Page
from rpg_tui.ui.widgets.view import hint


class ReadingScreen(Page):
    SMALLEST = (60, 20)
    BINDINGS = [
        ("up", "scroll_by(-1)"),
        ("down", "scroll_by(1)"),
        ("pageup", "scroll_by(-16)"),
        ("pagedown,space", "scroll_by(16)"),
        ("question_mark", "back"),
    ]

    def __init__(self, session: Session, title: str, text_for_width: Callable[[int], Content]) -> None:
        super().__init__(session)
        self._title, self._text_for_width, self._text = title, text_for_width, Static(id="text")
        self._scroller = VerticalScroll(self._text, can_focus=False)

    def body(self) -> Iterator[Widget]:
        yield self._scroller

    def draw(self) -> None:
        self.title_bar.show(((self._title, "bold"), []))
        self._text.update(self._text_for_width(self.app.size.width))
        self.key_bar.show([BACK, hint("↑↓", "Scroll", "down")])

    def action_scroll_by(self, lines: int) -> None:
        self._scroller.scroll_relative(y=lines, animate=False, immediate=True)

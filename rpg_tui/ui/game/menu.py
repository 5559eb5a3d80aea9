"""A menu over the game: a list of entries, with a line on each."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets.option_list import Option

from rpg_tui.ui.common.keys import BACK, hint, key, list_keys
from rpg_tui.ui.common.text import MUTED, fitted, line, spaced
from rpg_tui.ui.common.widgets import Choices, Lines

ROWS = list_keys("Choose", "")
GO = key("enter,right,space", "go", "Go")
LABEL_WIDTH = 20


class Entry(NamedTuple):
    label: str
    about: str
    act: Callable[[], Awaitable[object] | None]
    key: str = ""  # that does the same, here and in the game
    is_submenu: bool = False


class Menu(ModalScreen[None]):
    AUTO_FOCUS = ""
    BINDINGS = [*ROWS, GO, BACK, key("left,m", "back", "Back")]

    def __init__(
        self, title: str, entries: Sequence[Entry | str], warning: str = "", chosen: int = 0
    ) -> None:
        """A text among the entries is a heading."""
        super().__init__()
        self._entries = entries
        self._warning = Lines(classes="prose")
        self._list = Choices(
            *(Option(line(each), disabled=True) if isinstance(each, str) else _row(each) for each in entries)
        )
        self._box = Vertical(self._warning, self._list, classes="dialog")
        self._box.border_title = title
        self._box.border_subtitle = spaced(hint(ROWS[0]), hint(GO), hint(BACK))
        self._box.styles.height = len(entries) + 2 + bool(warning)
        self._warning.display = bool(warning)
        self._warning.show([(warning, "bold $error")])
        self._chosen = chosen

    def compose(self) -> ComposeResult:
        yield self._box

    def on_mount(self) -> None:
        self._list.go_to(self._list.row + self._chosen)

    def on_click(self, event: events.Click) -> None:
        if name := event.style.meta.get("key"):
            self.app.simulate_key(name)

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")  # so that a click takes its turn among the keys

    async def take_key(self, name: str) -> bool:
        for place, entry in enumerate(self._entries):
            if isinstance(entry, Entry) and entry.key == name:
                self._list.highlighted = place
                await self.action_go()
                return True
        return False

    def action_move(self, by: int) -> None:
        self._list.go_to(self._list.row + by)

    async def action_go(self) -> None:
        entry = self._entries[self._list.row]
        assert isinstance(entry, Entry)
        while isinstance(self.app.screen, Menu) and not entry.is_submenu:
            await self.app.pop_screen()
        if following := entry.act():
            await following

    async def action_back(self) -> None:
        await self.app.pop_screen()


def _row(entry: Entry) -> Option:
    shown = {"question_mark": "?"}.get(entry.key, entry.key if len(entry.key) == 1 else "")
    label = fitted(entry.label + " ›" * entry.is_submenu, LABEL_WIDTH)
    return Option(line((f" {shown:1} ", "bold $primary"), label, " ", (entry.about, MUTED)))

"""A menu over the game: a list of entries, with a line on each."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from textual.widgets.option_list import Option

from rpg_tui.ui.common.dialog import Dialog
from rpg_tui.ui.common.keys import BACK, key, list_keys
from rpg_tui.ui.common.text import FAINT, MUTED, fitted, line
from rpg_tui.ui.common.widgets import Choices

Act = Callable[[], Awaitable[object] | None]

ROWS = list_keys("Choose", "")
GO = key("enter,right,space", "go", "Go")


class Entry(NamedTuple):
    label: str
    about: str
    act: Act | None  # None if it is closed
    key: str = ""  # that does the same, here and in the game
    is_submenu: bool = False
    is_current: bool = False


class Menu(Dialog):
    BINDINGS = [*ROWS, GO, BACK, key("left,m", "app.back", "Back")]

    def __init__(self, title: str, entries: Sequence[Entry]) -> None:
        self._entries = entries
        width = max(len(entry.label) for entry in entries) + 3
        self._list = Choices(*(_row(entry, width) for entry in entries))
        super().__init__(self._list, title, [ROWS[0], GO, BACK])
        self._list.highlighted = max(range(len(entries)), key=lambda index: entries[index].is_current)

    def on_screen_suspend(self) -> None:
        self._list.visible = False  # it would show through the menu that lies over it

    def on_screen_resume(self) -> None:
        self._list.visible = True

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")  # so that a click takes its turn among the keys

    async def take_key(self, name: str) -> bool:
        for entry in self._entries:
            if entry.key == name:
                await self._go(entry)
                return True
        return False

    def action_move(self, by: int) -> None:
        self._list.go_to(self._list.row + by)

    async def action_go(self) -> None:
        await self._go(self._entries[self._list.highlighted or 0])

    async def _go(self, entry: Entry) -> None:
        while isinstance(self.app.screen, Menu) and not entry.is_submenu:
            await self.app.pop_screen()
        if entry.act and (following := entry.act()):
            await following


def _row(entry: Entry, width: int) -> Option:
    label = f"{entry.label} ›" if entry.is_submenu else entry.label
    about = (entry.about, MUTED if entry.act else FAINT)
    return Option(
        line((f"{entry.key:2}", "bold $primary"), fitted(label, width), about), disabled=not entry.act
    )

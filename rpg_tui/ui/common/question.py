"""A dialog that asks for one line of text."""

import asyncio
from collections.abc import Callable

from textual.containers import Vertical
from textual.widgets import Input

from rpg_tui.game.errors import InputError
from rpg_tui.ui.common.dialog import Dialog
from rpg_tui.ui.common.keys import BACK, key
from rpg_tui.ui.common.menu import Act
from rpg_tui.ui.common.text import MUTED
from rpg_tui.ui.common.widgets import Lines

ANSWER = key("enter", "answer", "OK")


class Question(Dialog):
    BINDINGS = [BACK, ANSWER]

    def __init__(
        self,
        title: str,
        note: str,
        accept: Callable[[str], Act],
        suggestion: str = "",
    ) -> None:
        """`accept` raises InputError to ask again, or gives what to do once the dialog has closed."""
        self._accept = accept
        self._input = Input(suggestion)
        self._note = (note, MUTED)
        self._message = Lines(classes="prose")
        self._message.show([self._note])
        super().__init__(Vertical(self._input, self._message), title, [ANSWER, BACK])

    def on_mount(self) -> None:
        self.set_focus(self._input)

    async def take_key(self, name: str) -> bool:
        """Enter must wait for the letters before it, which the field may not have handled yet."""
        if name == ANSWER.key:
            handled = asyncio.Event()
            self._input.call_later(handled.set)
            await handled.wait()
        return False

    async def action_answer(self) -> None:
        if not self._input.value.strip():
            return
        try:
            then = self._accept(self._input.value.strip())
        except InputError as error:
            self._message.show([self._note, (str(error), "$error")])
        else:
            await self.app.pop_screen()
            if following := then():
                await following

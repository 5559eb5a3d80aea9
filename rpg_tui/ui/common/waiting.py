"""Work that takes a while: its thread, and the screen that is shown meanwhile."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from textual import events
from textual.containers import Vertical
from textual.widgets import LoadingIndicator

from rpg_tui.ui.common.dialog import Dialog
from rpg_tui.ui.common.keys import BACK, QUIT

Result = TypeVar("Result")


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """On a thread that never keeps the program alive, since the work may be a user's endless loop."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, name="work", daemon=True).start()
    return future


class Waiting(Dialog):
    """Keys typed meanwhile are kept for the screen that follows."""

    def __init__(self, label: str, may_cancel: bool) -> None:
        keys = [BACK, QUIT] if may_cancel else [QUIT]
        super().__init__(Vertical(LoadingIndicator()), f"{label}…", keys)
        self.kept_keys: list[events.Key] = []
        self._may_cancel = may_cancel

    async def take_key(self, name: str) -> bool:
        if name == BACK.key and self._may_cancel:
            await self.app.pop_screen()
        else:
            self.kept_keys.append(events.Key(name, None))
        return True

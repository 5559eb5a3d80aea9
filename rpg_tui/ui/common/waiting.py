"""Work that takes a while: its thread, and the screen that is shown meanwhile."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.screen import ModalScreen

from rpg_tui.ui.common.keys import BACK, QUIT, hint
from rpg_tui.ui.common.text import MUTED, spaced
from rpg_tui.ui.common.widgets import Lines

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


class Waiting(ModalScreen[None]):
    """Keys typed meanwhile are kept for the screen that follows."""

    def __init__(self, label: str, may_cancel: bool) -> None:
        super().__init__()
        self.kept_keys: list[events.Key] = []
        self._may_cancel = may_cancel
        self._label = label
        self._began = time.monotonic()
        self._text = Lines(classes="dialog")

    def compose(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self._tick()
        self.set_interval(0.1, self._tick)

    async def take_key(self, name: str) -> bool:
        if name == BACK.key and self._may_cancel:
            await self.app.pop_screen()
        else:
            self.kept_keys.append(events.Key(name, None))
        return True

    def _tick(self) -> None:
        progress = spaced((f"{self._label}…", "bold"), (f"{time.monotonic() - self._began:.1f} s", MUTED))
        self._text.show([progress, "", spaced(hint(BACK) if self._may_cancel else "", hint(QUIT))])

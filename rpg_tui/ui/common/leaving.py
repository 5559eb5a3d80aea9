"""Noticing that it is time to go: a signal, or a terminal that has closed."""

import asyncio
import os
import select
import signal
import sys
import time
from collections.abc import Callable
from threading import Thread

SECONDS_TO_LEAVE = 3  # enough for the history's last attempt


def leave_when_told(leave: Callable[[int], None]) -> None:
    """Calls `leave` with an exit status, inside the event loop, where the terminal can still be restored."""
    if sys.platform == "win32":
        return
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, leave, 128 + number)
    Thread(target=_watch_terminal, name="terminal watch", daemon=True).start()


def _watch_terminal() -> None:
    """Only some processes get SIGHUP when their terminal closes. Textual would spin in the others."""
    watcher = select.poll()
    watcher.register(0, select.POLLHUP)
    if any(event & select.POLLHUP for _, event in watcher.poll()):
        os.kill(os.getpid(), signal.SIGHUP)
        # A write to the closed terminal can end Textual's output thread, whose full queue blocks the app.
        time.sleep(SECONDS_TO_LEAVE)
        os._exit(128 + signal.SIGHUP)

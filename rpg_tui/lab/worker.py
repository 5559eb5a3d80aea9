"""Drives training runs on a background thread, at a pace that a person can follow."""

import time
from dataclasses import dataclass
from threading import Thread, current_thread

from rpg_tui.game.errors import InputError
from rpg_tui.lab.run import Run


def failure(error: Exception) -> str:
    """A user's code can fail in any way, and the screen says how."""
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"


@dataclass(eq=False)
class Worker:
    """Starts paused. Its thread exists only while there is work to do, and never keeps the program alive."""

    runs: list[Run]
    seconds_per_point: float
    full_speed: bool = False
    error: str = ""
    _thread: Thread | None = None  # any earlier one stops after its stride

    @property
    def is_done(self) -> bool:
        return all(run.is_done for run in self.runs)

    @property
    def has_work(self) -> bool:
        return not self.is_done and not self.error

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self.has_work

    def resume(self) -> None:
        self._thread = Thread(target=self._work, name="training", daemon=True)
        self._thread.start()

    def pause(self) -> None:
        self._thread = None

    def toggle(self) -> None:
        if self.is_running:
            self.pause()
        else:
            self.resume()

    def toggle_speed(self) -> None:
        self.full_speed = not self.full_speed

    def _work(self) -> None:
        while self._thread is current_thread() and self.has_work:
            due = time.monotonic() + self.seconds_per_point / len(self.runs)
            run = min(self.runs, key=lambda run: (run.is_done, run.episodes))
            try:
                if run.advance() and not self.full_speed:
                    time.sleep(max(0, due - time.monotonic()))
            except Exception as error:  # shown on screen; the game goes on with the last good table
                self.error = failure(error)

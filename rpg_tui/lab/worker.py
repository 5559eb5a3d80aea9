"""Drives training runs on a background thread, at a pace that a person can follow."""

import time
from threading import Condition, Thread

from rpg_tui.game.errors import InputError
from rpg_tui.lab.run import Run


def failure(error: Exception) -> str:
    """A user's code can fail in any way, and the screen says how."""
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"


class Worker:
    """Starts paused. The thread exists only while there is work to do, and never keeps the program alive."""

    def __init__(self, runs: list[Run], seconds_per_point: float) -> None:
        self.runs = runs
        self.error: str | None = None
        self.is_running = False
        self.full_speed = seconds_per_point == 0
        self._seconds_per_point = seconds_per_point
        self._changed = Condition()
        self._has_thread = False

    @property
    def is_done(self) -> bool:
        return all(run.is_done for run in self.runs)

    @property
    def has_work(self) -> bool:
        return not self.is_done and self.error is None

    def resume(self) -> None:
        with self._changed:
            self.is_running = self.has_work
            if self.is_running and not self._has_thread:
                self._has_thread = True
                Thread(target=self._work, name="training", daemon=True).start()

    def pause(self) -> None:
        with self._changed:
            self.is_running = False
            self._changed.notify()

    def toggle(self) -> None:
        if self.is_running:
            self.pause()
        else:
            self.resume()

    def toggle_speed(self) -> None:
        with self._changed:
            self.full_speed = not self.full_speed
            self._changed.notify()

    def _work(self) -> None:
        due = time.monotonic()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self.full_speed or not self.is_running, due - time.monotonic())
                if not (self.is_running and self.has_work):
                    self.is_running = self._has_thread = False
                    return
            began = time.monotonic()
            try:
                run = min(self.runs, key=lambda run: (run.is_done, run.episodes))
                if run.advance():
                    due = began + self._seconds_per_point / len(self.runs)
            except Exception as error:  # shown on screen; the game goes on with the last good table
                self.error = failure(error)

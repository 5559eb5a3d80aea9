"""Runs jobs on all cores, each in a process of its own, so that a bad learner costs only its own job."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import zip_longest
from multiprocessing.connection import Connection
from threading import Thread, main_thread
from traceback import walk_stack
from typing import Any

from rpg_tui.game.disk import naming_failure
from rpg_tui.game.errors import InputError
from rpg_tui.learning.catalog import line_in, located, withhold_the_keyboard
from rpg_tui.learning.settings import Settings

PATIENCE = 5  # seconds, for one episode or for loading a learner's file
TICK = 0.01  # seconds between looks at the jobs. Time is counted in these, so time spent suspended is free.

Work = Callable[[Settings], Iterable[Any]]
Job = tuple[Settings, Work]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # only Linux can tell which cores this process may use
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_apart(jobs: Iterable[Job]) -> Generator[tuple[Settings, Any], None, None]:
    """Gives each result as it comes, beside its job's settings. A job that fails ends with an InputError."""
    waiting = iter(jobs)
    cores = [_one_after_another(waiting) for _ in range(usable_cores())]
    try:
        for news in zip_longest(*cores):
            yield from filter(None, news)
            time.sleep(TICK)
    finally:
        for core in cores:
            core.close()


def _one_after_another(jobs: Iterator[Job]) -> Generator[tuple[Settings, Any] | None, None, None]:
    """Each step is one look at the job in hand, and gives None if it has nothing new."""
    for settings, work in jobs:
        pulse = multiprocessing.RawArray("d", 2)  # seconds without progress, and the line reached
        pipe, far_end = multiprocessing.Pipe(duplex=False)
        process = multiprocessing.Process(target=_work, args=(settings, work, far_end, pulse))
        with naming_failure("start", "a process"), far_end:
            process.start()
        try:
            while pulse[0] < PATIENCE:
                pulse[0] += TICK
                if not pipe.poll():
                    yield None
                elif result := pipe.recv():
                    yield settings, result
                else:
                    break
            else:
                where = located(settings.method, int(pulse[1]))
                stall = (
                    f"{where}: no episode ended within the limit of {PATIENCE} seconds. Is a loop endless?"
                )
                yield settings, InputError(stall)
        except (EOFError, OSError):
            death = f"{settings.method}: its process ended itself, or was killed for lack of memory."
            yield settings, InputError(death)
        finally:
            process.kill()
            process.join()


def _work(settings: Settings, work: Work, pipe: Connection, pulse: Any) -> None:
    """In the job's process. It sends each result, and then None."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    sys.stdout = sys.stderr = sys.__stderr__  # what a learner prints must not get into the results
    withhold_the_keyboard()
    Thread(target=_keep_pulse, args=(settings.method, pulse), daemon=True).start()
    try:
        for result in work(settings):
            pipe.send(result)
    except InputError as error:
        pipe.send(error)
    pipe.send(None)


def _keep_pulse(method: object, pulse: Any) -> None:
    """Progress is any moment at which the learner is not still in the same call as at the last look."""
    parent = multiprocessing.parent_process()
    earlier = None
    while parent and parent.is_alive():
        stack = list(walk_stack(sys._current_frames()[main_thread().ident or 0]))
        calls = [frame for frame, _ in stack if frame.f_code.co_filename == method]
        outermost = calls[-1] if calls else object()
        if outermost is not earlier:
            pulse[0] = 0
        pulse[1] = line_in(method, stack) or 0
        earlier = outermost
        time.sleep(0.25)  # seldom, since each look interrupts the work
    os._exit(1)  # it must not outlive the parent, however that ended

"""Runs jobs on all cores, each in a process of its own, so that a bad learner costs only its own job."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from multiprocessing.connection import Connection, wait
from threading import Thread, main_thread
from traceback import walk_stack
from typing import Any, NamedTuple

from rpg_tui.game.disk import naming_failure
from rpg_tui.game.errors import InputError
from rpg_tui.learning.catalog import line_in, located, withhold_the_keyboard

PATIENCE = 5  # seconds, for one episode or for loading a learner's file
TICK = 0.25  # seconds between looks at a job
MAX_CORES = 61  # Windows cannot wait for more


class Job(NamedTuple):
    method: object  # the learner that it runs
    work: Callable[[], Iterable[Any]]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # only Linux can tell which cores this process may use
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, MAX_CORES)


def run_apart(jobs: Sequence[Job], cores: int) -> Generator[tuple[int, Any], None, None]:
    """Gives each result as it comes, with its job's index. A job that fails gives an InputError, and ends."""
    waiting = list(enumerate(jobs))[::-1]
    running: dict[_Worker, int] = {}
    try:
        while waiting or running:
            while waiting and len(running) < cores:
                index, job = waiting.pop()
                with naming_failure("start", "a process"):
                    running[_Worker(job)] = index
            began = time.monotonic()
            wait([worker.pipe for worker in running], TICK)
            waited = min(TICK, time.monotonic() - began)  # time spent suspended does not count
            for worker, index in list(running.items()):
                for result in worker.news(waited):
                    yield index, result
                if worker.pipe.closed:
                    del running[worker]
    finally:
        for worker in running:
            worker.stop()


class _Worker:
    def __init__(self, job: Job) -> None:
        self._method = job.method
        self._pulse = multiprocessing.RawArray("d", 2)  # seconds without progress, and the line reached
        self.pipe, far_end = multiprocessing.Pipe(duplex=False)
        self._process = multiprocessing.Process(target=_work, args=(job, far_end, self._pulse))
        self._process.start()
        far_end.close()

    def news(self, waited: float) -> list[Any]:
        self._pulse[0] += waited
        if self.pipe.poll():
            try:
                result = self.pipe.recv()
            except EOFError:
                result = InputError(
                    f"{self._method}: its process ended itself, or was killed for lack of memory."
                )
        elif self._pulse[0] > PATIENCE:
            where = located(self._method, int(self._pulse[1]))
            result = InputError(
                f"{where}: no episode ended within the limit of {PATIENCE} seconds. Is a loop endless?"
            )
        else:
            return []
        if result is None or isinstance(result, InputError):
            self.stop()
        return [] if result is None else [result]

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _work(job: Job, pipe: Connection, pulse: Any) -> None:
    """In the job's process. It sends each result, and then None."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    sys.stdout = sys.stderr = sys.__stderr__  # what a learner prints must not get into the results
    withhold_the_keyboard()
    Thread(target=_keep_pulse, args=(job.method, pulse), daemon=True).start()
    try:
        for result in job.work():
            pipe.send(result)
        pipe.send(None)
    except InputError as error:
        pipe.send(error)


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
        time.sleep(TICK)
    os._exit(1)  # it must not outlive the parent, however that ended

"""Other processes, for work that would hold the interpreter's lock too long. They end with their parent."""

import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from typing import Any, TypeVar

Key = TypeVar("Key")
Result = TypeVar("Result")

_SPAWN = multiprocessing.get_context("spawn")
_in_worker: dict[str, Any] = {}


class Workers:
    """A pool of processes whose jobs can be cancelled, and which survives a worker's death."""

    def __init__(self, count: int = 1, *, niceness: int = 0) -> None:
        self._round = _SPAWN.RawValue("q", 0)
        self._count, self._niceness = count, niceness
        self._lock = threading.Lock()
        self._pool = self._new_pool()

    def submit(self, job: Callable[..., Result], *arguments: object) -> Future[Result]:
        """Starts a job. If a worker dies, its jobs raise `BrokenProcessPool` and later ones get a new one."""
        with self._lock:
            try:
                return self._pool.submit(_run, self._round.value, job, *arguments)
            except BrokenProcessPool:
                self._pool = self._new_pool()
                return self._pool.submit(_run, self._round.value, job, *arguments)

    def cancel(self) -> None:
        """Makes `is_cancelled` true in every job submitted so far."""
        self._round.value += 1

    def close(self) -> None:
        self.cancel()
        self._pool.shutdown(cancel_futures=True)

    def kill(self) -> None:
        """Ends the jobs at once. One of low priority may take long to notice that it is cancelled."""
        for process in list(self._pool._processes.values()):  # it is `kill_workers` from Python 3.14
            process.kill()
        self.close()

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._count, _SPAWN, _start, (self._round, self._niceness))


def in_order(job: Callable[[Any], Result], inputs: Iterable[Any], count: int) -> Generator[Result]:
    """Yields what `map` would, with `count` jobs running at once. Closing it cancels those begun."""
    if count <= 1:
        yield from map(job, inputs)
        return
    with closing(Workers(count)) as workers:
        futures: deque[Future[Result]] = deque()
        for each in inputs:
            futures.append(workers.submit(job, each))
            if len(futures) > 4 * count:
                yield futures.popleft().result()
        yield from (future.result() for future in futures)


def as_finished(jobs: Mapping[Key, Callable[[], Result]], count: int) -> Generator[tuple[Key, Result]]:
    """Yields each job's key and result as it ends, running `count` at once. Closing it cancels the rest."""
    if (count := min(count, len(jobs))) <= 1:
        yield from ((key, job()) for key, job in jobs.items())
        return
    with closing(Workers(count)) as workers:
        keys = {workers.submit(job): key for key, job in jobs.items()}
        yield from ((keys[future], future.result()) for future in as_completed(keys))


def is_cancelled() -> bool:
    return bool(_in_worker) and _in_worker["round"].value != _in_worker["submitted_in"]


def _run(submitted_in: int, job: Callable[..., Result], *arguments: object) -> Result:
    _in_worker["submitted_in"] = submitted_in
    return job(*arguments)


def _start(shared_round: Any, niceness: int) -> None:
    def wait_and_exit() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    _in_worker["round"] = shared_round
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:  # -1 is the handle of the present process
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    threading.Thread(target=wait_and_exit, daemon=True).start()

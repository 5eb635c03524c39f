"""The request log: a line for each answer, with nothing in it of who asked or what they sent."""

import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from puzzle.leaderboard import clock
from puzzle.server.observing import Answered

_MOST_WAITING_LINES = 20_000
_WRITE_SECONDS = 0.2


class RequestLog:
    """Writes from a thread of its own, so that a paused terminal or a full pipe never holds up a request."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._waiting: deque[str] = deque()
        self._dropped = 0

    def __call__(self, answered: Answered) -> None:
        if len(self._waiting) >= _MOST_WAITING_LINES:
            self._dropped += 1
            return
        now = clock.now()
        if self._dropped:
            self._waiting.append(
                f"{now} {self._dropped} lines are missing, since the log was not being read\n"
            )
            self._dropped = 0
        method, _, path, status, seconds = answered
        self._waiting.append(f"{now} {method} {path} {status} {1000 * seconds:.0f}ms\n")

    @contextmanager
    def running(self) -> Iterator[None]:
        stop = threading.Event()
        writer = threading.Thread(target=self._write_until, args=[stop], daemon=True)
        writer.start()
        try:
            yield
        finally:
            stop.set()
            writer.join(timeout=1)

    def _write_until(self, stop: threading.Event) -> None:
        while not stop.wait(_WRITE_SECONDS):
            self._write()
        self._write()

    def _write(self) -> None:
        text = "".join(self._waiting.popleft() for _ in range(len(self._waiting))).encode()
        # Not through `sys.stdout`, whose lock a stalled write would still hold when the process ends.
        with suppress(OSError):
            while text:
                text = text[os.write(self._descriptor, text) :]

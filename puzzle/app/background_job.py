"""One job at a time in another process. Starting a new one cancels the last, whose answer is never used."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, TypeVar

from puzzle.engine.errors import UserError
from puzzle.workers import Workers

Result = TypeVar("Result")


class BackgroundJob:
    """Runs a job in a worker process, and hands its answer to `use` on a later tick."""

    def __init__(self) -> None:
        self._workers: Workers | None = None
        self._pending: tuple[Future[Any], Callable[[Any], None]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._pending is not None

    def start(self, use: Callable[[Result], None], job: Callable[..., Result], *arguments: object) -> None:
        self.cancel()
        try:
            self._workers = self._workers or Workers(niceness=10)
            self._pending = self._workers.submit(job, *arguments), use
        except OSError as error:
            raise UserError(f"the solver's process cannot start ({error.strerror})") from None

    def cancel(self) -> None:
        if self._pending and self._workers:
            self._pending[0].cancel()
            self._workers.cancel()
        self._pending = None

    def tick(self) -> bool:
        """Uses the answer if it has come, and returns whether it had."""
        if not (self._pending and self._pending[0].done()):
            return False
        (future, use), self._pending = self._pending, None
        try:
            use(future.result())
        except BrokenExecutor:
            raise UserError("the solver's process was killed") from None
        return True

    def close(self) -> None:
        if self._workers:
            self._workers.close()

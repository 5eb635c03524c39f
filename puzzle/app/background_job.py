"""One job at a time in another process. Starting a new one cancels the last, whose answer is never used."""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import islice
from typing import Any, TypeVar

from puzzle.engine.errors import UserError
from puzzle.workers import Workers

Result = TypeVar("Result")

_followed: dict[int, Iterator[Any]] = {}
"""In a worker: the generator that it is part of the way through, by the `BackgroundJob` that asked."""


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

    def follow(
        self, use: Callable[[Result], None], job: Callable[..., Iterator[Result]], *arguments: object
    ) -> None:
        """Like `start`, for a generator: `use` gets each thing that it yields."""

        def use_and_go_on(answers: list[Result]) -> None:
            if answers:
                self.start(use_and_go_on, _next_answer, id(self))
                use(answers[0])

        self.start(use_and_go_on, _first_answer, id(self), job, *arguments)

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


def _first_answer(owner: int, job: Callable[..., Iterator[Result]], *arguments: object) -> list[Result]:
    _followed[owner] = job(*arguments)
    return _next_answer(owner)


def _next_answer(owner: int) -> list[Any]:
    return list(islice(_followed[owner], 1))

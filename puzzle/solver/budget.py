"""Keeping a search to its budget."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum

DEFAULT_MEGABYTES = 1024


class Exhausted(StrEnum):
    """What stopped a search. Each value is the word that `puzzle solve` prints."""

    POSITIONS = "positions"
    TIME = "time"
    MEMORY = "memory"
    CANCELLED = "cancelled"


class OutOfBudgetError(Exception):
    """A search must stop, and `exhausted` says why."""

    def __init__(self, exhausted: Exhausted) -> None:
        super().__init__(exhausted)
        self.exhausted = exhausted


class SearchBudget:
    """The time, memory and work that a search may use. Its loops report here, and get `OutOfBudgetError`.

    A unit of work is about one position looked at. Counted in work alone, a search ends the same way on any
    machine. Memory is an estimate, added up by whatever keeps something.
    """

    def __init__(
        self,
        seconds: float = math.inf,
        megabytes: float = DEFAULT_MEGABYTES,
        work: float = math.inf,
        is_cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        self.work = 0
        self._deadline = time.monotonic() + seconds
        self._bytes_left = megabytes * 2**20
        self._most_work = work
        self._is_cancelled = is_cancelled
        self._next_look = 0.0

    def spend(self, work: int = 1) -> None:
        self.work += work
        if self.work > self._most_work:
            raise OutOfBudgetError(Exhausted.POSITIONS)
        if (now := time.monotonic()) > self._next_look:
            if now > self._deadline:
                raise OutOfBudgetError(Exhausted.TIME)
            if self._is_cancelled():
                raise OutOfBudgetError(Exhausted.CANCELLED)
            self._next_look = now + 0.005

    def spend_memory(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise OutOfBudgetError(Exhausted.MEMORY)

    @contextmanager
    def freeing_memory(self) -> Iterator[None]:
        """Gives back the memory that the block spends, for a search that keeps nothing."""
        bytes_left = self._bytes_left
        try:
            yield
        finally:
            self._bytes_left = bytes_left

    @contextmanager
    def sub_budget(self, work: float = math.inf) -> Iterator[None]:
        """Limits the block inside to so much work, and frees its memory afterwards.

        Running out of either ends just the block.
        """
        most_work = self._most_work
        self._most_work = min(most_work, self.work + work)
        try:
            with self.freeing_memory():
                yield
        except OutOfBudgetError as error:
            if error.exhausted in (Exhausted.TIME, Exhausted.CANCELLED) or self.work > most_work:
                raise
        finally:
            self._most_work = most_work

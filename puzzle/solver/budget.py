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
        self._most_bytes = megabytes * 2**20
        self._most_work = work
        self._is_cancelled = is_cancelled
        self.renew(seconds)

    def renew(self, seconds: float) -> None:
        """Allows so long from now, and all of the work and memory again."""
        now = time.monotonic()
        self._deadline, self._time_to_pause = now + seconds, now + 0.99 * seconds
        self._next_look = 0.0
        self.work = self.memory = 0

    def spend(self, work: int = 1) -> None:
        """Counts work, and looks at the clock once in eight units. With 0 it only looks."""
        self.work += work
        if self.work > self._most_work:
            raise OutOfBudgetError(Exhausted.POSITIONS)
        if (self.work & 7 < work or not work) and (now := time.monotonic()) > self._next_look:
            if now > self._deadline:
                raise OutOfBudgetError(Exhausted.TIME)
            if self._is_cancelled():
                raise OutOfBudgetError(Exhausted.CANCELLED)
            self._next_look = now + 0.005

    def offer_pause(self) -> None:
        """Ends the time a little early, for a search that can go on later from here but not from anywhere."""
        if time.monotonic() > self._time_to_pause:
            raise OutOfBudgetError(Exhausted.TIME)

    def spend_memory(self, size: int) -> None:
        self.memory += size
        if self.memory > self._most_bytes:
            raise OutOfBudgetError(Exhausted.MEMORY)

    @contextmanager
    def freeing_memory(self) -> Iterator[None]:
        """Gives back the memory that the block spends, for a search that keeps nothing."""
        memory = self.memory
        try:
            yield
        finally:
            self.memory = memory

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

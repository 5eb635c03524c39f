"""How far long work has got. A loop says so with `tracked`, and need not know whether anyone is watching."""

from collections.abc import Iterable, Iterator, Sized
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


class StoppedError(Exception):
    """Ends work that nobody waits for any more."""


@dataclass
class Progress:
    """What a thread is going through, and how many of them are done. `total` is 0 if it is not known."""

    what: str = ""
    done: int = 0
    total: int = 0
    is_stopped: bool = False

    def follow(self, items: Iterable[Item], what: str, total: int) -> Iterator[Item]:
        for done, item in enumerate(items):
            if self.is_stopped:
                raise StoppedError
            self.what, self.done, self.total = what, done, total
            yield item


WATCHED: ContextVar[Progress | None] = ContextVar("progress", default=None)
"""Where this thread's loops report."""


def tracked(items: Iterable[Item], what: str, total: int = 0) -> Iterable[Item]:
    """Counts the items under a name such as "levels read". The work may be stopped between any two."""
    progress = WATCHED.get()
    return (
        progress.follow(items, what, len(items) if isinstance(items, Sized) else total) if progress else items
    )

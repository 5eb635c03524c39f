"""Long lists, a page at a time."""

from typing import Annotated, NamedTuple

from fastapi import Query

PAGE_SIZE = 48
PageNumber = Annotated[int, Query(ge=1, le=10_000_000)]


class Pages(NamedTuple):
    """Where a page stands in a list of `total` items."""

    number: int
    total: int

    @property
    def has_more(self) -> bool:
        return self.number * PAGE_SIZE < self.total

    @property
    def is_past_the_end(self) -> bool:
        return self.number > 1 and window(self.number)[1] >= self.total


def window(number: int) -> tuple[int, int]:
    """Returns a page's limit and offset."""
    return PAGE_SIZE, (number - 1) * PAGE_SIZE

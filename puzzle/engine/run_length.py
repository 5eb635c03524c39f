"""The run-length form of boards and of LURD: a count before a character or a group in parentheses."""

import re
from collections.abc import Iterator
from itertools import groupby

from puzzle.engine.errors import LimitError, NotationError
from puzzle.engine.limits import MAX_NESTING

_RUN = re.compile(r"([0-9]++)(.?)|([()]|[^0-9()]+)", re.DOTALL)
_MAX_COUNT_DIGITS = 12


def expanded_length(text: str, limit: int) -> int:
    """How long the text would become, found without expanding it. Counting stops once past `limit`."""
    length = 0
    repeats = [1]  # how often the contents of each open group appear in the result
    previous = ""
    for count, run in _runs(text):
        if run == "(":
            if len(repeats) > MAX_NESTING:
                raise LimitError(f"run-length groups are nested deeper than the limit of {MAX_NESTING}")
            repeats.append(repeats[-1] * count)
        elif run == ")":
            if len(repeats) == 1:
                raise NotationError("a ')' closes no group")
            if previous == "(":
                raise NotationError("a group is empty")
            repeats.pop()
        else:
            length += repeats[-1] * count * len(run)
            if length > limit:
                return length
        previous = run
    if len(repeats) > 1:
        raise NotationError("a '(' is never closed")
    return length


def expand(text: str) -> str:
    """The plain form of a text whose `expanded_length` was acceptable."""
    parts: list[str] = []
    open_groups: list[tuple[int, list[str]]] = []
    for count, run in _runs(text):
        if run == "(":
            open_groups.append((count, parts))
            parts = []
        elif run == ")":
            group = "".join(parts)
            group_count, parts = open_groups.pop()
            parts.append(group * group_count)
        else:
            parts.append(run * count)
    return "".join(parts)


def compress(text: str) -> str:
    runs = ((character, len(list(run))) for character, run in groupby(text))
    return "".join(f"{count}{character}" if count > 2 else character * count for character, count in runs)


def _runs(text: str) -> Iterator[tuple[int, str]]:
    for match in _RUN.finditer(text):
        digits, repeated, plain = match.groups()
        if plain:
            yield 1, plain
        elif repeated in ("", ")"):
            raise NotationError("a count has nothing after it to repeat")
        elif not (digits := digits.lstrip("0")):
            raise NotationError("a count is 0")
        else:
            # The first digits of a longer count already pass every limit, and int() is slow on the rest.
            yield int(digits[:_MAX_COUNT_DIGITS]), repeated

"""From a board as people write it to rows of plain XSB."""

import hashlib
import re
from collections.abc import Iterable

from puzzle.engine import run_length
from puzzle.engine.errors import LevelError, LimitError, NotationError
from puzzle.engine.limits import MAX_SIDE
from puzzle.engine.symbols import ALIASES, FLOOR

_TO_PLAIN = str.maketrans({**ALIASES, "\xa0": FLOOR})
_IS_RUN_LENGTH = re.compile(r"[0-9()]")
# Twice the largest board, since indentation and trailing floor are cropped only after expanding.
_MAX_EXPANDED = 2 * MAX_SIDE * (MAX_SIDE + 1)
_PAST_THE_LIMIT = f"larger than the limit of {MAX_SIDE} by {MAX_SIDE}"


def plain_rows(lines: Iterable[str]) -> list[str]:
    """Expands counts, puts in the plain symbols, and crops to the bounding box."""
    rows: list[str] = []
    allowance = _MAX_EXPANDED
    for line in lines:
        line = line.rstrip()
        if _IS_RUN_LENGTH.search(line):
            try:
                allowance -= run_length.expanded_length(line, allowance)
            except NotationError as error:
                raise LevelError(f"row {len(rows) + 1} is not valid run-length form: {error}") from None
            if allowance < 0:
                raise LimitError(f"the board is {_PAST_THE_LIMIT}")
            line = run_length.expand(line)
        if line.count("|") > 2 * MAX_SIDE:
            raise LimitError(f"the board is {_PAST_THE_LIMIT}")
        rows += line.expandtabs().translate(_TO_PLAIN).removesuffix("|").split("|")
    return _cropped([row.rstrip() for row in rows])


def board_id(rows: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(rows).encode(errors="replace")).hexdigest()[:16]


def _cropped(rows: list[str]) -> list[str]:
    filled = [y for y, row in enumerate(rows) if row]
    if not filled:
        return []
    indent = min(len(rows[y]) - len(rows[y].lstrip(" ")) for y in filled)
    width, height = max(map(len, rows)) - indent, filled[-1] + 1 - filled[0]
    if max(width, height) > MAX_SIDE:
        raise LimitError(f"the board is {width} by {height}, {_PAST_THE_LIMIT}")
    return [row[indent:] for row in rows[filled[0] : filled[-1] + 1]]

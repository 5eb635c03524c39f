"""Writing a board the way that its file writes boards."""

import re
from itertools import zip_longest

from puzzle.engine import run_length
from puzzle.engine.symbols import ALIASES, FLOOR, PAINTED_FLOOR, with_aliases

_FLOORS = with_aliases(FLOOR)
_COUNTS = re.compile(r"[0-9(|]")


def spelt_like(lines: list[str], old: list[str], new: list[str]) -> list[str]:
    """Returns lines for the rows `new`, with the indentation, symbols and counts that `lines` give `old`."""
    is_row_a_line, has_counts = len(lines) == len(old), _COUNTS.search("".join(lines))
    kept = dict(zip(old, lines, strict=True)) if is_row_a_line else {}
    drawn = [line.expandtabs() for line in lines]
    indent = min((len(line) - len(line.lstrip(_FLOORS)) for line in drawn if line.strip(_FLOORS)), default=0)
    spelling = {ALIASES.get(symbol, symbol): symbol for line in drawn for symbol in line.strip(_FLOORS)}

    def line_for(y: int, row: str) -> str:
        if row in kept:
            return lines[y] if old[y : y + 1] == [row] else kept[row]
        if has_counts:
            return run_length.compress(row.replace(FLOOR, PAINTED_FLOOR)) or PAINTED_FLOOR
        # A cell that is as it was keeps its spelling.
        cells = zip_longest(drawn[min(y, len(drawn) - 1)], FLOOR * indent + row, fillvalue="")
        line = "".join(a if ALIASES.get(a, a) == (b or FLOOR) else spelling.get(b, b) for a, b in cells)
        return line.rstrip() or PAINTED_FLOOR

    rows = [line_for(y, row) for y, row in enumerate(new)]
    return ["|".join(rows)] if has_counts and not is_row_a_line else rows

"""Writing a board the way that its file writes boards."""

import re
from collections import Counter

from puzzle.engine import run_length
from puzzle.engine.symbols import ALIASES, FLOOR, PAINTED_FLOOR, with_aliases
from puzzle.formats.text.line_edits import pair_up

_FLOORS = with_aliases(FLOOR)
_COUNTS = re.compile(r"[0-9(|]")


class BoardStyle:
    """How one board is written: its indentation, its symbols, and whether it has counts.

    `lines` are as the file has them, and `rows` are the plain rows that they were read as.
    """

    def __init__(self, lines: list[str], rows: list[str]) -> None:
        self._lines, self._rows = [line.expandtabs() for line in lines], rows
        text = "".join(self._lines)
        self._has_counts = bool(_COUNTS.search(text))
        self._is_row_a_line = len(lines) == len(rows)
        filled = [line for line in self._lines if line.strip(_FLOORS)]
        indent = min((len(line) - len(line.lstrip(_FLOORS)) for line in filled), default=0)
        self._indent = "" if self._has_counts or not filled else filled[0][:indent]
        drawn = [line[indent:] for line in filled]
        within = "".join(line.strip(_FLOORS) for line in drawn)
        around = Counter("".join(line.replace(line.strip(_FLOORS), "", 1) for line in drawn))
        usual_floor = PAINTED_FLOOR if self._has_counts else FLOOR
        floor = next((each for each in (PAINTED_FLOOR, FLOOR, "_") if each in within), usual_floor)
        self._outside = around.most_common(1)[0][0] if around else floor
        self._is_padded = self._outside != FLOOR and not self._has_counts and len(set(map(len, drawn))) == 1
        has_letters = any(symbol.isalpha() for symbol in text if symbol in ALIASES)
        letters = {symbol: alias for alias, symbol in ALIASES.items() if has_letters and alias.isalpha()}
        self._spelling = str.maketrans({**letters, FLOOR: floor})

    def lines_for(self, rows: list[str]) -> list[tuple[int | None, str]]:
        """Returns the rows in this style, each with the index of the line that it takes the place of."""
        if self._has_counts and not self._is_row_a_line:
            return [(0, "|".join(self._with_counts(row) for row in rows))]
        width = max(map(len, rows), default=0)
        return [(old, self._line(row, old, width)) for old, row in zip(self._pair(rows), rows, strict=True)]

    def _pair(self, rows: list[str]) -> list[int | None]:
        if not self._is_row_a_line:
            return [None] * len(rows)
        if len(rows) == len(self._rows):
            return list(range(len(rows)))
        return pair_up(self._rows, rows)

    def _line(self, row: str, old: int | None, width: int) -> str:
        if old is not None and self._rows[old] == row and not self._is_padded:
            return self._lines[old]
        if self._has_counts:
            bar = "|" if old is not None and self._lines[old].endswith("|") else ""
            return self._with_counts(row) + bar
        line = self._spelt(row).ljust(width if self._is_padded else 0, self._outside)
        if old is not None:
            # A cell that is as it was keeps its spelling.
            was = self._lines[old][len(self._indent) :].ljust(len(line), "\0")
            line = "".join(
                a if ALIASES.get(a, a) == ALIASES.get(b, b) else b for a, b in zip(was, line, strict=False)
            )
        return self._indent + (line if line.strip() else PAINTED_FLOOR)

    def _with_counts(self, row: str) -> str:
        return run_length.compress(self._spelt(row)) or PAINTED_FLOOR

    def _spelt(self, row: str) -> str:
        return row.lstrip().translate(self._spelling).rjust(len(row), self._outside)

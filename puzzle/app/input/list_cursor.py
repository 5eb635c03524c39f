"""The chosen item of a list."""

from dataclasses import dataclass


@dataclass
class ListCursor:
    """A choice in a list or a grid. The view sets `columns` and `rows` to what it has room for."""

    count: int
    index: int = 0
    columns: int = 1
    rows: int = 1
    _top_row: int = 0
    _rows_below: int = 0

    def key(self, chord: str) -> None:
        page = self.columns * self.rows
        steps = {"Up": -self.columns, "Down": self.columns, "PgUp": -page, "PgDn": page}
        steps |= {"Home": -self.count, "End": self.count, "Left": -1, "Right": 1}
        self.go_to(self.index + steps.get(chord, 0))

    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, self.count - 1))

    def reveal(self, index: int, rows_below: int) -> None:
        """Chooses an item, and brings it into view with as many of the rows below it as fit."""
        self.index, self._rows_below = index, rows_below

    def scroll(self, rows: int) -> None:
        """Scrolls, and moves the choice along so that it stays in view."""
        self._top_row += rows
        self.go_to(self.index + rows * self.columns)

    def visible(self) -> range:
        row, last_row = self.index // self.columns, (self.count - 1) // self.columns
        lowest, self._rows_below = min(row + min(self._rows_below, self.rows - 1), last_row), 0
        self._top_row = max(0, lowest - self.rows + 1, min(self._top_row, row, last_row - self.rows + 1))
        start = self._top_row * self.columns
        return range(start, min(self.count, start + self.rows * self.columns))

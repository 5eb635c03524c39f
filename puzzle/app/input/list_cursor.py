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
    _scrolled_from: int | None = None  # the choice, while the list is scrolled without regard to it

    def key(self, chord: str) -> None:
        page = self.columns * self.rows
        steps = {"Up": -self.columns, "Down": self.columns, "PgUp": -page, "PgDn": page}
        steps |= {"Home": -self.count, "End": self.count, "Left": -1, "Right": 1}
        if chord in steps:
            self.go_to(self.index + steps[chord])

    def go_to(self, index: int) -> None:
        self.index, self._scrolled_from = max(0, min(index, self.count - 1)), None

    def resize(self, count: int) -> None:
        """Keeps the choice inside a list that has changed its length, and leaves the scrolling alone."""
        self.count, self.index = count, max(0, min(self.index, count - 1))

    def reveal(self, index: int, rows_below: int) -> None:
        """Chooses an item, and brings it into view with as many of the rows below it as fit."""
        self.index, self._rows_below, self._scrolled_from = index, rows_below, None

    def scroll(self, rows: int) -> None:
        """Scrolls, and leaves the choice where it is."""
        self._top_row, self._scrolled_from = self._top_row + rows, self.index

    def scroll_to(self, part: float) -> None:
        """Scrolls so that this part of the way down the list is in the middle of the view."""
        self.scroll(round(part * self.count / self.columns - self.rows / 2) - self._top_row)

    def visible(self) -> range:
        row, last_row = self.index // self.columns, (self.count - 1) // self.columns
        if self._scrolled_from != self.index:
            lowest, self._rows_below = min(row + min(self._rows_below, self.rows - 1), last_row), 0
            self._top_row = max(lowest - self.rows + 1, min(self._top_row, row))
        self._top_row = max(0, min(self._top_row, last_row - self.rows + 1))
        start = self._top_row * self.columns
        return range(start, min(self.count, start + self.rows * self.columns))

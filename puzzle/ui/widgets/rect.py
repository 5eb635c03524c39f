"""Layout by cutting: each cut takes a strip off a rectangle, which keeps the rest."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Rect:
    """A rectangle in layout units, with `y` growing downward."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def cut_top(self, height: float, gap: float = 0) -> Rect:
        strip = Rect(self.left, self.top, self.width, height)
        self.top += height + gap
        self.height -= height + gap
        return strip

    def cut_bottom(self, height: float, gap: float = 0) -> Rect:
        strip = Rect(self.left, self.bottom - height, self.width, height)
        self.height -= height + gap
        return strip

    def cut_left(self, width: float, gap: float = 0) -> Rect:
        strip = Rect(self.left, self.top, width, self.height)
        self.left += width + gap
        self.width -= width + gap
        return strip

    def cut_right(self, width: float, gap: float = 0) -> Rect:
        strip = Rect(self.right - width, self.top, width, self.height)
        self.width -= width + gap
        return strip

    def columns(self, count: int, gap: float) -> list[Rect]:
        width = (self.width - gap * (count - 1)) / count
        return [
            Rect(self.left + index * (width + gap), self.top, width, self.height) for index in range(count)
        ]

    def grid(self, columns: int, rows: int, gap: float) -> list[Rect]:
        """Returns equal cells, row by row."""
        height = (self.height - gap * (rows - 1)) / rows
        strips = (Rect(self.left, self.top + row * (height + gap), self.width, height) for row in range(rows))
        return [cell for strip in strips for cell in strip.columns(columns, gap)]

    def inset(self, x: float, y: float) -> Rect:
        return Rect(self.left + x, self.top + y, self.width - 2 * x, self.height - 2 * y)

    def centred(self, width: float, height: float) -> Rect:
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def contains(self, point: tuple[float, float]) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

"""Smooth shapes at any size."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from puzzle.engine.move import Cell

Paint = tuple[int, ...]
Point = tuple[float, float]


def turned(direction: Cell, *points: Point) -> list[Point]:
    """Converts points given from the cell's centre, along the direction and across it."""
    dx, dy = direction
    return [(0.5 + along * dx - across * dy, 0.5 + along * dy + across * dx) for along, across in points]


class Drawing:
    """A square picture with coordinates from 0 to 1, drawn large and then reduced to smooth it."""

    def __init__(self, size: int, background: Paint = (0, 0, 0, 0)) -> None:
        self._factor = max(3 if size < 128 else 2, 96 // size)
        self._scale = size * self._factor
        self._image = Image.new("RGBA", (self._scale, self._scale), background)
        self._draw = ImageDraw.Draw(self._image)

    def box(
        self, left: float, top: float, right: float, bottom: float, paint: Paint, radius: float = 0
    ) -> None:
        self._draw.rounded_rectangle(
            self._bounds(left, top, right, bottom), round(radius * self._scale), paint
        )

    def oval(self, x: float, y: float, half_width: float, half_height: float, paint: Paint) -> None:
        self._draw.ellipse(
            self._bounds(x - half_width, y - half_height, x + half_width, y + half_height), paint
        )

    def disc(self, x: float, y: float, radius: float, paint: Paint) -> None:
        self.oval(x, y, radius, radius, paint)

    def polygon(self, points: Sequence[Point], paint: Paint) -> None:
        self._draw.polygon(self._scaled(points), paint)

    def stroke(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        """A line with round ends and joints."""
        self._draw.line(self._scaled(points), paint, round(width * self._scale))
        for x, y in points:
            self.disc(x, y, width / 2, paint)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._factor)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale - 0.5, y * self._scale - 0.5) for x, y in points]

    def _bounds(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        x0, y0, x1, y1 = (round(side * self._scale) for side in (left, top, right, bottom))
        return x0, y0, max(x0, x1 - 1), max(y0, y1 - 1)

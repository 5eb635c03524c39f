"""Which part of a board is in view. Lengths are in pixels, and the centre is in cells."""

import math
from collections.abc import Callable

from puzzle.engine.move import Cell

Point = tuple[float, float]

# In layout units.
_LARGEST_FITTED_TILE, _LARGEST_TILE, _NUDGE = 52, 120, 32
_ZOOM_STEP = 1.25


class Viewport:
    """Pans and zooms over an endless grid."""

    def __init__(self, bounds: Callable[[], tuple[int, int, int, int]]) -> None:
        """`bounds` gives the board's left, top, right and bottom, the last two just outside it."""
        self._bounds = bounds
        self._tile = 32
        self._centre: Point = (0, 0)
        self._view, self._scale = (1.0, 1.0), 1.0
        self._is_fitted = False

    @property
    def tile(self) -> int:
        """The side of a cell."""
        return self._tile

    def update(self, width: float, height: float, scale: float) -> None:
        """Takes the room that this frame gives the board. `scale` is the pixels in a layout unit."""
        if not self._is_fitted or (width, height) != self._view:
            self._view, self._scale, self._is_fitted = (width, height), scale, True
            left, top, right, bottom = self._bounds()
            fit = min(width / (right - left + 2), height / (bottom - top + 2), _LARGEST_FITTED_TILE * scale)
            self._tile, self._centre = max(2, int(fit)), ((left + right) / 2, (top + bottom) / 2)

    def fit(self) -> None:
        """Fits the board in view on the next frame."""
        self._is_fitted = False

    @property
    def origin(self) -> tuple[int, int]:
        """Where cell 0,0 is, from the view's top left corner."""
        (width, height), (x, y), tile = self._view, self._centre, self.tile
        return round(width / 2 - x * tile), round(height / 2 - y * tile)

    def cell_at(self, point: Point) -> Cell:
        (left, top), tile = self.origin, self.tile
        return math.floor((point[0] - left) / tile), math.floor((point[1] - top) / tile)

    def pan(self, dx: float, dy: float) -> None:
        self._centre = self._centre[0] - dx / self.tile, self._centre[1] - dy / self.tile

    def nudge(self, dx: int, dy: int) -> None:
        """Looks about one cell further that way."""
        step = max(self.tile, _NUDGE * self._scale)
        self.pan(-dx * step, -dy * step)

    def zoom(self, steps: int, at: Point | None = None) -> None:
        """Zooms in, or for negative steps out. What is under `at` stays there."""
        before = self.tile
        self._change_tile(steps)
        if at:
            growth = 1 - self.tile / before
            self.pan((at[0] - self._view[0] / 2) * growth, (at[1] - self._view[1] / 2) * growth)

    def _change_tile(self, steps: int) -> None:
        wanted = (math.ceil if steps > 0 else math.floor)(self._tile * _ZOOM_STEP**steps)
        self._tile = max(2, min(wanted, int(_LARGEST_TILE * self._scale)))

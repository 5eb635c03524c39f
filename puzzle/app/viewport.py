"""Which part of the editor's endless grid is in view. Lengths are in pixels."""

import math

from puzzle.app.play.animation import Point
from puzzle.editor.painting import Bounds
from puzzle.engine.move import Cell

_LARGEST_FITTED_TILE, _LARGEST_TILE, _ZOOM_STEP = 52, 120, 1.25


class Viewport:
    def __init__(self) -> None:
        self.tile = 32
        self._centre: Point = (0, 0)
        self._view, self._scale = (0.0, 0.0), 1.0
        self._is_fitted = False

    def fit(self) -> None:
        """At the next look."""
        self._is_fitted = False

    def look(self, width: float, height: float, scale: float, area: Bounds) -> None:
        if not self._is_fitted or (width, height) != self._view:
            self._view, self._scale, self._is_fitted = (width, height), scale, True
            left, top, right, bottom = area
            fit = min(width / (right - left + 2), height / (bottom - top + 2), _LARGEST_FITTED_TILE * scale)
            self.tile, self._centre = max(2, int(fit)), ((left + right) / 2, (top + bottom) / 2)

    @property
    def origin(self) -> tuple[int, int]:
        """Where cell 0,0 is, from the view's top left corner."""
        (width, height), (x, y) = self._view, self._centre
        return round(width / 2 - x * self.tile), round(height / 2 - y * self.tile)

    def cell_at(self, point: Point) -> Cell:
        left, top = self.origin
        return math.floor((point[0] - left) / self.tile), math.floor((point[1] - top) / self.tile)

    def pan(self, dx: float, dy: float) -> None:
        self._centre = self._centre[0] - dx / self.tile, self._centre[1] - dy / self.tile

    def nudge(self, dx: int, dy: int) -> None:
        step = max(self.tile, 32 * self._scale)
        self.pan(-dx * step, -dy * step)

    def zoom(self, steps: int, at: Point | None = None) -> None:
        """What is under `at` stays there."""
        dx, dy = (at[0] - self._view[0] / 2, at[1] - self._view[1] / 2) if at else (0, 0)
        self.pan(-dx, -dy)
        wanted = (math.ceil if steps > 0 else math.floor)(self.tile * _ZOOM_STEP**steps)
        self.tile = max(2, min(wanted, int(_LARGEST_TILE * self._scale)))
        self.pan(dx, dy)

"""The game's viewport."""

from collections.abc import Callable

from puzzle.app.viewport import Point, Viewport
from puzzle.engine.level import Level
from puzzle.engine.move import Cell, Direction
from puzzle.engine.turning import UPRIGHT, Turn

# In layout units. A board whose tiles would be below the smallest starts zoomed in on the player.
_SMALLEST_TILE, _COMFORTABLE_TILE, _LARGEST_FITTED_TILE, _LARGEST_TILE = 11, 28, 84, 140
_ZOOM_STEP = 1.3
_FOLLOW_MARGIN = 0.3


class Camera(Viewport):
    """A viewport that stays within the board, and follows the player when they move.

    It pans and zooms over the board as it is shown. All outside it speak of the level's own cells.
    """

    def __init__(self, level: Level, player: Callable[[], Point]) -> None:
        """`player` gives where the player is drawn."""
        super().__init__(lambda: (0, 0, level.width, level.height))
        self._size, self._player = (level.width, level.height), player
        self.turn, self._cells = UPRIGHT, self._size
        self._centre = level.player[0] + 0.5, level.player[1] + 0.5
        self._wanted_tile: float | None = None
        self._followed: Point | None = None

    def turn_to(self, turn: Turn) -> None:
        """Shows the board another way round, with the same cell in the middle."""
        middle = self.turn.inverse.cell((self._centre[0] - 0.5, self._centre[1] - 0.5), self._cells)
        self.turn, self._cells, self._followed = turn, turn.size(self._size), None
        x, y = self.shown(middle)
        self._centre = x + 0.5, y + 0.5

    def shown(self, cell: Point) -> Point:
        """Returns where a cell is shown, in cells from `origin`."""
        return self.turn.cell(cell, self._size)

    def cell_at(self, point: Point) -> Cell:
        return self.turn.inverse.cell(super().cell_at(point), self._cells)

    def meant(self, direction: Direction) -> Direction:
        """Returns the level's direction that is shown as this one."""
        return Direction(self.turn.inverse.step(direction.value))

    def update(self, width: float, height: float, scale: float) -> None:
        self._view, self._scale = (width, height), scale
        if (player := self.shown(self._player())) != self._followed:
            self._followed = player
            reach_x, reach_y = ((0.5 - _FOLLOW_MARGIN) * side / self.tile for side in self._view)
            x, y = player[0] + 0.5, player[1] + 0.5
            self._centre = (
                _clamp(self._centre[0], x - reach_x, x + reach_x),
                _clamp(self._centre[1], y - reach_y, y + reach_y),
            )
        self.pan(0, 0)

    @property
    def tile(self) -> int:
        if self._wanted_tile is not None:
            return max(self._fitted_tile, round(self._wanted_tile * self._scale))
        is_playable = self._fitted_tile >= _SMALLEST_TILE * self._scale
        return self._fitted_tile if is_playable else round(_COMFORTABLE_TILE * self._scale)

    def zoom(self, steps: int, at: Point | None = None) -> None:
        super().zoom(steps, at)
        if not at:
            self._followed = None  # which brings the player back into view

    def _change_tile(self, steps: int) -> None:
        before = self.tile
        wanted = before * _ZOOM_STEP**steps
        wanted = max(wanted, before + 1) if steps > 0 else min(wanted, before - 1)
        self._wanted_tile = 0 if wanted <= self._fitted_tile else min(wanted / self._scale, _LARGEST_TILE)

    def fit(self) -> None:
        """Shows the whole board, or if it is shown already, returns to the usual view."""
        self._wanted_tile = None if self._wanted_tile == 0 else 0
        self._followed = None

    def pan(self, dx: float, dy: float) -> None:
        tile, moved = self.tile, []
        for centre, shift, side, cells in zip(self._centre, (dx, dy), self._view, self._cells, strict=True):
            half_view = min(side / tile, cells) / 2
            moved.append(_clamp(centre - shift / tile, half_view, cells - half_view))
        self._centre = moved[0], moved[1]

    @property
    def _fitted_tile(self) -> int:
        fit = min(side / cells for side, cells in zip(self._view, self._cells, strict=True))
        return max(1, int(min(fit, _LARGEST_FITTED_TILE * self._scale)))


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))

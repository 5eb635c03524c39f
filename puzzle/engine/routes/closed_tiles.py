"""The rules of tiles, worked out once for the searches that need them for every cell."""

from functools import lru_cache

from puzzle.engine.level import Level
from puzzle.engine.move import STEPS
from puzzle.engine.rules import is_closed


@lru_cache(maxsize=8)
def closed_tiles(level: Level, *, is_pressed: bool, has_box: bool = False) -> dict[int, frozenset[int]]:
    """Returns the cells that refuse each step. Cells and steps are both given as `y * width + x`."""
    width = level.width
    return {
        dy * width + dx: frozenset(
            y * width + x
            for (x, y), tile in level.tiles.items()
            if is_closed(tile, (dx, dy), is_pressed=is_pressed, has_box=has_box)
        )
        for dx, dy in STEPS
    }

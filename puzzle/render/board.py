"""A picture of a board and its resting boxes, kept up to date cell by cell."""

from collections.abc import Set

from PIL import Image

from puzzle.engine.level import Level
from puzzle.engine.move import STEPS, Cell
from puzzle.render import tiles
from puzzle.render.palette import Palette

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class BoardPicture:
    """Of the whole board, or of the cells in `columns` and `rows`."""

    def __init__(
        self,
        level: Level,
        tile_size: int,
        palette: Palette,
        columns: range | None = None,
        rows: range | None = None,
        shaded: Set[Cell] = frozenset(),
    ) -> None:
        self.level = level
        self._shaded = shaded
        self.tile_size = tile_size
        self.palette = palette
        self.columns, self.rows = columns or range(level.width), rows or range(level.height)
        size = len(self.columns) * tile_size, len(self.rows) * tile_size
        self.image = Image.new("RGB", size, palette.background)
        self._boxes: Set[Cell] = frozenset()
        for y in self.rows:
            for x, symbol in zip(self.columns, level.rows[y][self.columns.start :], strict=False):
                if symbol == "#":
                    self._paint_wall(x, y)
                elif (x, y) in level.floor:
                    self.paint_floor(x, y, has_box=False)
                elif symbol != " ":
                    self._paint_scenery(x, y, symbol)

    def show_boxes(self, boxes: Set[Cell]) -> Set[Cell]:
        """Returns the cells that had to be painted again."""
        changed, self._boxes = boxes ^ self._boxes, boxes
        for x, y in changed:
            self.paint_floor(x, y, has_box=(x, y) in boxes)
        return changed

    def bounds(self, x: int, y: int) -> tuple[int, int, int, int]:
        size, column, row = self.tile_size, x - self.columns.start, y - self.rows.start
        return column * size, row * size, (column + 1) * size, (row + 1) * size

    def _paint_wall(self, x: int, y: int) -> None:
        walls = frozenset((dx, dy) for dx, dy in _AROUND if (x + dx, y + dy) in self.level.walls)
        floors = frozenset((dx, dy) for dx, dy in STEPS if (x + dx, y + dy) in self.level.floor)
        tile = tiles.wall(self.tile_size, self.palette, walls, floors, (x + 2 * y) % tiles.WALL_PATTERNS)
        self.image.paste(tile, self.bounds(x, y))

    def paint_floor(self, x: int, y: int, has_box: bool, is_lit: bool = False) -> None:
        is_goal = self.level.rows[y][x] in ".*+"
        is_under_wall = (x, y - 1) in self.level.walls
        tile = tiles.floor(self.tile_size, self.palette, (x + y) % 2 == 1, is_goal, is_under_wall)
        self.image.paste(tile, self.bounds(x, y))
        if (x, y) in self._shaded:
            shade = tiles.dead_square(self.tile_size, self.palette)
            self.image.paste(shade, self.bounds(x, y), shade)
        if is_lit:
            light = tiles.reachable(self.tile_size, self.palette)
            self.image.paste(light, self.bounds(x, y), light)
        if has_box:
            box = tiles.box(self.tile_size, self.palette, is_goal)
            self.image.paste(box, self.bounds(x, y), box)

    def _paint_scenery(self, x: int, y: int, symbol: str) -> None:
        """Faded, since it does not count."""
        backdrop = self.image.crop(self.bounds(x, y))
        self.paint_floor(x, y, has_box=symbol != ".")
        self.image.paste(Image.blend(backdrop, self.image.crop(self.bounds(x, y)), 0.4), self.bounds(x, y))

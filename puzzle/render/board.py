"""A picture of a board and its resting boxes, kept up to date cell by cell."""

from PIL import Image

from puzzle.engine.level import Level
from puzzle.engine.move import STEPS, Cell
from puzzle.render import tiles
from puzzle.render.palette import Palette

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class BoardPicture:
    def __init__(self, level: Level, tile_size: int, palette: Palette) -> None:
        self.level = level
        self.tile_size = tile_size
        self.palette = palette
        self.image = Image.new("RGB", (level.width * tile_size, level.height * tile_size), palette.background)
        self._boxes: frozenset[Cell] = frozenset()
        for y, row in enumerate(level.rows):
            for x, symbol in enumerate(row):
                if symbol == "#":
                    self._paint_wall(x, y)
                elif (x, y) in level.floor:
                    self._paint_floor(x, y, has_box=False)
                elif symbol != " ":
                    self._paint_scenery(x, y, symbol)

    def show_boxes(self, boxes: frozenset[Cell]) -> frozenset[Cell]:
        """Returns the cells that had to be painted again."""
        changed, self._boxes = boxes ^ self._boxes, boxes
        for x, y in changed:
            self._paint_floor(x, y, has_box=(x, y) in boxes)
        return changed

    def bounds(self, x: int, y: int) -> tuple[int, int, int, int]:
        size = self.tile_size
        return x * size, y * size, (x + 1) * size, (y + 1) * size

    def _paint_wall(self, x: int, y: int) -> None:
        walls = frozenset((dx, dy) for dx, dy in _AROUND if (x + dx, y + dy) in self.level.walls)
        floors = frozenset((dx, dy) for dx, dy in STEPS if (x + dx, y + dy) in self.level.floor)
        tile = tiles.wall(self.tile_size, self.palette, walls, floors, (x + 2 * y) % tiles.WALL_PATTERNS)
        self.image.paste(tile, self.bounds(x, y))

    def _paint_floor(self, x: int, y: int, has_box: bool) -> None:
        is_goal = self.level.rows[y][x] in ".*+"
        is_under_wall = (x, y - 1) in self.level.walls
        tile = tiles.floor(self.tile_size, self.palette, (x + y) % 2 == 1, is_goal, is_under_wall)
        self.image.paste(tile, self.bounds(x, y))
        if has_box:
            box = tiles.box(self.tile_size, self.palette, is_goal)
            self.image.paste(box, self.bounds(x, y), box)

    def _paint_scenery(self, x: int, y: int, symbol: str) -> None:
        """Faded, since it does not count."""
        backdrop = self.image.crop(self.bounds(x, y))
        self._paint_floor(x, y, has_box=symbol != ".")
        self.image.paste(Image.blend(backdrop, self.image.crop(self.bounds(x, y)), 0.4), self.bounds(x, y))

"""The one painter of boards, for the game, the editor, thumbnails and GIFs."""

from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from typing import Self

from PIL import Image, ImageDraw

from puzzle.engine.level import Level
from puzzle.engine.move import STEPS, Cell, Direction
from puzzle.engine.symbols import (
    BOXES,
    BRIDGE_DOWN,
    BRIDGE_UP,
    BRIDGES,
    GOALS,
    PAINTED_FLOOR,
    PLAYERS,
    SPIKES,
    SWITCH,
    VOID,
    WALL,
)
from puzzle.engine.turning import UPRIGHT, Turn
from puzzle.render import mechanisms, tiles
from puzzle.render.cables import Cables, cables
from puzzle.render.palette import Colour, Palette, mix
from puzzle.render.swing import lift_at_start

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
_SMALLEST_DRAWN_TILE = 7


class BoardPicture:
    """A picture of a board or a part of one, kept up to date cell by cell. It starts with no boxes.

    Cells are always the board's own. A `turn` changes where each is painted, and the art stays upright.
    """

    def __init__(
        self,
        board: Sequence[str],
        floor: Set[Cell],
        tile_size: int,
        palette: Palette,
        columns: range | None = None,
        rows: range | None = None,
        *,
        shaded: Set[Cell] = frozenset(),
        ghosts: Set[Cell] = frozenset(),
        cables: Cables = frozenset(),
        pattern_offset: Cell = (0, 0),
        shows_grid: bool = False,
        turn: Turn = UPRIGHT,
    ) -> None:
        """Pieces that are not on `floor` are scenery. `pattern_offset` lines up a board's parts."""
        self._board, self._floor, self._shaded, self._offset = board, floor, shaded, pattern_offset
        self.tile_size, self.palette = tile_size, palette
        self.columns, self.rows = columns or range(max(map(len, board))), rows or range(len(board))
        self._turn, self._size = turn, (len(self.columns), len(self.rows))
        self._around = {turn.step(offset): offset for offset in _AROUND}  # by the way that each is shown
        size = turn.size((len(self.columns) * tile_size, len(self.rows) * tile_size))
        self.image = Image.new("RGB", size, palette.background)
        self._boxes: Set[Cell] = frozenset()
        self._cables, self._ghosts = dict(cables), ghosts
        self.lifts: Mapping[Cell, int] = {}
        """How `paint_floor` paints each drawbridge. One that is left out is as it starts."""
        left, top = max(0, self.columns.start - 1), max(0, self.rows.start - 1)
        self._walls = {
            (x, y)
            for y, row in enumerate(board[top : self.rows.stop + 1], top)
            for x, symbol in enumerate(row[left : self.columns.stop + 1], left)
            if symbol == WALL
        }
        for y in self.rows:
            for x, symbol in zip(self.columns, board[y][self.columns.start :], strict=False):
                if symbol == WALL:
                    self._paint_wall(x, y)
                elif (x, y) in floor:
                    self.paint_floor(x, y, has_box=False)
                elif symbol != VOID:
                    self._paint_scenery(x, y, symbol)
                elif shows_grid:
                    self.image.paste(_grid_cell(tile_size, palette), self.bounds(x, y))

    @classmethod
    def of_level(cls, level: Level, tile_size: int, palette: Palette) -> Self:
        return cls(level.rows, level.floor, tile_size, palette, cables=cables(level.rows))

    def show_boxes(self, boxes: Set[Cell], lifts: Mapping[Cell, int]) -> None:
        """Paints the boxes here and nowhere else, and the bridges so lifted."""
        changed = boxes ^ self._boxes | {cell for cell, _ in lifts.items() - self.lifts.items()}
        self._boxes, self.lifts = boxes, lifts
        for x, y in changed:
            self.paint_floor(x, y, has_box=(x, y) in boxes)

    def paint_player(self, x: int, y: int) -> None:
        is_on_goal = (x, y) in self._floor and self._board[y][x] in GOALS  # backwards, it may be anywhere
        self._lay(tiles.player(self.tile_size, self.palette, Direction.DOWN.value, False, is_on_goal), x, y)

    def paint_floor(self, x: int, y: int, has_box: bool, is_lit: bool = False) -> None:
        size, palette, symbol = self.tile_size, self.palette, self._board[y][x]
        is_goal, is_dark = symbol in GOALS, (x + y + sum(self._offset)) % 2 == 1
        shown, (dx, dy) = self._turn.step, self._around[0, -1]
        is_under_wall = (x + dx, y + dy) in self._walls
        self.image.paste(tiles.floor(size, palette, is_dark, is_goal, is_under_wall), self.bounds(x, y))
        if symbol in SPIKES:
            self._lay(mechanisms.spikes(size, palette, shown(SPIKES[symbol])), x, y)
        elif symbol == SWITCH:
            self._lay(mechanisms.switch(size, palette), x, y)
        elif symbol in BRIDGES:
            self._lay(mechanisms.bridge(size, palette, self.lifts.get((x, y), lift_at_start(symbol))), x, y)
        elif (x, y) in self._cables and not is_goal:
            self._lay(mechanisms.cable(size, palette, frozenset(map(shown, self._cables[x, y]))), x, y)
        if (x, y) in self._shaded:
            self._lay(tiles.dead_square(size, palette), x, y)
        if (x, y) in self._ghosts:
            self._lay(tiles.ghost(size, palette), x, y)
        if is_lit:
            self._lay(tiles.reachable(size, palette), x, y)
        if has_box:
            self._lay(tiles.box(size, palette, is_goal), x, y)
            if symbol in SPIKES:
                self._lay(mechanisms.spikes_badge(size, palette, shown(SPIKES[symbol])), x, y)

    def bounds(self, x: int, y: int) -> tuple[int, int, int, int]:
        size = self.tile_size
        column, row = self._turn.cell((x - self.columns.start, y - self.rows.start), self._size)
        return column * size, row * size, (column + 1) * size, (row + 1) * size

    def _lay(self, tile: Image.Image, x: int, y: int) -> None:
        self.image.paste(tile, self.bounds(x, y), tile)

    def _paint_wall(self, x: int, y: int) -> None:
        around = {shown: (x + dx, y + dy) for shown, (dx, dy) in self._around.items()}
        walls = frozenset(shown for shown, cell in around.items() if cell in self._walls)
        floors = frozenset(shown for shown in STEPS if around[shown] in self._floor)
        pattern = (x + self._offset[0] + 2 * (y + self._offset[1])) % tiles.WALL_PATTERNS
        self.image.paste(tiles.wall(self.tile_size, self.palette, walls, floors, pattern), self.bounds(x, y))

    def _paint_scenery(self, x: int, y: int, symbol: str) -> None:
        """Paints a piece faded, since it does not count."""
        backdrop = self.image.crop(self.bounds(x, y))
        self.paint_floor(x, y, has_box=symbol in BOXES)
        self.image.paste(Image.blend(backdrop, self.image.crop(self.bounds(x, y)), 0.4), self.bounds(x, y))


def draft_picture(
    board: tuple[str, ...], pattern_offset: Cell, size: int, palette: Palette, cables: Cables = frozenset()
) -> Image.Image:
    """Paints rows as the editor holds them. The outermost cells are left out, and only shape the walls."""
    width, height = len(board[0]) - 2, len(board) - 2
    if size < _SMALLEST_DRAWN_TILE:
        plain = one_pixel_a_cell(board, palette, draft_background(palette)).crop(
            (1, 1, width + 1, height + 1)
        )
        return plain.resize((width * size, height * size), Image.Resampling.NEAREST)
    cells = ((x, y, symbol) for y, row in enumerate(board) for x, symbol in enumerate(row))
    floor = {(x, y): symbol for x, y, symbol in cells if symbol not in (WALL, VOID)}
    columns, rows = range(1, width + 1), range(1, height + 1)
    picture = BoardPicture(
        board,
        floor.keys(),
        size,
        palette,
        columns,
        rows,
        cables=cables,
        pattern_offset=pattern_offset,
        shows_grid=True,
    )
    for (x, y), symbol in floor.items():
        if symbol in BOXES:
            picture.paint_floor(x, y, has_box=True)
        elif symbol in PLAYERS:
            picture.paint_player(x, y)
    return picture.image


def draft_background(palette: Palette) -> Colour:
    return mix(palette.background, palette.text, 0.05)


def plain_colours(palette: Palette) -> dict[str, Colour]:
    """Returns the colour of each symbol, for cells that are too small for their pictures."""
    colours = {
        PAINTED_FLOOR: palette.floor,
        WALL: palette.wall,
        SWITCH: palette.switch,
        BRIDGE_UP: palette.water,
    }
    colours |= dict.fromkeys(SPIKES, palette.spikes) | {BRIDGE_DOWN: mix(palette.floor, palette.water, 0.4)}
    for symbols, colour in ((BOXES, palette.box), (GOALS, palette.goal), (PLAYERS, palette.player)):
        colours |= dict.fromkeys(symbols, colour)
    return colours


def one_pixel_a_cell(board: Sequence[str], palette: Palette, background: Colour) -> Image.Image:
    """Paints rows of one length, in which a space is nothing and floor is painted floor."""
    colours = plain_colours(palette) | {VOID: background}
    image = Image.frombytes("P", (len(board[0]), len(board)), "".join(board).encode("ascii", "replace"))
    image.putpalette([part for code in range(128) for part in colours.get(chr(code), palette.floor)])
    return image.convert("RGB")


@lru_cache(maxsize=8)
def _grid_cell(size: int, palette: Palette) -> Image.Image:
    image = Image.new("RGB", (size, size), mix(palette.background, palette.text, 0.03))
    ImageDraw.Draw(image).rectangle(
        (0, 0, size - 1, size - 1), outline=mix(palette.background, palette.text, 0.09)
    )
    return image

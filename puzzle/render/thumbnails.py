"""Still pictures: thumbnails, and the parts from which a browser draws a replay."""

import io
from functools import cache

from PIL import Image, ImageDraw

from puzzle.engine.level import Level
from puzzle.engine.move import STEPS, Cell, Direction
from puzzle.render import tiles
from puzzle.render.board import BoardPicture
from puzzle.render.palette import DEFAULT_PALETTE, Palette

_PIECE_SIZE = 96
# Tiles are drawn at few sizes and then scaled, so that many pictures share the same cached tiles.
_TILE_SIZES = (8, 16, 32, 48, 64, 96)
_SMALLEST_DRAWN_TILE = 4


def position_picture(
    level: Level, player: Cell, boxes: frozenset[Cell], width: int, height: int, palette: Palette
) -> Image.Image:
    """As large as fits."""
    fit = min(width / level.width, height / level.height, _TILE_SIZES[-1])
    if fit < _SMALLEST_DRAWN_TILE:
        image = _one_pixel_a_cell(level, player, boxes, palette)
    else:
        board = BoardPicture(level, next(size for size in _TILE_SIZES if size >= fit), palette)
        board.show_boxes(boxes)
        figure = tiles.player(board.tile_size, palette, Direction.DOWN.value, False, player in level.goals)
        board.image.paste(figure, board.bounds(*player), figure)
        image = board.image
    fitted = max(1, round(level.width * fit)), max(1, round(level.height * fit))
    return image.resize(fitted, Image.Resampling.HAMMING)


def _one_pixel_a_cell(level: Level, player: Cell, boxes: frozenset[Cell], palette: Palette) -> Image.Image:
    image = Image.new("RGB", (level.width, level.height), palette.background)
    layers = [
        (level.walls, palette.wall),
        (level.floor, palette.floor),
        (boxes, palette.box),
        (level.goals, palette.goal),
        ([player], palette.player),
    ]
    for cells, colour in layers:
        ImageDraw.Draw(image).point(list(cells), colour)
    return image


def thumbnail_png(level: Level) -> bytes:
    return _png(position_picture(level, level.player, level.boxes, 520, 400, DEFAULT_PALETTE))


def empty_board_png(level: Level) -> bytes:
    size = max(4, min(_PIECE_SIZE, 1200 // max(level.width, level.height)))
    return _png(BoardPicture(level, size, DEFAULT_PALETTE).image)


@cache
def pieces_png() -> bytes:
    """In a row: a box, a box on a goal, the player facing up, down, left and right, and the happy player."""
    pieces = [tiles.box(_PIECE_SIZE, DEFAULT_PALETTE, is_on_goal) for is_on_goal in (False, True)]
    pieces += [tiles.player(_PIECE_SIZE, DEFAULT_PALETTE, facing, False) for facing in STEPS]
    pieces.append(tiles.player(_PIECE_SIZE, DEFAULT_PALETTE, Direction.DOWN.value, True))
    sheet = Image.new("RGBA", (_PIECE_SIZE * len(pieces), _PIECE_SIZE))
    for index, piece in enumerate(pieces):
        sheet.paste(piece, (index * _PIECE_SIZE, 0))
    return _png(sheet)


def _png(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()

"""Still pictures: thumbnails, and the parts from which a browser draws a replay."""

import io
from functools import cache

from PIL import Image

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import STEPS, Direction
from puzzle.render import tiles
from puzzle.render.board import BoardPicture
from puzzle.render.palette import DEFAULT_PALETTE, Palette

_PIECE_SIZE = 96
# Tiles are drawn at few sizes and then scaled, so that many pictures share the same cached tiles.
_TILE_SIZES = (2, 4, 8, 16, 32, 48, 64, 96)


def position_picture(game: Game, width: int, height: int, palette: Palette = DEFAULT_PALETTE) -> Image.Image:
    """The game's position, as large as fits."""
    level = game.level
    fit = min(width / level.width, height / level.height, _TILE_SIZES[-1])
    size = next(size for size in _TILE_SIZES if size >= fit)
    board = BoardPicture(level, size, palette)
    board.show_boxes(game.boxes)
    player = tiles.player(size, palette, Direction.DOWN.value, game.solved, game.player in level.goals)
    board.image.paste(player, board.bounds(*game.player), player)
    fitted = max(1, round(level.width * fit)), max(1, round(level.height * fit))
    return board.image.resize(fitted, Image.Resampling.LANCZOS)


def thumbnail_png(level: Level) -> bytes:
    return _png(position_picture(Game(level), 520, 400))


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

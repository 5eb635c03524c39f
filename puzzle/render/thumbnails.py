"""Still pictures of positions and drafts."""

import io

from PIL import Image

from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.engine.symbols import PAINTED_FLOOR, VOID, WALL
from puzzle.engine.turning import UPRIGHT, Turn, mirrored
from puzzle.render.board import BoardPicture, draft_background, draft_picture, one_pixel_a_cell
from puzzle.render.cables import cables
from puzzle.render.palette import DEFAULT_PALETTE, Palette, with_look
from puzzle.render.swing import bridge_lifts

# Tiles are drawn at few sizes and then scaled, so that many pictures share the same cached tiles.
_TILE_SIZES = (8, 16, 32, 48, 64, 96)
_SMALLEST_DRAWN_TILE = 4
_PREVIEW_SIZE = 1200, 630


def position_picture(
    level: Level,
    player: Cell,
    boxes: frozenset[Cell],
    width: int,
    height: int,
    palette: Palette,
    turn: Turn = UPRIGHT,
    part: tuple[range, range] | None = None,
) -> Image.Image:
    """Paints a position, or the `part` of it in these columns and rows, as large as fits."""
    columns, rows = part or (range(level.width), range(level.height))
    across, down = turn.size((len(columns), len(rows)))
    fit = min(width / across, height / down, _TILE_SIZES[-1])
    if fit < _SMALLEST_DRAWN_TILE:
        plain = _with_painted_floor(level, player, boxes, columns, rows)
        image = one_pixel_a_cell(mirrored(plain) if turn.is_mirrored else plain, palette, palette.background)
        image = image.rotate(-90 * turn.quarters, expand=True)
    else:
        size = next(size for size in _TILE_SIZES if size >= fit)
        board = BoardPicture(
            level.rows, level.floor, size, palette, columns, rows, cables=cables(level.rows), turn=turn
        )
        in_part = {(x, y) for x, y in boxes if x in columns and y in rows}
        board.show_boxes(in_part, bridge_lifts(level, player, boxes))
        board.paint_player(*player)
        image = board.image
    fitted = max(1, round(across * fit)), max(1, round(down * fit))
    return image.resize(fitted, Image.Resampling.HAMMING)


def _with_painted_floor(
    level: Level, player: Cell, boxes: frozenset[Cell], columns: range, rows: range
) -> list[str]:
    """Returns a part of the position's rows with their floor marked, and without scenery."""
    drawn, floor = level.draw(player, boxes), level.floor
    return [
        "".join(
            symbol if symbol == WALL or (x, y) in floor else VOID
            for x, symbol in zip(
                columns,
                drawn[y].ljust(level.width).replace(VOID, PAINTED_FLOOR)[columns.start :],
                strict=False,
            )
        )
        for y in rows
    ]


def draft_thumbnail(rows: tuple[str, ...], palette: Palette, width: int, height: int) -> Image.Image:
    """Paints rows as the editor holds them, in the middle of a picture of this size."""
    fit = min(width / len(rows[0]), height / len(rows))
    fitted = max(1, int(len(rows[0]) * fit)), max(1, int(len(rows) * fit))
    if fit < 3:
        board = one_pixel_a_cell(rows, palette, draft_background(palette))
    else:
        edge = VOID * (len(rows[0]) + 2)
        framed = (edge, *(VOID + row + VOID for row in rows), edge)
        board = draft_picture(framed, (0, 0), 16 if fit < 16 else 64, palette, cables(framed))
    image = Image.new("RGB", (width, height), palette.background)
    image.paste(
        board.resize(fitted, Image.Resampling.HAMMING), ((width - fitted[0]) // 2, (height - fitted[1]) // 2)
    )
    return image


def thumbnail_png(level: Level, look: str = "") -> bytes:
    return _png(
        position_picture(level, level.player, level.boxes, 520, 400, with_look(DEFAULT_PALETTE, look))
    )


def notebook_png(level: Level, player: Cell, boxes: frozenset[Cell]) -> bytes:
    width, height = (min(40 * cells, 800) for cells in (level.width, level.height))
    return _png(position_picture(level, player, boxes, width, height, DEFAULT_PALETTE))


def preview_png(level: Level, look: str = "") -> bytes:
    """Paints a level in the middle of a picture of the shape that links' previews have."""
    palette, (width, height) = with_look(DEFAULT_PALETTE, look), _PREVIEW_SIZE
    board = position_picture(level, level.player, level.boxes, width - 60, height - 60, palette)
    picture = Image.new("RGB", _PREVIEW_SIZE, palette.background)
    picture.paste(board, ((width - board.width) // 2, (height - board.height) // 2))
    return _png(picture)


def _png(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()

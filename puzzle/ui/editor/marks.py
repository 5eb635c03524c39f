"""Pictures of the analysis's findings, for the board and for the checks that explain it."""

from functools import lru_cache

from PIL import Image

from puzzle.app.editor.report import Mark
from puzzle.engine.move import Cell
from puzzle.engine.symbols import VOID
from puzzle.render.drawing import Drawing, turned
from puzzle.render.palette import Palette
from puzzle.ui.widgets import shapes

_WHITE = 255, 255, 255


def shading(rows: tuple[str, ...], size: int, palette: Palette) -> Image.Image:
    image = Image.new("RGBA", (len(rows[0]) * size, len(rows) * size))
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol != VOID:
                image.paste(_shade(Mark(symbol), size, palette), (x * size, y * size))
    return image


def arrow(mark: Mark, direction: Cell, size: int, palette: Palette) -> Image.Image:
    """An arrow at the edge that a box is pushed over, so that a cell has room for one each way."""
    return _arrow(mark, direction, 0.32, 0.17, size, palette)


def sample(mark: Mark, palette: Palette, width: int, height: int) -> Image.Image:
    """A mark as it looks on the floor."""
    size = min(width, height)
    if mark in (Mark.FORCED, Mark.SHORTCUT):
        picture = _arrow(mark, (1, 0), 0, 0.42, size, palette)
    else:
        picture = _shade(mark, size, palette)
    return Image.alpha_composite(shapes.panel(size, size, size // 6, palette.floor), picture)


def _arrow(mark: Mark, direction: Cell, at: float, reach: float, size: int, palette: Palette) -> Image.Image:
    drawing, back = Drawing(size), at - 0.7 * reach
    corners = turned(direction, (at + 0.8 * reach, 0), (back, reach), (back, -reach))
    if mark is Mark.SHORTCUT:  # so that colour is not the only sign
        corners.insert(2, *turned(direction, (back + reach / 2, 0)))
    drawing.stroke([*corners, corners[0]], 0.05, _WHITE)
    drawing.polygon(corners, palette.danger if mark is Mark.SHORTCUT else palette.hint)
    return drawing.finish()


@lru_cache(maxsize=16)
def _shade(mark: Mark, size: int, palette: Palette) -> Image.Image:
    if mark is Mark.SPARE:
        drawing = Drawing(size, (*palette.wall, 60))
        for offset in (-0.67, -0.33, 0, 0.33, 0.67):
            drawing.stroke([(offset - 1, -1), (offset + 2, 2)], max(0.03, 1 / size), (*palette.wall, 150))
        return drawing.finish()
    drawing = Drawing(size)
    for width, colour in (0.11, _WHITE), (max(0.06, 1.5 / size), palette.danger):
        drawing.stroke([(0.07, 0.07), (0.93, 0.07), (0.93, 0.93), (0.07, 0.93), (0.07, 0.07)], width, colour)
        drawing.stroke([(0.07, 0.93), (0.93, 0.07)], width, colour)
    return drawing.finish()

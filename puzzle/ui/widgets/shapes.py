"""Pictures of panels, icons and other parts of the screen."""

import math
from enum import Enum

from PIL import Image

from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.engine.solutions.medals import Medal
from puzzle.render.drawing import Drawing, Paint, Point
from puzzle.render.palette import Colour, Palette, mix
from puzzle.render.thumbnails import position_picture


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[Point]:
    angles = map(math.radians, range(start, end + 1, 10))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _star(x: float, y: float, radius: float) -> list[Point]:
    corners = ((math.radians(36 * step), radius * (0.45 if step % 2 else 1)) for step in range(11))
    return [(x + reach * math.sin(angle), y - reach * math.cos(angle)) for angle, reach in corners]


def _mirrored(strokes: list[list[Point]]) -> list[list[Point]]:
    return [[(1 - x, y) for x, y in stroke] for stroke in strokes]


_UNDO = [
    [(0.14, 0.36), *_arc(0.62, 0.6, 0.24, -90, 90), (0.36, 0.84)],
    [(0.34, 0.16), (0.14, 0.36), (0.34, 0.56)],
]
_RECTANGLE = [[(0.1, 0.2), (0.9, 0.2), (0.9, 0.8), (0.1, 0.8), (0.1, 0.2)]]


class Icon(Enum):
    """A small picture for a button: its strokes, and whether the first is filled."""

    UNDO = _UNDO, False
    REDO = _mirrored(_UNDO), False
    RESTART = (
        [[(0.14, 0.36), *_arc(0.52, 0.52, 0.35, -130, 160)], [(0.14, 0.12), (0.14, 0.38), (0.4, 0.38)]],
        False,
    )
    MENU = [[(0.14, y), (0.86, y)] for y in (0.24, 0.5, 0.76)], False
    LOCK = (
        [
            [(0.22, 0.48), (0.78, 0.48), (0.78, 0.86), (0.22, 0.86), (0.22, 0.48)],
            _arc(0.5, 0.36, 0.19, 150, 390),
        ],
        True,
    )
    UP = [[(0.2, 0.64), (0.5, 0.34), (0.8, 0.64)]], False
    DOWN = [[(0.2, 0.36), (0.5, 0.66), (0.8, 0.36)]], False
    CROSS = [[(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)]], False
    PLAY = [[(0.28, 0.2), (0.8, 0.5), (0.28, 0.8), (0.28, 0.2)]], True
    REWIND = [[(x + 0.3, 0.2), (x, 0.5), (x + 0.3, 0.8)] for x in (0.16, 0.52)], False
    PAUSE = [[(0.33, 0.2), (0.33, 0.8)], [(0.67, 0.2), (0.67, 0.8)]], False
    TICK = [[(0.16, 0.54), (0.4, 0.78), (0.86, 0.26)]], False
    FOLDER = (
        [[(0.08, 0.2), (0.38, 0.2), (0.5, 0.33), (0.92, 0.33), (0.92, 0.82), (0.08, 0.82), (0.08, 0.2)]],
        True,
    )
    PEN = [[(0.1 + step / 25, 0.5 - 0.26 * math.sin(step * math.pi / 10)) for step in range(21)]], False
    LINE = [[(0.14, 0.84), (0.86, 0.16)]], False
    RECTANGLE = _RECTANGLE, True
    HOLLOW_RECTANGLE = _RECTANGLE, False
    FILL = [[(0.5, 0.1), *_arc(0.5, 0.62, 0.27, -30, 210), (0.5, 0.1)]], True
    SEARCH = [_arc(0.42, 0.42, 0.28, 0, 360), [(0.64, 0.64), (0.88, 0.88)]], False
    FORK = (
        [
            [(0.25, 0.08), (0.25, 0.92)],
            [(0.25, 0.28), *_arc(0.55, 0.35, 0.3, 90, 180)[::-1], (0.86, 0.65)],
            [(0.68, 0.46), (0.88, 0.65), (0.68, 0.84)],
        ],
        False,
    )
    FLAG = [[(0.25, 0.12), (0.85, 0.34), (0.25, 0.56)], [(0.25, 0.12), (0.25, 0.92)]], True
    STAR = [_star(0.5, 0.54, 0.42)], True
    FILE = [[(0.2, 0.1), (0.58, 0.1), (0.8, 0.32), (0.8, 0.9), (0.2, 0.9), (0.2, 0.1)]], False


_MEDALS: dict[Medal, tuple[Colour, list[tuple[float, float, float]]]] = {
    Medal.GOLD: ((250, 204, 76), [(0.5, 0.48, 0.14), (0.36, 0.7, 0.14), (0.64, 0.7, 0.14)]),
    Medal.SILVER: ((206, 214, 226), [(0.36, 0.62, 0.14), (0.64, 0.62, 0.14)]),
    Medal.BRONZE: ((212, 142, 92), [(0.5, 0.62, 0.2)]),
}


def icon(which: Icon, size: int, colour: Colour) -> Image.Image:
    drawing, (strokes, is_filled) = Drawing(size), which.value
    for stroke in strokes:
        drawing.stroke(stroke, 0.12, colour)
    if is_filled:
        drawing.polygon(strokes[0], colour)
    return drawing.finish()


def medal(kind: Medal, width: int, height: int) -> Image.Image:
    """A disc on a ribbon. It has from one to three stars, so that colour is not the only sign."""
    drawing, (colour, stars) = Drawing(min(width, height)), _MEDALS[kind]
    drawing.polygon([(0.2, 0), (0.44, 0), (0.62, 0.34), (0.38, 0.34)], (178, 70, 70))
    drawing.polygon([(0.56, 0), (0.8, 0), (0.62, 0.34), (0.38, 0.34)], (226, 98, 92))
    drawing.disc(0.5, 0.61, 0.38, mix(colour, (60, 36, 16), 0.3))
    drawing.disc(0.5, 0.61, 0.33, colour)
    for x, y, radius in stars:
        drawing.polygon(_star(x, y, radius), mix(colour, (60, 36, 16), 0.6))
    return drawing.finish()


def medal_colour(kind: Medal) -> Colour:
    return _MEDALS[kind][0]


def disc(colour: Colour, width: int, height: int) -> Image.Image:
    drawing = Drawing(min(width, height), (*colour, 0))
    drawing.disc(0.5, 0.5, 0.5, colour)
    return drawing.finish()


def panel(width: int, height: int, radius: int, colour: Paint) -> Image.Image:
    image = Image.new("RGBA", (width, height), colour)
    if radius := min(radius, width // 2, height // 2):
        drawing = Drawing(2 * radius)
        drawing.disc(0.5, 0.5, 0.5, colour)
        disc = drawing.finish()
        for right in (0, 1):
            for low in (0, 1):
                corner = disc.crop((right * radius, low * radius, (right + 1) * radius, (low + 1) * radius))
                image.paste(corner, (right * (width - radius), low * (height - radius)))
    return image


def thumbnail(
    level: Level, player: Cell, boxes: frozenset[Cell], palette: Palette, width: int, height: int
) -> Image.Image:
    image, margin = panel(width, height, height // 16, palette.background), max(1, height // 16)
    board = position_picture(
        level, player, boxes, max(1, width - 2 * margin), max(1, height - 2 * margin), palette
    )
    image.paste(board, ((width - board.width) // 2, (height - board.height) // 2))
    return image


def marks(columns: bytes, colour: Colour, width: int, height: int) -> Image.Image:
    """Upright lines, at each column whose byte is 255."""
    image = Image.new("RGBA", (width, height), colour)
    image.putalpha(
        Image.frombytes("L", (len(columns), 1), columns).resize((width, height), Image.Resampling.NEAREST)
    )
    return image

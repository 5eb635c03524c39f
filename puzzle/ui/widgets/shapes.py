"""Pictures of panels, icons and other parts of the screen."""

import math
from enum import Enum, auto

from PIL import Image

from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.render.drawing import Drawing, Paint, Point
from puzzle.render.palette import Colour, Palette
from puzzle.render.thumbnails import position_picture


class Icon(Enum):
    """A small picture for a button."""

    UNDO = auto()
    REDO = auto()
    RESTART = auto()
    UP = auto()
    DOWN = auto()
    CROSS = auto()
    PLAY = auto()
    PAUSE = auto()
    TICK = auto()
    FOLDER = auto()
    FILE = auto()
    PEN = auto()
    LINE = auto()
    RECTANGLE = auto()
    HOLLOW_RECTANGLE = auto()
    FILL = auto()
    SEARCH = auto()


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[Point]:
    angles = map(math.radians, range(start, end + 1, 10))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _mirrored(strokes: list[list[Point]]) -> list[list[Point]]:
    return [[(1 - x, y) for x, y in stroke] for stroke in strokes]


_UNDO = [
    [(0.14, 0.36), *_arc(0.62, 0.6, 0.24, -90, 90), (0.36, 0.84)],
    [(0.34, 0.16), (0.14, 0.36), (0.34, 0.56)],
]
_RECTANGLE = [[(0.1, 0.2), (0.9, 0.2), (0.9, 0.8), (0.1, 0.8), (0.1, 0.2)]]
_STROKES: dict[Icon, list[list[Point]]] = {
    Icon.UNDO: _UNDO,
    Icon.REDO: _mirrored(_UNDO),
    Icon.RESTART: [
        [(0.14, 0.36), *_arc(0.52, 0.52, 0.35, -130, 160)],
        [(0.14, 0.12), (0.14, 0.38), (0.4, 0.38)],
    ],
    Icon.UP: [[(0.2, 0.64), (0.5, 0.34), (0.8, 0.64)]],
    Icon.DOWN: [[(0.2, 0.36), (0.5, 0.66), (0.8, 0.36)]],
    Icon.CROSS: [[(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)]],
    Icon.PLAY: [[(0.28, 0.2), (0.8, 0.5), (0.28, 0.8), (0.28, 0.2)]],
    Icon.PAUSE: [[(0.33, 0.2), (0.33, 0.8)], [(0.67, 0.2), (0.67, 0.8)]],
    Icon.TICK: [[(0.16, 0.54), (0.4, 0.78), (0.86, 0.26)]],
    Icon.FOLDER: [
        [(0.08, 0.2), (0.38, 0.2), (0.5, 0.33), (0.92, 0.33), (0.92, 0.82), (0.08, 0.82), (0.08, 0.2)]
    ],
    Icon.PEN: [[(0.1 + step / 25, 0.5 - 0.26 * math.sin(step * math.pi / 10)) for step in range(21)]],
    Icon.LINE: [[(0.14, 0.84), (0.86, 0.16)]],
    Icon.RECTANGLE: _RECTANGLE,
    Icon.HOLLOW_RECTANGLE: _RECTANGLE,
    Icon.FILL: [[(0.5, 0.1), *_arc(0.5, 0.62, 0.27, -30, 210), (0.5, 0.1)]],
    Icon.SEARCH: [_arc(0.42, 0.42, 0.28, 0, 360), [(0.64, 0.64), (0.88, 0.88)]],
    Icon.FILE: [[(0.2, 0.1), (0.58, 0.1), (0.8, 0.32), (0.8, 0.9), (0.2, 0.9), (0.2, 0.1)]],
}


def icon(which: Icon, size: int, colour: Colour) -> Image.Image:
    drawing = Drawing(size)
    for stroke in _STROKES[which]:
        drawing.stroke(stroke, 0.12, colour)
    if which in (Icon.PLAY, Icon.FOLDER, Icon.RECTANGLE, Icon.FILL):
        drawing.polygon(_STROKES[which][0], colour)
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

"""The tiles, drawn in code at any size. The pictures are cached and shared: never paint on one."""

from functools import lru_cache
from itertools import product

from PIL import Image

from puzzle.engine.move import Cell
from puzzle.render.drawing import Drawing, turned
from puzzle.render.palette import Colour, Palette, mix

_WHITE: Colour = (255, 255, 255)
_SHADOW = (60, 45, 30, 56)
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_WALL_FRONT = 0.2
_WALL_RIM = 0.07
# A few marks show on each tile, so that a long wall is neither blank nor busy: where each is, and its shade.
_WALL_MARKS = [
    [(0.18, 0.2, _WHITE, 0.09), (0.36, 0.41, (0, 0, 0), 0.07)],
    [(0.48, 0.46, _WHITE, 0.07)],
    [(0.16, 0.44, (0, 0, 0), 0.06), (0.52, 0.44, _WHITE, 0.08), (0.34, 0.23, _WHITE, 0.05)],
]
WALL_PATTERNS = len(_WALL_MARKS)


@lru_cache(maxsize=64)
def floor(size: int, palette: Palette, is_dark: bool, is_goal: bool, is_under_wall: bool) -> Image.Image:
    colour = mix(palette.floor, palette.wall, 0.06) if is_dark else palette.floor
    drawing = Drawing(size, colour)
    if is_under_wall:
        drawing.box(0, 0, 1, 0.08, _in_shade(colour, palette))
    if is_goal:
        drawing.disc(0.5, 0.5, 0.27, palette.goal)
        drawing.disc(0.5, 0.5, 0.21, mix(colour, palette.goal, 0.18))
        drawing.disc(0.5, 0.5, 0.09, palette.goal)
    return drawing.finish()


@lru_cache(maxsize=512)
def wall(
    size: int,
    palette: Palette,
    walls: frozenset[Cell],
    floors: frozenset[Cell],
    pattern: int,
    *,
    is_cut_out: bool = False,
) -> Image.Image:
    """Draws a wall. `walls` and `floors` hold the offsets of the neighbours of each kind."""
    drawing = Drawing(size) if is_cut_out else Drawing(size, palette.background)
    front, rim = mix(palette.wall, palette.ink, 0.42), mix(palette.wall, _WHITE, 0.16)
    for dx, dy in _CORNERS:
        if sides_on_floor := len({(dx, 0), (0, dy)} & floors):
            ground = _in_shade(palette.floor, palette) if dy > 0 else palette.floor
            if sides_on_floor == 1:  # an outer wall that joins only diagonally: close the chink
                ground = front if dy > 0 else rim
            drawing.box(0.25 + dx / 4, 0.25 + dy / 4, 0.75 + dx / 4, 0.75 + dy / 4, ground)

    # A side that joins a neighbour runs on past the tile's edge, so only open corners come out round.
    left, top = (-1 if offset in walls else 0 for offset in ((-1, 0), (0, -1)))
    right, bottom = (2 if offset in walls else 1 for offset in ((1, 0), (0, 1)))
    drawing.box(left, top, right, bottom, front, 0.18)
    bottom_of_top = bottom - _WALL_FRONT
    drawing.box(left, top, right, bottom_of_top, rim, 0.18)
    drawing.box(
        left + _WALL_RIM, top + _WALL_RIM, right - _WALL_RIM, bottom_of_top - _WALL_RIM, palette.wall, 0.12
    )
    for dx, dy in _CORNERS:
        if {(dx, 0), (0, dy)} <= walls and (dx, dy) not in walls:
            # The rim turns an inner corner.
            x = (dx + 1) / 2
            y0, y1 = (-1, _WALL_RIM) if dy < 0 else (1 - _WALL_FRONT - _WALL_RIM, 2)
            drawing.box(x - _WALL_RIM, y0, x + _WALL_RIM, y1, rim, _WALL_RIM / 2)
    if palette.wall_marks in ("panels", "rivets"):
        _draw_plate(drawing, palette)
    else:
        for x, y, towards, share in _WALL_MARKS[pattern]:
            _draw_mark(drawing, palette.wall_marks, x, y, mix(palette.wall, towards, share * 1.4))
    return drawing.finish()


def _draw_plate(drawing: Drawing, palette: Palette) -> None:
    dark, light = mix(palette.wall, (0, 0, 0), 0.13), mix(palette.wall, _WHITE, 0.12)
    drawing.box(0.17, 0.16, 0.83, 0.64, dark, 0.03)
    if palette.wall_marks == "panels":
        drawing.box(0.22, 0.21, 0.83, 0.64, light, 0.03)
        drawing.box(0.22, 0.21, 0.79, 0.6, palette.wall, 0.02)
    else:
        for x, y in product((0.25, 0.75), (0.24, 0.56)):
            drawing.disc(x, y, 0.035, light)


def _draw_mark(drawing: Drawing, kind: str, x: float, y: float, colour: Colour) -> None:
    match kind:
        case "leaves":
            for dx, dy in ((0.06, 0.1), (0.16, 0.02), (0.26, 0.1), (0.16, 0.14)):
                drawing.disc(x + dx, y + dy, 0.07, colour)
        case "glints":
            drawing.stroke([(x + 0.02, y + 0.18), (x + 0.2, y - 0.02)], 0.06, colour)
            drawing.stroke([(x + 0.17, y + 0.17), (x + 0.28, y + 0.05)], 0.035, colour)
        case "cracks":
            drawing.stroke(
                [(x, y + 0.04), (x + 0.11, y + 0.13), (x + 0.19, y + 0.04), (x + 0.32, y + 0.14)],
                0.04,
                colour,
            )
        case "stones":
            drawing.oval(x + 0.16, y + 0.08, 0.16, 0.1, colour)
        case _:
            drawing.box(x, y, x + 0.32, y + 0.16, colour, 0.04)


def _in_shade(colour: Colour, palette: Palette) -> Colour:
    return mix(colour, palette.ink, 0.12)


@lru_cache(maxsize=8)
def reachable(size: int, palette: Palette) -> Image.Image:
    """Lights a cell to which the held box can be pushed."""
    drawing = Drawing(size)
    drawing.box(0.07, 0.07, 0.93, 0.93, (*palette.box, 200), 0.14)
    drawing.box(0.11, 0.11, 0.89, 0.89, (*palette.box, 70), 0.1)
    return drawing.finish()


@lru_cache(maxsize=8)
def selection_outline(size: int, palette: Palette) -> Image.Image:
    drawing = Drawing(size)
    drawing.box(0, 0, 1, 1, palette.hint, 0.18)
    drawing.box(0.06, 0.06, 0.94, 0.94, (0, 0, 0, 0), 0.13)
    return drawing.finish()


@lru_cache(maxsize=8)
def ghost(size: int, palette: Palette) -> Image.Image:
    """A box of the other direction. It is wider than a real one, and so shows round it."""
    drawing, edge = Drawing(size), mix(palette.box, palette.spikes, 0.35)
    drawing.box(0.14, 0.14, 0.86, 0.86, (*palette.box, 80), 0.08)
    for x, y in product((0.05, 0.95), repeat=2):
        drawing.stroke([(x, (y + 0.5) / 2), (x, y), ((x + 0.5) / 2, y)], 0.06, edge)
        drawing.stroke([(0.5, 0.5), ((x + 0.5) / 2, (y + 0.5) / 2)], 0.07, (*edge, 120))
    return drawing.finish()


@lru_cache(maxsize=8)
def dead_square(size: int, palette: Palette) -> Image.Image:
    drawing = Drawing(size, (*palette.wall, 46))
    for offset in (-0.67, -0.33, 0, 0.33, 0.67):
        drawing.stroke([(offset - 1, 2), (offset + 2, -1)], 0.025, (*palette.wall, 96))
    return drawing.finish()


def warning(size: int, palette: Palette) -> Image.Image:
    """A badge for the corner of a tile."""
    drawing = Drawing(size)
    drawing.disc(0.77, 0.23, 0.22, _WHITE)
    drawing.disc(0.77, 0.23, 0.19, palette.danger)
    drawing.stroke([(0.77, 0.12), (0.77, 0.24)], 0.06, _WHITE)
    drawing.disc(0.77, 0.335, 0.035, _WHITE)
    return drawing.finish()


def hint(size: int, palette: Palette, direction: Cell) -> Image.Image:
    drawing = Drawing(size)
    drawing.disc(0.5, 0.5, 0.35, _WHITE)
    drawing.disc(0.5, 0.5, 0.31, palette.hint)
    drawing.stroke(turned(direction, (-0.17, 0), (0.17, 0)), 0.08, _WHITE)
    drawing.stroke(turned(direction, (0.03, -0.14), (0.17, 0), (0.03, 0.14)), 0.08, _WHITE)
    return drawing.finish()


@lru_cache(maxsize=32)
def box(size: int, palette: Palette, is_on_goal: bool) -> Image.Image:
    """A crate. On a goal it turns green and gets a tick, so that colour is not the only sign."""
    drawing = Drawing(size)
    colour = palette.goal if is_on_goal else palette.box
    dark, light = mix(colour, palette.ink if is_on_goal else (70, 35, 20), 0.38), mix(colour, _WHITE, 0.22)
    drawing.box(0.07, 0.17, 0.93, 0.97, _SHADOW, 0.12)
    drawing.box(0.09, 0.14, 0.91, 0.93, dark, 0.1)
    drawing.box(0.09, 0.06, 0.91, 0.83, light, 0.1)
    drawing.box(0.2, 0.17, 0.8, 0.72, mix(colour, dark, 0.35), 0.03)
    drawing.stroke([(0.21, 0.18), (0.79, 0.71)], 0.1, light)
    drawing.stroke([(0.79, 0.18), (0.21, 0.71)], 0.1, light)
    if is_on_goal:
        drawing.disc(0.5, 0.445, 0.17, palette.tick)
        drawing.stroke([(0.42, 0.45), (0.48, 0.51), (0.585, 0.385)], 0.055, colour)
    return drawing.finish()


@lru_cache(maxsize=32)
def player(
    size: int, palette: Palette, facing: Cell, is_happy: bool, is_on_goal: bool = False
) -> Image.Image:
    drawing = Drawing(size)
    dx, dy = facing
    dark = mix(palette.player, palette.ink, 0.3)
    drawing.oval(0.5, 0.87, 0.33, 0.09, _SHADOW)
    if is_on_goal:  # the body hides the goal's own ring
        drawing.oval(0.5, 0.8, 0.46, 0.17, palette.goal)
        drawing.oval(0.5, 0.79, 0.39, 0.12, mix(palette.floor, palette.goal, 0.3))
    for side in (-1, 1):
        drawing.oval(0.5 + side * 0.15 + dx * 0.04, 0.84, 0.11, 0.07, dark)
        hand_x = 0.5 + dx * 0.38 if dx else 0.5 + side * (0.34 if dy > 0 else 0.29)
        drawing.disc(hand_x, 0.58 + side * 0.07 if dx else 0.62 if dy > 0 else 0.2, 0.08, dark)
    drawing.box(0.17, 0.14, 0.83, 0.84, dark, 0.3)
    drawing.box(0.17, 0.1, 0.83, 0.78, palette.player, 0.3)

    face_x, face_y = 0.5 + dx * 0.09, 0.39 + dy * (0.03 if dy > 0 else 0.09)
    for side in (-1, 1):
        x = face_x + side * (0.115 if dx else 0.13)
        if is_happy:
            drawing.stroke(
                [(x - 0.06, face_y + 0.02), (x, face_y - 0.04), (x + 0.06, face_y + 0.02)], 0.04, palette.ink
            )
        else:
            drawing.oval(x, face_y, 0.09, 0.105, palette.eye)
            drawing.disc(x + dx * 0.035, face_y + dy * 0.04, 0.05, palette.ink)
    half = 0.12 if is_happy else 0.06
    smile = [(face_x + half * t / 3, face_y + 0.17 + half * 0.45 * (1 - (t / 3) ** 2)) for t in range(-3, 4)]
    drawing.stroke(smile, 0.035, palette.ink)
    return drawing.finish()

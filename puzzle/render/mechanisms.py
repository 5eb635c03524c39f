"""Spikes, switches, drawbridges and their cables, drawn in code. The pictures are cached and shared."""

from functools import lru_cache
from itertools import product

from PIL import Image

from puzzle.engine.move import Cell
from puzzle.render.drawing import Drawing, turned
from puzzle.render.palette import Colour, Palette, mix
from puzzle.render.swing import RAISED

_WHITE: Colour = (255, 255, 255)
_WOOD: Colour = (176, 128, 84)


@lru_cache(maxsize=32)
def spikes(size: int, palette: Palette, direction: Cell) -> Image.Image:
    drawing = Drawing(size)
    drawing.box(0.04, 0.04, 0.96, 0.96, mix(palette.floor, palette.spikes, 0.2), 0.1)
    for base in (-0.38, 0.02):
        for middle in (-0.2, 0.2):
            foot, tip = (base, middle), (base + 0.4, middle)
            left, right = (base, middle - 0.17), (base, middle + 0.17)
            drawing.polygon(turned(direction, left, tip, right), palette.spikes)
            drawing.polygon(turned(direction, left, tip, foot), mix(palette.spikes, palette.floor, 0.3))
    return drawing.finish()


@lru_cache(maxsize=32)
def spikes_badge(size: int, palette: Palette, direction: Cell) -> Image.Image:
    """Shows, on a box, which way the spikes beneath it point."""
    drawing = Drawing(size)
    drawing.disc(0.5, 0.45, 0.23, palette.spikes)
    drawing.disc(0.5, 0.45, 0.2, palette.floor)
    tooth = turned(direction, (-0.11, -0.11), (0.17, 0), (-0.11, 0.11))
    drawing.polygon([(x, y - 0.05) for x, y in tooth], palette.spikes)
    return drawing.finish()


@lru_cache(maxsize=8)
def switch(size: int, palette: Palette) -> Image.Image:
    """Draws a plate with a crate's outline on it. It is wider than a box, so that it shows under one."""
    drawing = Drawing(size)
    light = mix(palette.switch, _WHITE, 0.75)
    drawing.box(0.01, 0.01, 0.99, 0.99, mix(palette.switch, palette.floor, 0.35), 0.16)
    drawing.box(0.12, 0.18, 0.88, 0.89, mix(palette.switch, palette.ink, 0.4), 0.1)
    drawing.box(0.12, 0.11, 0.88, 0.8, palette.switch, 0.1)
    corners = [(0.32, 0.28), (0.68, 0.28), (0.68, 0.63), (0.32, 0.63)]
    drawing.stroke([corners[index] for index in (0, 1, 2, 3, 0, 2, 1, 3)], 0.045, light)
    return drawing.finish()


@lru_cache(maxsize=64)
def bridge(size: int, palette: Palette, lift: int) -> Image.Image:
    """Draws a deck over water, hinged along the top. `lift` goes from 0, which is down, to `RAISED`."""
    drawing, share = Drawing(size, palette.water), lift / RAISED
    for x, y in ((0.1, 0.62), (0.52, 0.72), (0.2, 0.86)):
        ripple = [(x + step * 0.085, y + 0.03 * (step % 2)) for step in range(5)]
        drawing.stroke(ripple, 0.03, mix(palette.water, _WHITE, 0.55))
    end, half = 0.93 - 0.55 * share, 0.43 + 0.03 * share
    wood = mix(_WOOD, palette.ink, 0.3 * share)
    drawing.box(0.5 - half, 0.07, 0.5 + half, end + 0.1 * share, mix(palette.water, palette.ink, 0.45))
    drawing.box(0.5 - half, 0.07, 0.5 + half, end, mix(wood, palette.ink, 0.45))
    for plank in range(4):
        top, bottom = (0.07 + (end - 0.07) * at / 4 for at in (plank + 0.07, plank + 0.93))
        drawing.box(0.5 - half, top, 0.5 + half, bottom, mix(wood, _WHITE, 0.2 + 0.1 * (plank % 2)), 0.02)
    for x, y in product((0.12, 0.88), (0.12, end - 0.05)):
        drawing.disc(x, y, 0.11, palette.switch)
        drawing.disc(x, y, 0.04, mix(palette.switch, _WHITE, 0.75))
    return drawing.finish()


@lru_cache(maxsize=64)
def cable(size: int, palette: Palette, ways: frozenset[Cell]) -> Image.Image:
    """Draws a dotted line from the cell's centre toward each of these neighbours."""
    drawing = Drawing(size)
    for way in ways:
        for x, y in turned(way, (0, 0), (0.2, 0), (0.4, 0)):
            drawing.disc(x, y, 0.04, mix(palette.switch, palette.floor, 0.2))
    return drawing.finish()

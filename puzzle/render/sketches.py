"""Pictures of boards that need not be playable, from rows with `-` for floor and a space for nothing."""

from functools import lru_cache

from PIL import Image, ImageDraw

from puzzle.engine.move import STEPS, Direction
from puzzle.render import tiles
from puzzle.render.palette import Palette, mix

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
_SMALLEST_DRAWN_TILE = 7


def square(rows: tuple[str, ...], corner: tuple[int, int], size: int, palette: Palette) -> Image.Image:
    """The outermost cells are not drawn, and only shape the walls. `corner` sets the floor's pattern."""
    width, height = len(rows[0]) - 2, len(rows) - 2
    if size < _SMALLEST_DRAWN_TILE:
        plain = _one_pixel_a_cell(rows, palette).crop((1, 1, width + 1, height + 1))
        return plain.resize((width * size, height * size), Image.Resampling.NEAREST)
    image = Image.new("RGB", (width * size, height * size))
    for y in range(1, height + 1):
        for x in range(1, width + 1):
            symbol, at = rows[y][x], ((x - 1) * size, (y - 1) * size)
            if symbol == "#":
                walls = frozenset((dx, dy) for dx, dy in _AROUND if rows[y + dy][x + dx] == "#")
                floors = frozenset((dx, dy) for dx, dy in STEPS if rows[y + dy][x + dx] not in "# ")
                pattern = (corner[0] + x + 2 * (corner[1] + y)) % tiles.WALL_PATTERNS
                image.paste(tiles.wall(size, palette, walls, floors, pattern), at)
            else:
                is_dark = (sum(corner) + x + y) % 2 == 1
                image.paste(_open_cell(symbol, size, palette, is_dark, rows[y - 1][x] == "#"), at)
    return image


def thumbnail(rows: tuple[str, ...], palette: Palette, width: int, height: int) -> Image.Image:
    fit, image = (
        min(width / len(rows[0]), height / len(rows)),
        Image.new("RGB", (width, height), palette.background),
    )
    fitted = max(1, int(len(rows[0]) * fit)), max(1, int(len(rows) * fit))
    if fit < 3:
        board = _one_pixel_a_cell(rows, palette)
    else:
        edge = " " * (len(rows[0]) + 2)
        board = square((edge, *(f" {row} " for row in rows), edge), (0, 0), 16 if fit < 16 else 64, palette)
    image.paste(
        board.resize(fitted, Image.Resampling.HAMMING), ((width - fitted[0]) // 2, (height - fitted[1]) // 2)
    )
    return image


@lru_cache(maxsize=128)
def _open_cell(symbol: str, size: int, palette: Palette, is_dark: bool, is_under_wall: bool) -> Image.Image:
    if symbol == " ":
        image = Image.new("RGB", (size, size), mix(palette.background, palette.text, 0.03))
        ImageDraw.Draw(image).rectangle(
            (0, 0, size - 1, size - 1), outline=mix(palette.background, palette.text, 0.09)
        )
        return image
    is_goal = symbol in ".*+"
    image = tiles.floor(size, palette, is_dark, is_goal, is_under_wall).copy()
    if symbol in "$*":
        image.alpha_composite(tiles.box(size, palette, is_goal))
    elif symbol in "@+":
        image.alpha_composite(tiles.player(size, palette, Direction.DOWN.value, False, is_goal))
    return image


def _one_pixel_a_cell(rows: tuple[str, ...], palette: Palette) -> Image.Image:
    colours = {" ": mix(palette.background, palette.text, 0.05), "#": palette.wall, "$": palette.box}
    colours |= dict.fromkeys(".*", palette.goal) | dict.fromkeys("@+", palette.player)
    image = Image.frombytes("P", (len(rows[0]), len(rows)), "".join(rows).encode("ascii", "replace"))
    image.putpalette([part for code in range(128) for part in colours.get(chr(code), palette.floor)])
    return image.convert("RGB")

"""The sheet of pieces from which a browser draws any board of one look, at any zoom."""

import io
from functools import cache
from itertools import product

from PIL import Image

from puzzle.engine.move import STEPS, Direction
from puzzle.engine.symbols import SPIKES, SWITCH
from puzzle.render import mechanisms, tiles
from puzzle.render.palette import DEFAULT_PALETTE, Palette, with_look
from puzzle.render.swing import RAISED

_SIZE = 128
_POSES = {f"{dx},{dy}": ((dx, dy), False) for dx, dy in STEPS} | {"happy": (Direction.DOWN.value, True)}
# What a quarter of a wall touches: beside it, then above or below it, and between two walls at its corner.
_QUARTERS = [
    "###",
    "##-",
    *(beside + over for beside, over in product("#.-", repeat=2) if beside + over != "##"),
]


def _pieces(size: int, palette: Palette) -> dict[str, Image.Image]:
    """Returns each piece by the name that `static/play/painter.js` knows it by."""
    pieces = {}
    for ending, is_on_goal in (("", False), (" on goal", True)):
        pieces[f"box{ending}"] = tiles.box(size, palette, is_on_goal)
        for name, pose in _POSES.items():
            pieces[name + ending] = tiles.player(size, palette, *pose, is_on_goal)
    for is_dark, is_goal, is_under_wall in product((False, True), repeat=3):
        name = f"floor {is_dark:d}{is_goal:d}{is_under_wall:d}"
        pieces[name] = tiles.floor(size, palette, is_dark, is_goal, is_under_wall)
    for touches, pattern in product(_QUARTERS, range(tiles.WALL_PATTERNS)):
        pieces[f"wall {touches} {pattern}"] = _wall(size, palette, touches, pattern)
    for symbol, way in SPIKES.items():
        pieces[symbol] = mechanisms.spikes(size, palette, way)
        pieces[f"box on {symbol}"] = mechanisms.spikes_badge(size, palette, way)
    pieces[SWITCH] = mechanisms.switch(size, palette)
    pieces |= {f"bridge {lift}": mechanisms.bridge(size, palette, lift) for lift in range(RAISED + 1)}
    return pieces | {f"cable {x},{y}": mechanisms.cable(size, palette, frozenset({(x, y)})) for x, y in STEPS}


def _wall(size: int, palette: Palette, touches: str, pattern: int) -> Image.Image:
    """Draws a wall whose four quarters touch alike. Any wall is made of quarters of such walls."""
    offsets = [[(-1, 0), (1, 0)], [(0, -1), (0, 1)], [(-1, -1), (1, -1), (-1, 1), (1, 1)]]
    around = {offset: kind for kind, some in zip(touches, offsets, strict=False) for offset in some}
    walls, floors = (frozenset(offset for offset in around if around[offset] == kind) for kind in "#.")
    return tiles.wall(size, palette, walls, floors, pattern, is_cut_out=True)


@cache
def piece_names() -> list[str]:
    return list(_pieces(8, DEFAULT_PALETTE))


@cache
def sheet_webp(look: str) -> bytes:
    """Returns the pieces in a column, in the order of `piece_names`."""
    pieces = _pieces(_SIZE, with_look(DEFAULT_PALETTE, look))
    sheet = Image.new("RGBA", (_SIZE, _SIZE * len(pieces)))
    for index, piece in enumerate(pieces.values()):
        sheet.paste(piece, (0, index * _SIZE))
    output = io.BytesIO()
    sheet.save(output, "WEBP", lossless=True)
    return output.getvalue()

"""Telling when two levels are the same puzzle."""

import hashlib

from puzzle.engine.level import Level
from puzzle.engine.symbols import WALL
from puzzle.engine.turning import mirrored, rotated


def fingerprint(level: Level) -> bytes:
    """Returns a hash that ignores rotation, mirroring, scenery and the thickness of walls."""
    xs, ys = zip(*level.floor, strict=True)
    columns, lines = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    rows = tuple("".join(level.rows[y][x] if (x, y) in level.floor else WALL for x in columns) for y in lines)
    views = []
    for _ in range(4):
        rows = rotated(rows)
        views += ["\n".join(rows), "\n".join(mirrored(rows))]
    return hashlib.sha256(min(views).encode()).digest()

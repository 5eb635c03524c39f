"""Levels as the scripts in `static/play` take them: one, or a pack's."""

import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from puzzle.engine.board_text import board_id
from puzzle.engine.level import Level
from puzzle.engine.solutions.medals import medal_limits
from puzzle.library.packs import bundled_packs
from puzzle.render import sheet
from puzzle.render.board import plain_colours
from puzzle.render.cables import cables
from puzzle.render.palette import DEFAULT_PALETTE, with_look
from puzzle.render.swing import RAISED

_FLOOR, _GOAL, _BOX = 1, 2, 4  # as in static/core/game.js
_ALIKE_IN_A_LOOK = ("colours", "pieces", "piecesPicture", "raisedLift")


class Listing(NamedTuple):
    """A level as its pack lists it. `par` is in moves."""

    board: tuple[str, ...]
    look: str
    par: int | None
    title: str
    author: str
    tip: str


@lru_cache(maxsize=256)
def parsed_level(board: tuple[str, ...], look: str = "") -> dict[str, object]:
    """Returns a level as `static/core/game.js` and `static/play/painter.js` take it."""
    level = Level(board)
    cells = [[0] * level.width for _ in range(level.height)]
    for bit, places in ((_FLOOR, level.floor), (_GOAL, level.goals), (_BOX, level.boxes)):
        for x, y in places:
            cells[y][x] |= bit
    return {
        "id": level.id,
        "cells": ["".join(map(str, row)) for row in cells],
        "tiles": sorted(set(level.tiles.values())),
        "rows": level.rows,
        "cables": {f"{x},{y}": sorted(ways) for (x, y), ways in cables(level.rows)},
        "raisedLift": RAISED,
        "player": level.player,
        "goals": len(level.goals),
        # The checksum keeps a browser from using another release's sheet that it has cached.
        "piecesPicture": f"/pieces.webp?look={look}&sum={zlib.crc32(sheet.sheet_webp(look))}",
        "pieces": sheet.piece_names(),
        "colours": plain_colours(with_look(DEFAULT_PALETTE, look)),
    }


def playable_level(board: tuple[str, ...], look: str, par: int | None) -> dict[str, Any]:
    """Adds par, the medals' limits, and a bundled level's idea. No other level's notes are ever shown."""
    level = parsed_level(board, look)
    idea = _bundled_ideas().get(str(level["id"]), "") if look and par else ""
    return {**level, "par": par, "medals": medal_limits(par) if par else None, "idea": idea}


@cache
def _bundled_ideas() -> dict[str, str]:
    entries = (entry for source in bundled_packs() for entry in source.read().entries)
    return {board_id(entry.board): entry.idea for entry in entries}


def playable_levels(listings: Iterable[Listing]) -> dict[str, Any]:
    """Returns `levels` and `looks`. A level is whole again as `{...looks[level.look], ...level}`."""
    levels, looks = [], {}
    for board, look, par, title, author, tip in listings:
        level = playable_level(board, look, par)
        looks[look] = {key: level.pop(key) for key in _ALIKE_IN_A_LOOK}
        levels.append({**level, "look": look, "title": title, "author": author, "tip": tip})
    return {"levels": levels, "looks": looks}

"""What a browser needs to draw and play a level: its pictures, and the level already parsed."""

from collections.abc import Callable
from functools import lru_cache

from fastapi import APIRouter, Response

from puzzle.engine.level import Level
from puzzle.leaderboard.service import Leaderboard, LeaderboardDep
from puzzle.leaderboard.storage import catalog
from puzzle.render import thumbnails
from puzzle.render.swing import RAISED

router = APIRouter(include_in_schema=False)

_FLOOR, _GOAL, _BOX = 1, 2, 4  # as in static/core/game.js


@lru_cache(maxsize=256)
def parsed_level(board: tuple[str, ...]) -> dict[str, object]:
    """Returns a level as `static/core/game.js` and `static/play/board.js` take it."""
    level = Level(board)
    cells = [[0] * level.width for _ in range(level.height)]
    for bit, places in ((_FLOOR, level.floor), (_GOAL, level.goals), (_BOX, level.boxes)):
        for x, y in places:
            cells[y][x] |= bit
    return {
        "id": level.id,
        "cells": ["".join(map(str, row)) for row in cells],
        "tiles": {f"{x},{y}": tile for (x, y), tile in level.tiles.items()},
        "raisedLift": RAISED,
        "player": level.player,
        "goals": len(level.goals),
        "emptyPicture": f"/levels/{level.id}/empty.png",
        # The count keeps a browser from using a shorter strip that it has cached.
        "piecesPicture": f"/pieces.png?count={len(thumbnails.PIECES)}",
        "pieces": list(thumbnails.PIECES),
    }


@router.get("/levels/{level_id}/thumbnail.png")
def thumbnail(level_id: str, leaderboard: LeaderboardDep) -> Response:
    return _picture_of(leaderboard, level_id, thumbnails.thumbnail_png)


@router.get("/levels/{level_id}/empty.png")
def empty_board(level_id: str, leaderboard: LeaderboardDep) -> Response:
    return _picture_of(leaderboard, level_id, thumbnails.empty_board_png)


@router.get("/pieces.png")
def pieces() -> Response:
    return _png(thumbnails.pieces_png())


def _picture_of(leaderboard: Leaderboard, level_id: str, draw: Callable[[Level, str], bytes]) -> Response:
    with leaderboard.database.reading() as connection:
        board = catalog.level(connection, leaderboard.packs, level_id).board
    return _png(_drawn(draw, board, leaderboard.looks.get(level_id, "")))


@lru_cache(maxsize=1024)
def _drawn(draw: Callable[[Level, str], bytes], board: tuple[str, ...], look: str) -> bytes:
    return draw(Level(board), look)


def _png(data: bytes) -> Response:
    return Response(data, media_type="image/png", headers={"Cache-Control": "public, max-age=86400"})

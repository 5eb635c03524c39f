"""The pictures of levels and of the pieces."""

from collections.abc import Callable
from functools import lru_cache

from fastapi import APIRouter, Response

from puzzle.engine.level import Level
from puzzle.leaderboard.service import Leaderboard, LeaderboardDep
from puzzle.leaderboard.storage import catalog
from puzzle.protocol.errors import not_found
from puzzle.render import sheet, thumbnails
from puzzle.render.palette import LOOKS

router = APIRouter(include_in_schema=False)


@router.get("/levels/{level_id}/thumbnail.png")
def thumbnail(level_id: str, leaderboard: LeaderboardDep) -> Response:
    return _picture_of(leaderboard, level_id, thumbnails.thumbnail_png)


@router.get("/levels/{level_id}/preview.png")
def level_preview(level_id: str, leaderboard: LeaderboardDep) -> Response:
    return _picture_of(leaderboard, level_id, thumbnails.preview_png)


@router.get("/packs/{name}/preview.png")
def pack_preview(name: str, leaderboard: LeaderboardDep) -> Response:
    with leaderboard.database.reading() as connection:
        first = catalog.levels_of(connection, catalog.pack(connection, leaderboard.packs, name).name, 1)
    if not first:
        raise not_found("level")
    return level_preview(first[0].id, leaderboard)


@router.get("/pieces.webp")
def pieces(look: str = "") -> Response:
    return _picture(sheet.sheet_webp(look if look in LOOKS else ""), "image/webp")


def _picture_of(leaderboard: Leaderboard, level_id: str, draw: Callable[[Level, str], bytes]) -> Response:
    with leaderboard.database.reading() as connection:
        board = catalog.level(connection, leaderboard.packs, level_id).board
    return _picture(_drawn(draw, board, leaderboard.looks.get(level_id, "")), "image/png")


@lru_cache(maxsize=1024)
def _drawn(draw: Callable[[Level, str], bytes], board: tuple[str, ...], look: str) -> bytes:
    return draw(Level(board), look)


def _picture(data: bytes, media_type: str) -> Response:
    return Response(data, media_type=media_type, headers={"Cache-Control": "public, max-age=86400"})

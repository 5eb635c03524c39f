"""Serving the scripts and styles."""

from pathlib import Path

from fastapi import APIRouter, Response

from puzzle.protocol.errors import not_found
from puzzle.site.static_files import TYPES, files, version

router = APIRouter(include_in_schema=False)


@router.get("/static/{path:path}")
async def static_file(path: str) -> Response:
    wanted_version, _, name = path.partition("/")
    if wanted_version != version() or name not in files():
        raise not_found("file")
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(files()[name], media_type=TYPES[Path(name).suffix], headers=headers)

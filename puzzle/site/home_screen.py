"""What a phone needs to put the site on its home screen: a manifest and icons."""

import io
from functools import cache

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from PIL import Image

from puzzle.protocol.errors import not_found
from puzzle.render import tiles
from puzzle.render.palette import DEFAULT_PALETTE

router = APIRouter(include_in_schema=False)

_SIZES = (192, 512)
_APPLE_SIZE = 180
_BOX_SHARE = 0.66  # a launcher may cut away all but a circle of four fifths
_FOR_A_DAY = {"Cache-Control": "public, max-age=86400"}


@router.get("/manifest.webmanifest")
def manifest() -> Response:
    colour = "#" + bytes(DEFAULT_PALETTE.background).hex()
    icons = [
        {"src": f"/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in _SIZES
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": "Pushback",
        "description": "A block-pushing puzzle in which no move is ever lost",
        "start_url": "/",
        "display": "standalone",
        "background_color": colour,
        "theme_color": colour,
        "icons": icons,
    }
    return JSONResponse(content, headers=_FOR_A_DAY, media_type="application/manifest+json")


@router.get("/icon-{size}.png")
def icon(size: int) -> Response:
    if size not in _SIZES:
        raise not_found("icon")
    return Response(_icon_png(size), media_type="image/png", headers=_FOR_A_DAY)


@router.get("/apple-touch-icon.png")
def apple_icon() -> Response:
    return Response(_icon_png(_APPLE_SIZE), media_type="image/png", headers=_FOR_A_DAY)


@cache
def _icon_png(size: int) -> bytes:
    image = Image.new("RGB", (size, size), DEFAULT_PALETTE.background)
    box = tiles.box(round(size * _BOX_SHARE), DEFAULT_PALETTE, False)
    margin = (size - box.width) // 2
    image.paste(box, (margin, margin), box)
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()

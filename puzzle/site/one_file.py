"""A pack as one HTML file, made of the site's own scripts, styles and art. It needs no server's library."""

import base64
import posixpath
import re
from typing import Any

from puzzle.engine.errors import PuzzleError
from puzzle.engine.rules import TILE_RULES
from puzzle.formats.pack import Pack
from puzzle.protocol.names import description
from puzzle.render.sheet import sheet_webp
from puzzle.site.playable import Listing, playable_levels
from puzzle.site.rendering import rendered
from puzzle.site.static_files import files
from puzzle.verifying.spoilers import without_moves

_IMPORTED = re.compile(r'^(import (?:[^;"]* from )?)"([^"]+)"', re.MULTILINE)


def page_bytes(pack: Pack, look: str = "") -> tuple[bytes, list[str]]:
    """Returns the page, and a sentence for each level that is left out. It has par, and no solution."""
    listings, levels, remarks = [], [], []
    for entry in pack.entries:
        if level := entry.level:
            texts = (without_moves(text, [level]) for text in (entry.title, entry.author, entry.tip))
            listings.append(Listing(level.rows, look, entry.par.moves if entry.par else None, *texts))
            levels.append(level)
        else:
            remarks.append(
                f"Level {entry.number} is left out, as it is not playable: {'; '.join(entry.problems)}"
            )
    if not levels:
        raise PuzzleError("no level is playable, so there is nothing to put on a page")
    heading = {
        "title": pack.title or "Untitled",
        "author": pack.author,
        "description": description(pack.notes),
    }
    data: dict[str, Any] = playable_levels(listings) | {
        key: without_moves(text, levels) for key, text in heading.items()
    }
    data["looks"][look]["piecesPicture"] = _data_address("image/webp", sheet_webp(look))
    page = rendered(
        "one_file",
        pack=data,
        modules=_with_imports("file/file.js", {}),
        styles="".join(files()[name].decode() for name in ("site.css", "play.css", "lines.css")),
        loader=files()["file/loader.js"].decode(),
        icon=_data_address("image/svg+xml", files()["icon.svg"]),
        tile_rules=TILE_RULES,
    )
    return page.encode(errors="replace"), remarks


def _with_imports(name: str, modules: dict[str, str]) -> list[tuple[str, str]]:
    """Returns names and sources, each after those that it imports, which it names as `loader.js` expects."""

    def rename(found: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
        _with_imports(imported, modules)
        return f'{found[1]}"module:{imported}"'

    if name not in modules:
        modules[name] = _IMPORTED.sub(rename, files()[name].decode())
    return list(modules.items())


def _data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"

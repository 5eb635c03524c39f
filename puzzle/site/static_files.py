"""The scripts and styles, at addresses that hold the site's version.

The version is a digest of them and of the templates. A page names its own version's files, and the server has
no others, so a browser may keep each for good and can never mix two releases.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
# Not the system's table: Windows' registry may give other types, which a browser refuses under `nosniff`.
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# Comments on lines of their own are much of the scripts' weight. Lines keep their numbers.
_COMMENT = re.compile(rb"^ *(//.*|/\*\*((?!\*/)[\s\S])*\*/(?=\r?$))", re.MULTILINE)


@cache
def files() -> dict[str, bytes]:
    """Returns each file by its name. They are read once, so an upgrade on disk waits for a restart."""
    folder = FOLDER / "static"
    found = sorted(path for path in folder.rglob("*") if path.suffix in TYPES)
    return {path.relative_to(folder).as_posix(): _without_comments(path.read_bytes()) for path in found}


def _without_comments(source: bytes) -> bytes:
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


@cache
def version() -> str:
    templates = [path.read_bytes() for path in sorted(FOLDER.glob("templates/*.html"))]
    return hashlib.sha256(repr((files(), templates)).encode()).hexdigest()[:12]


def address(name: str) -> str:
    return f"/static/{version()}/{name}"

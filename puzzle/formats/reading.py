"""Opening a pack. Its contents say which format it is in, never its file ending."""

import os
import re
from pathlib import Path

from puzzle.engine.errors import LevelError
from puzzle.engine.printable import printable
from puzzle.formats.files import decode, naming, read_bytes
from puzzle.formats.pack import Pack
from puzzle.formats.text_reader import read_text_pack

PACK_ENDINGS = (".sok", ".xsb", ".txt", ".slc", ".xml", ".pack")
_XML_START = re.compile(
    r"[\s\ufeff]*+<(?:\?xml|!--(?s:.*?)<SokobanLevels|!DOCTYPE SokobanLevels|SokobanLevels)"
)


def read_pack(path: str | os.PathLike[str]) -> Pack:
    """Raises `PuzzleError` if the file cannot be read or holds no board. A bad level spoils only itself."""
    path = Path(path)
    with naming(path), path.open("rb") as stream:
        pack = parse_pack(read_bytes(stream))
    pack.title = pack.title or printable(bare_name(path))
    return pack


def parse_pack(data: bytes) -> Pack:
    text = decode(data)
    if _XML_START.match(text):
        from puzzle.formats.slc import read_slc  # the XML modules would slow every start

        pack = read_slc(data)
    else:
        pack = read_text_pack(text)
    if not pack.entries:
        raise LevelError("there is no Sokoban board in this file" if text.strip() else "the file is empty")
    return pack


def bare_name(path: Path) -> str:
    """The file's name without the endings that only give its format."""
    if path.suffix.lower() == ".gz":
        path = Path(path.stem)
    return path.stem if path.suffix.lower() in PACK_ENDINGS else path.name

"""Reading and writing packs."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from puzzle.engine.errors import PuzzleError
from puzzle.engine.level import Level
from puzzle.formats import reading, writing
from puzzle.formats.files import replace_file
from puzzle.formats.pack import Entry, Pack
from puzzle.library.packs import library_pack


def read_pack(path: str | os.PathLike[str], encoding: str | None = None) -> Pack:
    """Reads a level file, a zip or a folder of them, or else the bundled or imported pack of this name.

    Raises `PuzzleError` if it cannot be read or holds no board. `encoding` names a codec such as "gbk".
    """
    if isinstance(path, str) and not os.path.exists(path) and (source := library_pack(path)):
        return source.read_with_solutions()
    return reading.read_pack(path, encoding)


def write_pack(
    pack: Pack | Iterable[Level | Entry],
    path: str | os.PathLike[str],
    *,
    overwrite: bool = False,
    run_length: bool = False,
    look: str = "",
) -> list[str]:
    """Writes a pack in the format that the ending names, and returns sentences on what it could not keep.

    A file that exists is refused, or with `overwrite` kept as .bak. A web page may have a pack's `look`.
    """
    path, pack = Path(path), pack if isinstance(pack, Pack) else _pack_of(pack)
    if writing.names_page(path):
        from puzzle.site.one_file import page_bytes  # it loads the art and the templates

        data, remarks = page_bytes(pack, look)
    else:
        data, remarks = writing.pack_bytes(pack, path, run_length=run_length)
    return remarks + replace_file(path, data, overwrite=overwrite)


def _pack_of(levels: Iterable[Level | Entry]) -> Pack:
    pack = Pack()
    for level in levels if isinstance(levels, Iterable) else [None]:
        if isinstance(level, Entry):
            pack.entries.append(replace(level, number=len(pack.entries) + 1))
        elif isinstance(level, Level):
            pack.add_board(list(level.rows))
        else:
            raise PuzzleError("write_pack takes a Pack, or a list of Levels or entries, and then the path")
    if not pack.entries:
        raise PuzzleError("there is no level to write")
    return pack

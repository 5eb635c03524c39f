"""Opening a pack. Its contents say which format it is in, never its file ending."""

import io
import os
import re
from pathlib import Path

from puzzle.engine.errors import LevelError, LimitError, PuzzleError
from puzzle.engine.progress import tracked
from puzzle.engine.wording import printable
from puzzle.formats.files import check_size, decode, errors_naming_file, lines_in, read_bytes
from puzzle.formats.pack import Pack
from puzzle.formats.text.reader import read_text_pack

PACK_ENDINGS = (".sok", ".xsb", ".txt", ".slc", ".xml", ".pack", ".zip")
_GAME = re.compile(r"^game *[:=] *(\S.*)", re.IGNORECASE | re.MULTILINE)
_OTHER_GAME = re.compile(r"\b(?!sok|box|micr)[a-z]{1,9}oban\b", re.IGNORECASE)
_XML_START = re.compile(
    r"[\s\ufeff]*+<(?:\?xml|!--(?s:.*?)<SokobanLevels|!DOCTYPE SokobanLevels|SokobanLevels)"
)


def read_pack(path: str | os.PathLike[str], encoding: str | None = None) -> Pack:
    """Reads a level file, or a zip or a folder of them. A bad level spoils only itself.

    Raises `PuzzleError` if it cannot be read or holds no board. `encoding` names a codec such as "gbk".
    """
    path = Path(path)
    with errors_naming_file(path):
        pack = parse_pack(pack_contents(path), encoding)
    pack.title = pack.title or printable(bare_name(path))
    return pack


def pack_contents(path: Path) -> bytes:
    """The bytes of a file, or of a folder as a zip."""
    if path.is_dir():
        from puzzle.formats.archives import files_in_folder, zip_of  # zipfile is slow to import

        return zip_of(files_in_folder(path))
    with path.open("rb") as stream:
        return read_bytes(stream)


def parse_pack(data: bytes, encoding: str | None = None) -> Pack:
    if is_zip(data):
        pack = _parse_zip(data, encoding)
        lack = "this is a folder or a zip with no Sokoban board in it"
    else:
        pack = _parse_file(data, encoding)
        lack = "there is no Sokoban board in this file"
    if not pack.entries:
        raise LevelError(f"{lack} ({pack.warnings[0]})" if pack.warnings else lack)
    return pack


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_slc(text: str) -> bool:
    return bool(_XML_START.match(text))


def bare_name(path: Path) -> str:
    """The file's name without the endings that only give its format."""
    path = Path(os.path.abspath(path))  # "." has no name of its own
    if path.suffix.lower() == ".gz":
        path = Path(path.stem)
    return path.stem if path.suffix.lower() in PACK_ENDINGS else path.name


def _parse_file(data: bytes, encoding: str | None) -> Pack:
    text = decode(data, encoding)
    if not text.strip():
        raise LevelError("the file is empty")
    if is_slc(text):
        from puzzle.formats.slc import read_slc  # the XML modules are slow to import

        pack = read_slc(text if encoding else data)
    else:
        pack = read_text_pack(text)
    refuse_other_games(pack)
    return pack


def refuse_other_games(pack: Pack) -> None:
    """Makes the levels of Hexoban and its like unplayable. A level's `Game:` line overrides the pack's."""
    for_all = _GAME.search(pack.notes)
    for entry in pack.entries:
        game = _GAME.search(entry.notes) or for_all
        if game and (other := _OTHER_GAME.search(game[1])):
            entry.reading_problems.append(f"it is a level for {other[0]}, not for Sokoban")


def _parse_zip(data: bytes, encoding: str | None) -> Pack:
    from puzzle.formats.archives import files_in_zip

    decode(b"  ", encoding)  # refuses an unknown codec
    pack = Pack()
    parts = []
    size = lines = 0
    for name, stored in tracked(files_in_zip(data, encoding), "files read"):
        part = Pack()
        try:
            contents = read_bytes(io.BytesIO(stored))
            check_size(size := size + len(contents), lines := lines + lines_in(contents))
            part = _parse_file(contents, encoding)
            if not part.entries:
                part.warn(0, "is left out: there is no Sokoban board in it")
        except LimitError as error:
            raise LimitError(f"at {name}, {error}") from None
        except PuzzleError as error:
            part.warn(0, f"is left out: {error}")
        pack.add_file(name, part)
        if part.entries:
            parts.append(part)
    _describe_by_its_files(pack, parts)
    return pack


def _describe_by_its_files(pack: Pack, parts: list[Pack]) -> None:
    """Gives the pack what its files share, and each level what only its own file says."""
    pack.notes = "\n\n".join(dict.fromkeys(part.notes for part in parts if part.notes))
    if len(parts) == 1:
        pack.title, pack.author = parts[0].title, parts[0].author
        return
    for part in parts:
        for entry in part.entries:
            entry.author = entry.author or part.author
            if len(part.entries) == 1 and entry.title == str(entry.number):
                entry.title = part.title or bare_name(Path(entry.file))

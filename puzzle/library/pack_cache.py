"""Imported packs as they were last read, so that a file is parsed only when it has changed.

A pack's cache file has three lines of JSON: its stamp, its summary and the pack. Deleting it loses nothing.
"""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from puzzle import engine, formats
from puzzle.engine.board_text import board_id
from puzzle.engine.errors import PuzzleError
from puzzle.formats.files import errors_naming_file, write_atomically
from puzzle.formats.pack import Entry, Pack, ReadingWarning, Recording
from puzzle.formats.reading import read_pack

_UNUSABLE = (OSError, ValueError, TypeError, LookupError, AttributeError)


class Summary(NamedTuple):
    """What the library lists of a pack. Packs with the same titles and boards have the same `digest`."""

    title: str
    levels: int
    digest: str
    level_ids: str
    """With spaces between. One string is much quicker to load than a list."""

    @classmethod
    def of(cls, pack: Pack) -> Self:
        contents = json.dumps([(entry.title, entry.board) for entry in pack.entries])
        level_ids = " ".join(board_id(entry.board) for entry in pack.entries)
        return cls(pack.title, len(pack.entries), hashlib.sha256(contents.encode()).hexdigest(), level_ids)


def cached_summary(path: Path) -> Summary:
    with suppress(*_UNUSABLE), _cache_file(path).open("rb") as lines:
        if next(lines, None) == _stamp(path):
            return Summary(*json.loads(lines.readline()))
    return Summary.of(_read_and_cache(path))


def cached_pack(path: Path) -> Pack:
    with suppress(*_UNUSABLE), _cache_file(path).open("rb") as lines:
        if next(lines, None) == _stamp(path):
            lines.readline()
            return _pack_from(json.loads(lines.readline()))
    return _read_and_cache(path)


def cache_pack(path: Path, pack: Pack, stamp: bytes | None = None) -> None:
    """Notes that reading `path` gives this pack. A cache that cannot be written only costs time."""
    with suppress(OSError, PuzzleError):
        fields = {"title": pack.title, "author": pack.author, "notes": pack.notes, "comments": pack.comments}
        whole = json.dumps({**fields, "entries": pack.entries, "warnings": pack.warnings}, default=_fields)
        _cache_file(path).parent.mkdir(exist_ok=True)
        lines = f"{json.dumps(Summary.of(pack))}\n{whole}\n".encode()
        write_atomically(_cache_file(path), (stamp or _stamp(path)) + lines, overwrite=True)


def drop_cache(path: Path) -> None:
    with suppress(OSError):
        _cache_file(path).unlink()


def _read_and_cache(path: Path) -> Pack:
    with errors_naming_file(path):
        stamp = _stamp(path)  # taken first, so that a change during the read is seen next time
    pack = read_pack(path)
    cache_pack(path, pack, stamp)
    return pack


def _cache_file(path: Path) -> Path:
    return path.parent.with_name("cache") / f"{path.stem}.jsonl"


def _stamp(path: Path) -> bytes:
    status = path.stat()
    marks = [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino, _readers_age()]
    return f"{json.dumps(marks)}\n".encode()


@cache
def _readers_age() -> int:
    """Returns when the code that reads packs last changed, since another release may read a file anew."""
    files = (file for package in (engine, formats) for file in Path(package.__path__[0]).rglob("*.py"))
    return max((file.stat().st_mtime_ns for file in files), default=0)


def _fields(record: Entry | Recording) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def _pack_from(fields: dict[str, Any]) -> Pack:
    pack = Pack(**fields)
    pack.warnings = [ReadingWarning(*warning) for warning in fields["warnings"]]
    pack.entries = [Entry(**entry) for entry in fields["entries"]]
    for entry, stored in zip(pack.entries, fields["entries"], strict=True):
        entry.recordings = [Recording(**each) for each in stored["recordings"]]
        entry.unread_solutions = [(line, text) for line, text in entry.unread_solutions]
    return pack

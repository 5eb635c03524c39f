"""What a backup holds, and its bytes: a line that names the format, then MessagePack in a Zstandard frame.

The frame states its size and has a checksum. Nothing in it is a path, or is opened as a database.
"""

import re
from pathlib import Path
from typing import IO, Any

import zstandard
from msgspec import DecodeError, Struct, msgpack

from puzzle.editor.document import PackDraft
from puzzle.engine.errors import LimitError, PuzzleError
from puzzle.engine.limits import MAX_BACKUP_BYTES
from puzzle.formats.files import errors_naming_file
from puzzle.player.player_file import SCHEMA_VERSION
from puzzle.together.client.shares import Share

ENDING = ".pushback"
DAMAGED = "the backup is damaged or cut off"
# A backup's format goes up with the player's file, and by itself when anything else is added.
_VERSION = 1, SCHEMA_VERSION
_HEADING = re.compile(rb"Pushback backup (\d{1,4})\.(\d{1,4})\n")
_SQLITE = b"SQLite format 3\0"
_LONGEST_HEADING = 32

Tables = dict[str, list[tuple[Any, ...]]]
"""The rows of the player's file, by table."""


class CarriedPack(Struct):
    """An imported pack's file, with any title that was chosen for it and any address that it came from."""

    name: str
    data: bytes
    title: str
    origin: str | None


class Backup(Struct):
    """All that is carried. `copies` are the level files of shared packs, and `drafts` is unsaved work."""

    tables: Tables
    packs: list[CarriedPack]
    shares: list[Share]
    copies: dict[str, bytes]
    drafts: list[PackDraft]


def backup_bytes(backup: Backup) -> bytes:
    contents = msgpack.encode(backup)
    _check_size(len(contents))
    frame = zstandard.ZstdCompressor(write_checksum=True).compress(contents)
    return b"Pushback backup %d.%d\n" % _VERSION + frame


def read_backup(path: Path) -> Backup:
    with errors_naming_file(path), path.open("rb") as stream:
        _check_heading(stream)
        _check_size(path.stat().st_size)
        frame = stream.read(MAX_BACKUP_BYTES)
        try:
            _check_size(zstandard.frame_content_size(frame))
            contents = zstandard.ZstdDecompressor().decompress(frame, allow_extra_data=False)
            return msgpack.decode(contents, type=Backup)
        except (zstandard.ZstdError, DecodeError, UnicodeError, RecursionError):
            raise PuzzleError(DAMAGED) from None


def _check_heading(stream: IO[bytes]) -> None:
    heading = stream.readline(_LONGEST_HEADING)
    if heading.startswith(_SQLITE):
        raise PuzzleError(
            "this is a database, and not a player's backup. A leaderboard's is for `puzzle admin restore`"
        )
    if not (match := _HEADING.fullmatch(heading)):
        raise PuzzleError("this is not a backup that `puzzle backup` or the game's menu wrote")
    if any(int(theirs) > ours for theirs, ours in zip(match.groups(), _VERSION, strict=True)):
        raise PuzzleError("a newer version of Pushback wrote this backup: upgrade to restore it")


def _check_size(size: int) -> None:
    if size > MAX_BACKUP_BYTES:
        raise LimitError(f"the backup is larger than the limit of {MAX_BACKUP_BYTES >> 20:,} MiB")

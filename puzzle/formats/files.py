"""Reading and writing the files that users name. Errors give the cause, and callers add the name."""

import gzip
import io
import os
import re
import stat
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib import import_module  # for ftfy, which is slow to import and not needed to open the game
from itertools import count
from pathlib import Path
from typing import IO

from puzzle.engine.errors import LimitError, PuzzleError
from puzzle.engine.limits import MAX_FILE_BYTES
from puzzle.engine.wording import printable

GZIP_MAGIC = b"\x1f\x8b"
DEVICE_NAME = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9\xb9\xb2\xb3]", re.IGNORECASE)
"""Windows takes a file of such a name for a device, whatever its ending."""
_LONGEST_WRITE_SECONDS = 60
_MOST_LINES = 2_000_000


@contextmanager
def errors_naming_file(path: Path | str) -> Iterator[None]:
    """Turns whatever goes wrong with a file into a `PuzzleError` that starts with its name."""
    try:
        yield
    except PuzzleError as error:
        error.args = (f"{printable(str(path))}: {error}",)
        raise
    except OSError as error:
        # Windows says only that access is denied when a folder is opened as a file.
        is_folder = os.path.isdir(error.filename2 or error.filename or path)
        cause = "this is a folder, not a file" if is_folder else error.strerror or str(error)
        raise PuzzleError(f"{printable(str(path))}: {cause[:1].lower()}{cause[1:]}") from None


def read_bytes(stream: IO[bytes]) -> bytes:
    """The contents, decompressed if they are gzip."""
    data = stream.read(MAX_FILE_BYTES + 1)
    check_size(len(data))
    try:
        if data.startswith(GZIP_MAGIC):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise PuzzleError("the gzip data is damaged or cut off") from None
    check_size(len(data))
    return data


def decode(data: bytes, encoding: str | None = None) -> str:
    return text_and_encoding(data, encoding)[0]


def text_and_encoding(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    check_size(0, lines_in(data))
    try:
        text, how = (data.decode(encoding), encoding) if encoding else import_module("ftfy").guess_bytes(data)
    except LookupError:
        raise PuzzleError(f"there is no encoding named {printable(str(encoding))}") from None
    except ValueError as error:
        cause = (
            f"the text is not {encoding} ({error})" if encoding else "the UTF-16 text is damaged or cut off"
        )
        raise PuzzleError(printable(cause)) from None
    if "\0" in text:
        raise PuzzleError("this is not a text file, or is UTF-16 without a byte-order mark")
    return text, how


def read_text(path: Path) -> str:
    with errors_naming_file(path), path.open("rb") as stream:
        return decode(read_bytes(stream))


def write_atomically(path: Path, data: bytes, *, overwrite: bool = False, is_private: bool = False) -> None:
    """Writes a file so that it appears complete or not at all. Only its owner can ever read a private one."""
    with errors_naming_file(path):
        if sys.platform == "win32" and DEVICE_NAME.fullmatch(path.name.partition(".")[0].rstrip()):
            raise PuzzleError("Windows keeps that name for a device: choose another")
        if path.exists() and not overwrite:
            raise PuzzleError("the file exists already")
        check_writable(path)
        target = path.resolve()  # write through a link, and do not replace it
        name_hash = f"{zlib.crc32(os.fsencode(target.name)):08x}"
        _remove_leftovers(target.parent, name_hash)
        temporary = target.with_name(f".{name_hash}{os.urandom(2).hex()}.part")
        try:
            opener = partial(os.open, mode=0o600 if is_private else 0o666)
            with open(temporary, "xb", opener=opener) as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists() and not is_private:
                temporary.chmod(target.stat().st_mode)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Refuses a read-only file, which renaming another over it would replace."""
    if path.is_file() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise PuzzleError("the file is read-only")


def replace_file(path: Path, data: bytes, *, overwrite: bool, is_private: bool = False) -> list[str]:
    """Writes a user's file, after backing up any other contents. Returns a sentence that names the copy."""
    with errors_naming_file(path):
        replaces = overwrite and path.is_file() and path.read_bytes() != data
    backup = replaces and back_up(path)
    write_atomically(path, data, overwrite=overwrite, is_private=is_private)
    return [f"The old file is kept as {backup}."] if backup else []


def back_up(path: Path, folder: Path | None = None) -> Path:
    """Copies a file to `<name>.bak`, or into a folder. An earlier copy is never replaced."""
    wanted = folder / path.name if folder else path.with_name(f"{path.name}.bak")
    with errors_naming_file(path):
        wanted.parent.mkdir(exist_ok=True)
        backup = write_under_free_name(wanted, path.read_bytes(), is_private=True)  # until it has its mode
    with suppress(OSError):  # some disks have no permissions
        backup.chmod(path.stat().st_mode | stat.S_IWUSR)
    return backup


def write_under_free_name(path: Path, data: bytes, *, is_private: bool = False) -> Path:
    """Writes under this name or a numbered one, and returns it. Only a file of equal bytes is reused."""
    with errors_naming_file(path):
        names = (path.with_stem(f"{path.stem}-{copy}") if copy > 1 else path for copy in count(1))
        path = next(name for name in names if not name.exists() or name.read_bytes() == data)
    if not path.exists():
        write_atomically(path, data, is_private=is_private)
    return path


def lines_in(data: bytes) -> int:
    """Counts lines with any ending, or else XML's pairs of tags, since each costs as much to read."""
    return max(data.count(b"\n"), data.count(b"\r"), data.count(b"<") // 2)


def check_size(size: int, lines: int = 0) -> None:
    if lines > _MOST_LINES:
        raise LimitError(f"the contents are longer than the limit of {_MOST_LINES:,} lines")
    if size > MAX_FILE_BYTES:
        raise LimitError(f"the contents are larger than the limit of {MAX_FILE_BYTES >> 20} MiB")


def _remove_leftovers(folder: Path, name_hash: str) -> None:
    """Deletes the temporary files of killed writes. A recent one for another file may be in use."""
    for part in _parts_in(folder):
        with suppress(OSError):
            if part.name[1:9] == name_hash or time.time() - part.stat().st_mtime > _LONGEST_WRITE_SECONDS:
                part.unlink()


@cache  # so that writing many files to one folder lists it only once
def _parts_in(folder: Path) -> list[Path]:
    return list(folder.glob(f".{'[0-9a-f]' * 12}.part"))

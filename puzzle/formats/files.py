"""Reading and writing the files that users name. Errors give the cause, and callers add the name."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO

from puzzle.engine.errors import LimitError, PuzzleError
from puzzle.engine.limits import MAX_FILE_BYTES
from puzzle.engine.printable import printable

_GZIP_MAGIC = b"\x1f\x8b"


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Whatever goes wrong with a file in here becomes a `PuzzleError` that starts with its name."""
    try:
        yield
    except PuzzleError as error:
        error.args = (f"{printable(str(path))}: {error}",)
        raise
    except OSError as error:
        cause = "this is a folder, not a file" if os.path.isdir(path) else error.strerror or str(error)
        raise PuzzleError(f"{printable(str(path))}: {cause[:1].lower()}{cause[1:]}") from None


def read_bytes(stream: IO[bytes]) -> bytes:
    """The contents, decompressed if they are gzip."""
    data = _within_limit(stream.read(MAX_FILE_BYTES + 1))
    if not data.startswith(_GZIP_MAGIC):
        return data
    try:
        return _within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1))
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise PuzzleError("the gzip data is damaged or cut off") from None


def decode(data: bytes) -> str:
    import ftfy  # slow to import, and a program that only uses the engine never needs it

    try:
        text, _ = ftfy.guess_bytes(data)
    except UnicodeDecodeError:
        raise PuzzleError("the UTF-16 text is damaged or cut off") from None
    if "\0" in text:
        raise PuzzleError("this is not a text file, or is UTF-16 without a byte-order mark")
    return text


def read_text(path: Path) -> str:
    with naming(path), path.open("rb") as stream:
        return decode(read_bytes(stream))


def write_whole(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    """The file appears complete or not at all."""
    with naming(path):
        if path.exists() and not overwrite:
            raise PuzzleError("the file exists already")
        target = path.resolve()  # write through a link, and do not replace it
        draft = target.with_name(f".{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_new(path: Path, data: bytes) -> Path:
    """Under this name or a numbered one, replacing nothing. A file that holds the same already will do."""
    with naming(path):
        names = (path.with_stem(f"{path.stem}-{copy}") if copy > 1 else path for copy in count(1))
        path = next(name for name in names if not name.exists() or name.read_bytes() == data)
    write_whole(path, data, overwrite=True)
    return path


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"the contents are larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data

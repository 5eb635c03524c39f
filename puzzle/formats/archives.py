"""A zip or a folder of level files. A folder is read by zipping it, so that the two behave alike."""

import io
import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import printable
from puzzle.formats.files import check_size

_BYTES_AN_ENTRY = 1024  # counted for each file and folder, which bounds their number too


def zip_of(files: Iterable[tuple[str, bytes]]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in files:
            archive.writestr(zipfile.ZipInfo(name), contents)
    return data.getvalue()


def files_in_folder(folder: Path) -> Iterator[tuple[str, bytes]]:
    total = 0
    for parent, subfolders, names in os.walk(folder, onerror=_raise):
        subfolders[:] = [name for name in subfolders if not _is_hidden(name)]
        paths = [Path(parent, name) for name in names if not _is_hidden(name)]
        paths = [path for path in paths if path.is_file()]  # a pipe would block
        total += _BYTES_AN_ENTRY + sum(_BYTES_AN_ENTRY + path.stat().st_size for path in paths)
        check_size(total)
        yield from ((printable(path.relative_to(folder).as_posix()), path.read_bytes()) for path in paths)


def files_in_zip(data: bytes, encoding: str | None) -> Iterator[tuple[str, bytes]]:
    """Yields each file's name and contents, in natural order: 2 comes before 10."""
    try:
        with zipfile.ZipFile(io.BytesIO(data), metadata_encoding=encoding) as archive:
            files = [each for each in archive.infolist() if not (each.is_dir() or _is_hidden(each.filename))]
            check_size(sum(_BYTES_AN_ENTRY + each.file_size for each in files))
            for each in sorted(files, key=lambda each: _natural_order(each.filename)):
                # Only these two are decompressed a bounded piece at a time.
                if each.flag_bits & 1 or each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise PuzzleError("the zip has a password or an unusual compression: unpack it first")
                with archive.open(each) as stream:
                    contents = stream.read(each.file_size + 1)
                yield printable(each.filename), contents
    except PuzzleError:
        raise
    except Exception:  # zipfile raises many kinds of error for damaged data
        raise PuzzleError("the zip is damaged or cut off") from None


def _is_hidden(name: str) -> bool:
    """Whether it is a backup, or one of the files that Git, macOS and Windows keep for themselves."""
    parts = name.lower().split("/")
    return any(
        re.match(r"\.[^.]|(__macosx|thumbs\.db|desktop\.ini|.*\.bak|.*\.orig|.*~)$", part) for part in parts
    )


def _natural_order(name: str) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.lower())


def _raise(error: OSError) -> None:
    raise error

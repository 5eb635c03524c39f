"""The editor's unsaved work, kept in case of a crash.

Each recovery file is a small SQLite file. Its editor holds it locked, so one that can be opened has been
abandoned. The folder `drafts` and the table `draft` are stored names.
"""

import json
import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from puzzle.library import folders
from puzzle.library.errors import StorageError

Decoded = TypeVar("Decoded")

_VERSION = 1


class RecoveryFile:
    """One editor's unsaved work as JSON, locked from its first use until it is released."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or _folder() / f"{os.urandom(6).hex()}.sqlite3"
        self._connection: sqlite3.Connection | None = None

    def read(self) -> Any:
        """Returns the contents, or None if the file is in use, damaged, or from a newer version."""
        with suppress(sqlite3.Error, ValueError, TypeError, RecursionError):
            version, text = self._connect().execute("SELECT version, json FROM draft").fetchone()
            if version == _VERSION:
                return json.loads(text)
        self.release()
        return None

    def write(self, contents: object) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._connect() as connection:
                connection.execute("CREATE TABLE IF NOT EXISTS draft (id PRIMARY KEY, version, json)")
                connection.execute("REPLACE INTO draft VALUES (1, ?, ?)", [_VERSION, json.dumps(contents)])
        except (OSError, sqlite3.Error) as error:
            self.release()  # the next try starts afresh, and takes the lock if this one could not
            raise StorageError(f"cannot write {self._path}: {error}") from error

    def release(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def discard(self) -> None:
        self.release()
        with suppress(OSError):
            self._path.unlink()

    def _connect(self) -> sqlite3.Connection:
        if not self._connection:
            self._connection = sqlite3.connect(self._path, timeout=0)
            self._connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        return self._connection


def abandoned_recovery_file(decode: Callable[[Any], Decoded]) -> tuple[RecoveryFile, Decoded] | None:
    """Returns the first abandoned file that `decode` can use, unlocked, and its decoded contents."""
    for file in map(RecoveryFile, sorted(_folder().glob("*.sqlite3"))):
        contents = file.read()
        file.release()
        with suppress(ValueError, TypeError, LookupError, RecursionError):
            return file, decode(contents)
    return None


def _folder() -> Path:
    return folders.home() / "drafts"

"""The player's SQLite file and its schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from puzzle.engine.printable import printable

# Step n takes a file from version n to n + 1. Released steps never change: append new ones.
_MIGRATIONS = [
    [
        """CREATE TABLE solutions (
            id INTEGER PRIMARY KEY,
            level_id TEXT NOT NULL,
            digest BLOB NOT NULL,
            moves INTEGER NOT NULL,
            pushes INTEGER NOT NULL,
            found_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
            solution TEXT NOT NULL,
            UNIQUE (level_id, digest)
        )""",
    ],
]
SCHEMA_VERSION = len(_MIGRATIONS)


class StorageError(Exception):
    """The player's file cannot be read or written. The message is fit to show."""


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection lives for one transaction, so that several windows can share the file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=2)) as connection, connection:
            _upgrade(connection)
            yield connection
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StorageError(printable(f"cannot use {path}: {cause}")) from error


def _upgrade(connection: sqlite3.Connection) -> None:
    if _version(connection) == SCHEMA_VERSION:
        return
    connection.execute("BEGIN IMMEDIATE")
    # Asked again under the lock, since another window may have got here first.
    for step in _MIGRATIONS[_version(connection) :]:
        for statement in step:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
    connection.commit()


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise sqlite3.DatabaseError("a newer version of Pushback wrote it, so it is left untouched")
    return version

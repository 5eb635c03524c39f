"""The player's SQLite file and its schema."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from puzzle import folders
from puzzle.engine.errors import StorageError
from puzzle.engine.wording import counted, printable
from puzzle.player import salvage
from puzzle.player.errors import RepairedError

# Step n takes a file from version n to n + 1. Released steps never change: append new ones.
# A step only creates tables, so that `_stand_in` can let an older file be read as it is.
_MIGRATIONS = [
    [
        """CREATE TABLE solutions (
            id INTEGER PRIMARY KEY,
            level_id TEXT NOT NULL,
            digest BLOB NOT NULL,
            moves INTEGER NOT NULL,
            pushes INTEGER NOT NULL,
            is_assisted INTEGER NOT NULL,
            found_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
            solution TEXT NOT NULL,
            UNIQUE (level_id, digest)
        )""",
        """CREATE TABLE accounts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            server TEXT NOT NULL,
            name TEXT NOT NULL,
            token TEXT,
            last_chosen INTEGER NOT NULL,
            UNIQUE (server, name)
        )""",
        """CREATE TABLE outbox (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            account_id INTEGER NOT NULL,
            level_id TEXT NOT NULL,
            solution TEXT NOT NULL
        )""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL)",
        """CREATE TABLE games (
            level_id TEXT PRIMARY KEY,
            revision BLOB NOT NULL,
            position INTEGER NOT NULL,
            is_assisted INTEGER NOT NULL
        )""",
        """CREATE TABLE game_chunks (
            level_id TEXT NOT NULL,
            start INTEGER NOT NULL,
            codes BLOB NOT NULL,
            PRIMARY KEY (level_id, start)
        )""",
        """CREATE TABLE branches (
            level_id TEXT NOT NULL,
            id INTEGER NOT NULL,
            parent INTEGER,
            fork INTEGER NOT NULL,
            codes BLOB NOT NULL,
            position INTEGER NOT NULL,
            is_assisted INTEGER NOT NULL,
            name TEXT NOT NULL,
            last_used INTEGER NOT NULL,
            PRIMARY KEY (level_id, id)
        )""",
    ],
    [
        """CREATE TABLE restarts (
            level_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            branch_id INTEGER,
            position INTEGER NOT NULL,
            PRIMARY KEY (level_id, number)
        )""",
    ],
    [
        """CREATE TABLE spare_tokens (
            id INTEGER PRIMARY KEY,
            account_id INTEGER NOT NULL,
            token TEXT NOT NULL,
            UNIQUE (account_id, token)
        )""",
        """CREATE TABLE captions (
            level_id TEXT NOT NULL,
            digest BLOB NOT NULL,
            title TEXT NOT NULL,
            notes TEXT NOT NULL,
            UNIQUE (level_id, digest, title, notes)
        )""",
    ],
]
SCHEMA_VERSION = len(_MIGRATIONS)
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PYTHON_TYPES = {"INTEGER": int, "TEXT": str, "BLOB": bytes}


class DamagedRowError(sqlite3.DatabaseError):
    """Raised in a transaction for damage that SQLite cannot notice, so that the file is repaired."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def digest_of(solution: str) -> bytes:
    return hashlib.sha256(solution.encode()).digest()


def player_file() -> Path:
    return folders.home() / "player.sqlite3"


def in_memory() -> sqlite3.Connection:
    """Returns an empty player's file that is on no disk."""
    _upgrade(connection := sqlite3.connect(":memory:"))
    return connection


def column_types() -> dict[str, list[str]]:
    """Returns the types of each table's columns, by the table's name."""
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    with closing(in_memory()) as fresh:
        return {
            table: [kind for (kind,) in fresh.execute("SELECT type FROM pragma_table_info(?)", [table])]
            for (table,) in fresh.execute(tables).fetchall()
        }


def query(
    path: Path, statement: str, *values: object, make_row: Callable[..., Any] | None = None
) -> list[Any]:
    """The rows of a SELECT. Reading neither creates the file nor upgrades it."""
    if not os.path.exists(path):
        return []
    with transaction(path, only_reads=True) as database:
        rows = database.execute(statement, values).fetchall()
        return [make_row(*row) for row in rows] if make_row else rows


@contextmanager
def transaction(path: Path, *, only_reads: bool = False) -> Iterator[sqlite3.Connection]:
    """Yields a connection for one transaction only, so that several windows can share the file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds tokens
        with closing(sqlite3.connect(path, timeout=2)) as connection, connection:
            (_stand_in if only_reads else _upgrade)(connection)
            yield connection
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        if _shows_damage(error, path) and (report := _repair(path)):
            raise RepairedError(printable(report)) from error
        cause = error.strerror if isinstance(error, OSError) else error
        raise StorageError(printable(f"cannot use {path}: {cause}")) from error


def _shows_damage(error: Exception, path: Path) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_ERROR:  # such as "no such column", which a changed byte can cause
        with closing(in_memory()) as fresh, closing(sqlite3.connect(path)) as stored, suppress(sqlite3.Error):
            return _schema(stored) != _schema(fresh)
        return True
    return code in _DAMAGED or isinstance(error, UnicodeDecodeError)  # SQLite's message quotes the bad bytes


def _schema(connection: sqlite3.Connection) -> tuple[int, list[Any]]:
    return _version(connection), connection.execute("SELECT sql FROM sqlite_master ORDER BY name").fetchall()


def _repair(path: Path) -> str | None:
    """Replaces a damaged file with all that can be read from it, and says so. A failure changes nothing."""
    aside = path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d')}-{os.urandom(3).hex()}")
    try:
        with TemporaryDirectory(dir=path.parent) as scratch:
            (repaired := Path(scratch) / path.name).touch(0o600)
            with closing(sqlite3.connect(repaired)) as new, new:
                _upgrade(new)
                _copy_what_is_left(path, new)
                saved = counted(new.execute("SELECT count(*) FROM solutions").fetchone()[0], "solution")
            path.rename(aside)
            repaired.rename(path)
    except (OSError, sqlite3.Error):
        return None
    return f"your data was damaged: {saved} could be recovered, and the old file is set aside as {aside}"


def _copy_what_is_left(damaged: Path, new: sqlite3.Connection) -> None:
    loose_rows = cache(lambda: list(salvage.rows_in_leaves(damaged)))
    for table, columns in column_types().items():
        rows = salvage.whole_table(damaged, table)
        if rows is None:
            # An INTEGER PRIMARY KEY is stored as the rowid alone.
            rows = [(rowid, *row[1:]) if row[:1] == (None,) else row for rowid, row in loose_rows()]
        fitting = (row for row in rows if fits(row, columns))
        new.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})", fitting)
    new.create_function("digest_of", 1, digest_of)
    new.execute("DELETE FROM solutions WHERE digest != digest_of(solution)")


def fits(row: salvage.Row, types: list[str]) -> bool:
    """Whether it can be a row of a table with these types of column. No two of our tables are alike."""
    return len(row) == len(types) and all(
        value is None or isinstance(value, _PYTHON_TYPES[kind])
        for value, kind in zip(row, types, strict=True)
    )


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


def _stand_in(connection: sqlite3.Connection) -> None:
    """Gives this connection alone an empty table for each that an older file lacks."""
    for step in _MIGRATIONS[_version(connection) :]:
        for statement in step:
            if not connection.execute(f"PRAGMA table_info({statement.split()[2]})").fetchall():
                connection.execute(statement.replace("CREATE TABLE", "CREATE TEMP TABLE"))


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise sqlite3.DatabaseError("a newer version of Pushback wrote it, so it is left untouched")
    return version

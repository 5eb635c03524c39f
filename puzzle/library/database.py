"""The player's SQLite file and its schema."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from puzzle.engine.printable import printable
from puzzle.library import folders

# Step n takes a file from version n to n + 1. Released steps never change: append new ones.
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
]
SCHEMA_VERSION = len(_MIGRATIONS)
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_WORTH_SALVAGING = ("solutions", "accounts", "outbox", "settings", "games", "game_chunks", "branches")


class StorageError(Exception):
    """The player's file cannot be read or written. The message is fit to show."""


def player_file() -> Path:
    return folders.home() / "player.sqlite3"


def query(path: Path, statement: str, *values: object) -> list[Any]:
    """The rows of a SELECT. Reading never creates the file."""
    if not os.path.exists(path):
        return []
    with transaction(path) as database:
        return database.execute(statement, values).fetchall()


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection lives for one transaction, so that several windows can share the file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds tokens
        with closing(sqlite3.connect(path, timeout=2)) as connection, connection:
            _upgrade(connection)
            yield connection
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED and (aside := _set_aside(path)):
            raise StorageError(printable(f"your data was damaged, and is set aside as {aside}")) from error
        cause = error.strerror if isinstance(error, OSError) else error
        raise StorageError(printable(f"cannot use {path}: {cause}")) from error


def _set_aside(path: Path) -> Path | None:
    """Rename a damaged file, and start a new one with whatever can still be read from it."""
    aside = path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d')}-{os.urandom(3).hex()}")
    try:
        path.rename(aside)
    except OSError:
        return None
    with suppress(StorageError), transaction(path) as new, closing(sqlite3.connect(aside)) as old:
        for table in _WORTH_SALVAGING:
            with suppress(sqlite3.Error):
                for row in old.execute(f"SELECT * FROM {table}"):
                    new.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    return aside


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

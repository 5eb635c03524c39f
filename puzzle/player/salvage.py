"""Reading what is left of a damaged SQLite file.

SQLite reaches a table's rows through a tree of pages, and gives up at the first bad one. The rows themselves
lie in the tree's leaves. So a table that cannot be read whole is read leaf by leaf: each is made the root of
a stand-in table, and SQLite decodes it. See "B-tree Pages" in SQLite's "Database File Format".
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

Row = tuple[Any, ...]

_PAGE_BYTES = 4096  # SQLite's default, and so that of every player's file
_TABLE_LEAF = 0x0D
_PAGE_COUNT = slice(28, 32)  # of the file's header. At 0, SQLite goes by the file's size
_MOST_COLUMNS = 16
_ABSENT = "no such column"


def whole_table(path: Path, table: str) -> list[Row] | None:
    """Returns a table's rows, or None if any part of it is damaged."""
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(path)) as database:
        return database.execute(f"SELECT * FROM {table}").fetchall()
    return None


def rows_in_leaves(path: Path) -> Iterator[tuple[int, Row]]:
    """Every row that can be decoded, of any table, with its rowid. Deleted rows may be among them."""
    columns = ", ".join(f"c{number} DEFAULT '{_ABSENT}'" for number in range(_MOST_COLUMNS))
    data = path.read_bytes()
    data += bytes(-len(data) % _PAGE_BYTES)
    with TemporaryDirectory() as scratch:
        copy = Path(scratch) / "leaves"
        with closing(sqlite3.connect(copy)) as database:
            database.executescript(f"PRAGMA page_size = {_PAGE_BYTES}; CREATE TABLE leaf ({columns})")
        first_page = bytearray(copy.read_bytes()[:_PAGE_BYTES])
        first_page[_PAGE_COUNT] = bytes(4)
        copy.write_bytes(first_page + data[_PAGE_BYTES:])
        for start in range(_PAGE_BYTES, len(data), _PAGE_BYTES):
            if data[start] == _TABLE_LEAF:
                yield from _rows_in_leaf(copy, start // _PAGE_BYTES + 1)


def _rows_in_leaf(copy: Path, page: int) -> Iterator[tuple[int, Row]]:
    with closing(sqlite3.connect(copy)) as database, database:
        database.executescript("PRAGMA writable_schema = ON; PRAGMA synchronous = OFF")
        database.execute("UPDATE sqlite_master SET rootpage = ?", [page])
    with suppress(sqlite3.Error), closing(sqlite3.connect(copy)) as database:
        # One at a time, since a long row goes on in other pages, and those may be the damaged ones.
        for (rowid,) in database.execute("SELECT rowid FROM leaf").fetchall():
            with suppress(sqlite3.Error):
                for row in database.execute("SELECT * FROM leaf WHERE rowid = ?", [rowid]).fetchall():
                    yield rowid, tuple(value for value in row if value != _ABSENT)

"""A backup is an SQLite file, whichever database it comes from, and can be served as it is."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, insert, select

from puzzle.engine.errors import PuzzleError
from puzzle.formats.files import naming
from puzzle.leaderboard.storage.database import Database
from puzzle.leaderboard.storage.schema import metadata, players, solutions

_ROWS_AT_ONCE = 200


def back_up(source: Database, path: Path) -> None:
    """One consistent moment of a database that may be in use. The file appears whole or not at all."""
    with naming(path), TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / "draft"
        with closing(Database(str(draft))) as target:
            _copy(source, target)
        os.replace(draft, path)


def restore(path: Path, target: Database) -> None:
    """Works on a copy, since a backup from an earlier version is migrated first."""
    with TemporaryDirectory() as scratch:
        draft, read_only = str(Path(scratch) / "draft"), f"{path.absolute().as_uri()}?mode=ro"
        with naming(path):
            path.open("rb").close()
            try:
                with (
                    closing(sqlite3.connect(read_only, uri=True)) as original,
                    closing(sqlite3.connect(draft)) as copy,
                ):
                    original.execute("SELECT * FROM alembic_version, players LIMIT 0")
                    original.backup(copy)
            except sqlite3.Error:
                raise PuzzleError("this is not a leaderboard's backup, or it is damaged") from None
        with closing(Database(draft)) as source:
            with naming(path):
                source.migrate()
            _copy(source, target)


def _copy(source: Database, target: Database) -> None:
    target.migrate()
    with source.reading(snapshot=True) as reader, target.writing(alone=True) as writer:
        if any(writer.scalar(select(func.count()).select_from(table)) for table in metadata.sorted_tables):
            raise PuzzleError("the database to restore into is not empty")
        for table in metadata.sorted_tables:
            rows = reader.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
            for some in rows.mappings().partitions():
                writer.execute(insert(table), [dict(row) for row in some])
        if not target.is_sqlite:
            # PostgreSQL does not notice ids that it did not hand out.
            for table in (players, solutions):
                writer.execute(
                    select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id)))
                )

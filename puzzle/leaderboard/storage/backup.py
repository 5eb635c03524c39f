"""A backup is an SQLite file, whichever database it comes from, and can be served as it is."""

import os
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
            copy(source, target)
        os.replace(draft, path)


def copy(source: Database, target: Database) -> None:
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

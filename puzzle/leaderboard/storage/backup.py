"""A backup is an SQLite file, whichever database it comes from, and can be served as it is."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from sqlalchemy import Connection, MetaData, func, insert, select, text, update

from puzzle.engine.errors import PuzzleError, UserError
from puzzle.formats.files import errors_naming_file
from puzzle.leaderboard.storage import schema
from puzzle.leaderboard.storage.database import Database

_ROWS_AT_ONCE = 200
_SCRATCH_PREFIX = ".pushback-backup-"
_ABANDONED_SECONDS = 3600
_LAST_ID = {
    "sqlite": "SELECT seq FROM sqlite_sequence WHERE name = :table",
    "postgresql": "SELECT last_value FROM pg_sequences "
    "WHERE format('%I.%I', schemaname, sequencename) = pg_get_serial_sequence(:table, 'id')",
}
_SET_LAST_ID = {
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = :table",
        "INSERT INTO sqlite_sequence VALUES (:table, :last)",
    ],
    "postgresql": ["SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)"],
}


def back_up(source: Database, path: Path) -> Path | None:
    """Writes one consistent moment of a database that may be in use. The file appears whole or not at all.

    A file that was in its place is renamed, and its new path is returned.
    """
    with errors_naming_file(path):
        target = Path(os.path.realpath(path))  # SQLite keeps its logs beside the file that a link leads to
        if target.exists() and not target.is_file():
            raise PuzzleError("this is not an ordinary file")
        if source.is_sqlite:
            own_files = _with_logs(Path(str(source.url.database)).resolve())
            if any(own.samefile(other) for own, other in product(own_files, _with_logs(target))):
                raise PuzzleError("that file is the database itself")
        with _temporary_in(target.parent) as temporary:
            temporary.touch(0o600)  # it holds shared packs and a contest's solutions
            with closing(Database(str(temporary))) as copy:
                _copy(source, copy)
            try:
                _absorb_logs(temporary)  # closing does too, but is silent when the disk is full
            except sqlite3.Error as error:
                raise PuzzleError(str(error)) from None
            _remove_logs(target)
            # Only one, or a nightly job would fill the disk.
            kept = target.replace(f"{target}.bak") if target.exists() else None
            temporary.replace(target)
    return kept


def restore(path: Path, target: Database) -> None:
    """Fills an empty database from a backup. It works on a copy, since an old backup is migrated first."""
    with _temporary_in(Path(gettempdir())) as temporary:
        read_only = f"{path.absolute().as_uri()}?mode=ro"
        with errors_naming_file(path):
            path.open("rb").close()
            try:
                with (
                    closing(sqlite3.connect(read_only, uri=True)) as original,
                    closing(sqlite3.connect(temporary)) as copy,
                ):
                    original.execute("SELECT * FROM alembic_version, players LIMIT 0")
                    original.backup(copy)
            except sqlite3.Error:
                raise PuzzleError("this is not a leaderboard's backup, or it is damaged") from None
        with closing(Database(str(temporary))) as source:
            with errors_naming_file(path):
                source.migrate()
            _copy(source, target)


@contextmanager
def _temporary_in(folder: Path) -> Iterator[Path]:
    """Yields a path for a temporary database, and clears away those that killed commands left long ago."""
    for old in folder.glob(f"{_SCRATCH_PREFIX}*"):
        with suppress(OSError):
            if time.time() - max(each.stat().st_mtime for each in [old, *old.iterdir()]) > _ABANDONED_SECONDS:
                shutil.rmtree(old)
    with TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=folder) as scratch:
        yield Path(scratch) / "database"


def _with_logs(path: Path) -> list[Path]:
    """Returns those of an SQLite database's files that exist."""
    return [file for ending in ("", "-wal", "-shm", "-journal") if (file := Path(f"{path}{ending}")).exists()]


def _absorb_logs(path: Path) -> None:
    """Makes a database whole in its one file. SQLite refuses while another connection is using its log."""
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


def _remove_logs(path: Path) -> None:
    """Removes the logs of a file that is to be replaced, since SQLite would apply them to the new one."""
    if path.exists():
        try:
            _absorb_logs(path)  # so that the old database is still whole if replacing it fails
        except sqlite3.Error as error:  # any other error means that it is damaged, or is no database
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise PuzzleError("a server or another program has this database open") from None
    for file in _with_logs(path):
        if file != path:
            file.unlink()


def _copy(source: Database, target: Database) -> None:
    """Copies every row into the source's own schema, so that a backup need not upgrade what it reads."""
    with source.reading(snapshot=True) as reader:
        target.migrate(reader.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one())
        _copy_rows(reader, target)


def _copy_rows(reader: Connection, target: Database) -> None:
    with target.writing(alone=True) as writer:
        metadata = MetaData()
        metadata.reflect(writer, only=lambda name, _: name in schema.metadata.tables)
        if any(writer.scalar(select(func.count()).select_from(table)) for table in metadata.sorted_tables):
            raise UserError("the database to restore into is not empty")
        for table in metadata.sorted_tables:
            rows = reader.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
            for some in rows.mappings().partitions():
                writer.execute(insert(table), [dict(row) for row in some])
            if schema.metadata.tables[table.name].dialect_options["sqlite"]["autoincrement"]:
                _copy_last_id(reader, writer, table.name)
        if schema.serve_options.name in metadata.tables:
            writer.execute(update(schema.serve_options).values(is_from_backup=True))


def _copy_last_id(reader: Connection, writer: Connection, table: str) -> None:
    """Has the copy go on from the last id that was given, so that a deleted row's id is never given again."""
    if last := reader.scalar(text(_LAST_ID[reader.dialect.name]), {"table": table}):
        for statement in _SET_LAST_ID[writer.dialect.name]:
            writer.execute(text(statement), {"table": table, "last": last})

"""Connecting, migrating, and the two kinds of transaction."""

import logging
import math
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from puzzle.engine.errors import PuzzleError, UserError
from puzzle.engine.limits import DEFAULT_DATABASE_MIB
from puzzle.leaderboard.storage.sqlite_writer import SqliteWriter
from puzzle.protocol.errors import RefusedError

UNAVAILABLE = (OperationalError, PoolTimeoutError)
"""What a transaction raises when the database is down, silent or locked."""

_log = logging.getLogger(__name__)
_ADVISORY_LOCK = 0x50757368
_SQLITE_WAIT_SECONDS = 20
_POOL_WAIT_SECONDS = 3
# Sooner than the deadline, so that waiting behind long work is not taken for an outage.
_LOCK_TIMEOUT = "SET LOCAL lock_timeout = '2s'"
_AMPLE_BYTES = 1 << 30  # far more than requests can store in a second
_ROW_BYTES = 200  # about what a row's numbers and index entries take
_SQLITE_SIZE = (
    "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


class Database:
    """A pool of connections to an SQLite file or a PostgreSQL database."""

    def __init__(self, url_or_path: str) -> None:
        self.url = _parse(url_or_path)
        self.ceiling_mib = DEFAULT_DATABASE_MIB
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            options = {"timeout": _SQLITE_WAIT_SECONDS, "isolation_level": None}
            self.engine = create_engine(self.url, connect_args=options, hide_parameters=True)
            event.listen(self.engine, "connect", _configure_sqlite)
        else:
            self.engine = create_engine(
                self.url,
                hide_parameters=True,  # or a traceback in the log would hold solutions
                pool_pre_ping=True,
                pool_timeout=_POOL_WAIT_SECONDS,
                connect_args={"connect_timeout": 10, "client_encoding": "utf8"},
            )
            event.listen(self.engine, "connect", _require_utf8)
        self._has_deadlines = False
        self._last_size = 0, -math.inf  # in bytes, and when it was measured
        self._sqlite_writer = SqliteWriter(self.engine)

    def migrate(self, revision: str = "head") -> None:
        config = Config()
        config.set_main_option(
            "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
        )
        with self.writing(alone=True) as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, revision)
            except CommandError:
                raise PuzzleError(
                    "a newer version of Pushback wrote the database, so it is left untouched"
                ) from None

    def set_deadlines(self) -> None:
        """Makes every later wait for PostgreSQL fail after a few seconds. For requests, not long work."""
        if not self.is_sqlite:
            from puzzle.leaderboard.storage import deadlines  # needs the `postgres` extra

            deadlines.apply_to(self.engine)
            self._has_deadlines = True

    @contextmanager
    def reading(self, *, snapshot: bool = False) -> Iterator[Connection]:
        # It ends with a commit, since after a rollback psycopg has every statement planned afresh.
        with self.engine.begin() as connection:
            if snapshot:
                isolation = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
                connection.exec_driver_sql("BEGIN" if self.is_sqlite else isolation)
            yield connection

    @contextmanager
    def writing(self, *, alone: bool = False) -> Iterator[Connection]:
        """Yields a transaction, committed durably.

        A writer locks the rows it needs, or asks to be `alone`.
        """
        if self.is_sqlite:
            with self._sqlite_writer.writing(alone=alone) as connection:
                yield connection
        else:
            with self.engine.begin() as connection:
                lock = f"SELECT pg_advisory_xact_lock{'' if alone else '_shared'}({_ADVISORY_LOCK})"
                connection.exec_driver_sql(f"{_LOCK_TIMEOUT}; {lock}" if self._has_deadlines else lock)
                yield connection

    @contextmanager
    def storing(self, charge: Callable[[int], None], *, alone: bool = False) -> Iterator[Connection]:
        """Yields a transaction under the ceiling. `charge` is given the bytes inserted, and may refuse."""
        sizes: list[int] = []

        def measure(context: Any, **_: object) -> None:
            if inserts := context.execution_options.get("inserts", context.isinsert):
                for row in context.compiled_parameters:
                    sizes.append(inserts * _ROW_BYTES + sum(map(_size, row.values())))

        with self.writing(alone=alone) as connection:
            self.require_room(connection)
            event.listen(connection, "before_cursor_execute", measure, named=True)
            try:
                yield connection
            finally:  # the next writer may get the same connection
                event.remove(connection, "before_cursor_execute", measure)
            charge(sum(sizes))

    def require_room(self, connection: Connection) -> None:
        """Refuses if the database has reached its ceiling. Far below that, it is measured once a second."""
        ceiling, (size, measured_at) = self.ceiling_mib << 20, self._last_size
        if size + _AMPLE_BYTES > ceiling or time.monotonic() > measured_at + 1:
            query = _SQLITE_SIZE if self.is_sqlite else "SELECT pg_database_size(current_database())"
            size = connection.exec_driver_sql(query).scalar_one()
            self._last_size = size, time.monotonic()
        if size >= ceiling:
            cause = f"the database has reached its limit of {self.ceiling_mib:,} MiB"
            _log.error("%s: raise --max-database-mib", cause)
            raise RefusedError(507, "full", f"{cause}: ask the operator for more room", retry_after=600)

    def close(self) -> None:
        self.engine.dispose()


def unavailable(error: Exception) -> RefusedError:
    """Logs one of `UNAVAILABLE`, and returns what to tell the client."""
    _log.error("the database is unavailable: %s", getattr(error, "orig", error))
    return RefusedError(503, "unavailable", "the database is unavailable: try again soon", retry_after=10)


def _size(value: object) -> int:
    return len(value.encode()) if isinstance(value, str) else len(value) if isinstance(value, bytes) else 0


def _parse(url_or_path: str) -> URL:
    try:
        url = make_url(url_or_path) if "://" in url_or_path else URL.create("sqlite", database=url_or_path)
    except (ArgumentError, ValueError):
        raise UserError("the database URL cannot be read") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise UserError("the database must be an SQLite file or a postgresql:// URL")
    return url


def _require_utf8(connection: Any, _: object) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise UserError(
            f"the database's encoding is {encoding}, and names in every script need UTF8: "
            "make one with `createdb --encoding UTF8 --template template0`"
        )


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
    # Changing the journal ignores the busy timeout, which shows when two servers start on a new file.
    deadline = time.monotonic() + _SQLITE_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)

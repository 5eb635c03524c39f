"""Taking turns at SQLite's one writer, and sharing the wait for the disk.

Each turn is a savepoint. Turns that follow one another without a pause are committed together, and none of
them returns before that commit is durable.
"""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

_MOST_TURNS = 16  # so that neither the first of them nor another process waits long


class _Transaction:
    """The turns that are committed together. If it cannot be, they all fail."""

    def __init__(self, engine: Engine) -> None:
        self.connection = engine.connect()
        self.turns = 0
        self.outcome: Future[None] = Future()
        self.run("BEGIN IMMEDIATE")

    def run(self, statement: str) -> None:
        try:
            self.connection.exec_driver_sql(statement)
        except BaseException as error:
            self._fail(error)
            raise

    def commit(self) -> None:
        try:
            self.connection.commit()
        except BaseException as error:
            self._fail(error)
        else:
            self.connection.close()
            self.outcome.set_result(None)

    def _fail(self, error: BaseException) -> None:
        self.connection.invalidate()  # or a failed commit would go back to the pool still open
        self.connection.close()
        self.outcome.set_exception(error)


class SqliteWriter:
    """Queues a process's writers, which is fair, and quicker than SQLite's own polling."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._turn = threading.Lock()
        self._waiting: set[int] = set()  # the threads that will go on with the open transaction
        self._open: _Transaction | None = None

    @contextmanager
    def writing(self, *, alone: bool) -> Iterator[Connection]:
        """Yields a connection whose changes are kept whole or not at all. Long work should be `alone`."""
        if not alone:
            self._waiting.add(threading.get_ident())
        with self._turn:
            self._waiting.discard(threading.get_ident())
            if alone:
                self._commit()
            transaction = self._open = self._open or _Transaction(self._engine)
            transaction.turns += 1
            try:
                transaction.run("SAVEPOINT turn")
                try:
                    yield transaction.connection
                except BaseException:
                    # This fails if SQLite has given up the whole transaction, as it may on a full disk.
                    with suppress(DBAPIError):
                        transaction.run("ROLLBACK TO turn")
                    raise
            finally:
                if (
                    alone
                    or transaction.outcome.done()
                    or transaction.turns >= _MOST_TURNS
                    or not self._waiting
                ):
                    self._commit()
        transaction.outcome.result()

    def _commit(self) -> None:
        transaction, self._open = self._open, None
        if transaction and not transaction.outcome.done():
            transaction.commit()

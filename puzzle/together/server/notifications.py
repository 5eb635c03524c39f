"""Telling the other server processes of something at once, through PostgreSQL's LISTEN and NOTIFY.

A notification may be lost, as when the database restarts. Nothing that must last depends on one.
"""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress

import psycopg
from sqlalchemy import text
from sqlalchemy.exc import SQLAlchemyError

from puzzle.leaderboard.storage.database import Database

_CHANNEL = "pushback_sharing"
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', payload) FROM unnest(CAST(:payloads AS text[])) AS payload")
_CHECK_SECONDS = 1


class Notifications:
    """Sends and listens on threads of its own. `hear` is called on one, for this process's own too."""

    def __init__(self, database: Database, hear: Callable[[str], object]) -> None:
        self._database, self._hear = database, hear
        self._unsent: dict[Hashable, str] = {}
        self._has_work = threading.Condition()
        self._closed = threading.Event()
        for work in (self._keep_sending, self._keep_listening):
            threading.Thread(target=work, daemon=True).start()

    def send(self, subject: Hashable, payload: str) -> None:
        """Returns at once. The payload replaces any on the same subject that has not gone yet."""
        with self._has_work:
            self._unsent.pop(subject, None)
            self._unsent[subject] = payload
            self._has_work.notify()

    def close(self) -> None:
        with self._has_work:
            self._closed.set()
            self._has_work.notify()

    def _keep_sending(self) -> None:
        while True:
            with self._has_work:
                self._has_work.wait_for(lambda: self._unsent or self._closed.is_set())
                payloads, self._unsent = list(self._unsent.values()), {}
            if not payloads:
                return
            with suppress(SQLAlchemyError), self._database.engine.begin() as connection:
                connection.execute(_NOTIFY, {"payloads": payloads})

    def _keep_listening(self) -> None:
        while not self._closed.is_set():
            with suppress(SQLAlchemyError, psycopg.Error):
                self._listen()
            self._closed.wait(_CHECK_SECONDS)

    def _listen(self) -> None:
        pooled = self._database.engine.raw_connection()
        connection = pooled.driver_connection
        assert isinstance(connection, psycopg.Connection)
        pooled.detach()
        with connection:
            connection.autocommit = True
            while not self._closed.is_set():
                connection.execute(f"LISTEN {_CHANNEL}")  # again and again, to find out a dead connection
                for notification in connection.notifies(timeout=_CHECK_SECONDS):
                    if not self._closed.is_set():
                        self._hear(notification.payload)

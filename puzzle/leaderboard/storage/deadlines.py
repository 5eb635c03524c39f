"""Giving up on a PostgreSQL that hangs. Its own time-outs cannot, and its system still answers TCP."""

from typing import Any

import psycopg
from psycopg.abc import RV, PQGen
from sqlalchemy import Engine, event

from puzzle.leaderboard.outage import Outage

_ANSWER_SECONDS = 3
_CONNECT_SECONDS = 2  # the least that psycopg allows
_OUTAGE_SECONDS = 3


def apply_to(engine: Engine) -> None:
    """Makes the engine's connections raise `OperationalError` when the server is silent for too long."""
    outage = Outage(_OUTAGE_SECONDS)

    class TimedConnection(psycopg.Connection[Any]):
        """A connection that closes, and begins an outage, when an answer is late."""

        def wait(self, gen: PQGen[RV], interval: float = 0.1, timeout: float | None = None) -> RV:
            """Runs one exchange with the server. psycopg sends every query, commit and rollback this way."""
            try:
                return super().wait(gen, interval, timeout or _ANSWER_SECONDS)
            except psycopg.OperationalError:
                if self.info.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:  # still no answer
                    outage.begin()
                    self.close()
                raise

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, arguments: Any, options: Any) -> TimedConnection:
        if outage.is_on:
            raise psycopg.OperationalError("it did not answer a moment ago")
        try:
            return TimedConnection.connect(*arguments, **{**options, "connect_timeout": _CONNECT_SECONDS})
        except psycopg.errors.ConnectionTimeout:
            outage.begin()
            raise

    engine.dispose()  # the connections in its pool have no deadline

"""Prometheus metrics. They have a port of their own, so a proxy in front of the site cannot give them out."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

from puzzle.leaderboard.storage import reports
from puzzle.leaderboard.storage.database import UNAVAILABLE, Database
from puzzle.server.observing import Answered

_BUCKETS = 0.005, 0.025, 0.1, 0.5, 2.5, 10


class Metrics:
    """Counts one process's answers."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._requests = Counter(
            "pushback_requests", "Requests answered.", ["method", "route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "pushback_request_seconds",
            "Time until the answer.",
            ["route"],
            buckets=_BUCKETS,
            registry=registry,
        )
        Gauge("pushback_reports", "Reports that wait.", registry=registry).set_function(self._count_reports)

    def __call__(self, answered: Answered) -> None:
        self._requests.labels(answered.method, answered.route, answered.status).inc()
        self._seconds.labels(answered.route).observe(answered.seconds)

    @contextmanager
    def served(self, host: str, port: int) -> Iterator[int]:
        """Yields the port on which they are served."""
        server, _ = start_http_server(port, host, self._registry)
        with server:
            try:
                yield server.server_port
            finally:
                server.shutdown()

    def _count_reports(self) -> float:
        try:
            with self._database.reading() as connection:
                return reports.count(connection)
        except UNAVAILABLE:  # the other metrics matter most in an outage
            return math.nan

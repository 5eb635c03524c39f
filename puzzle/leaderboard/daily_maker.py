"""Keeping a week of daily levels in the database, ahead of their days.

Every process does this, and the first to store a day's level decides it. They seldom do the same work: each
rests for a random time between levels, and gives a level up as soon as another process has stored that day.
"""

import logging
import random
import secrets
import threading
import time
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from datetime import date, timedelta

from puzzle.leaderboard import clock
from puzzle.leaderboard.daily_levels import Made, make_level
from puzzle.leaderboard.storage import days
from puzzle.leaderboard.storage.database import Database
from puzzle.workers import Workers

DAYS_AHEAD = 7

_log = logging.getLogger(__name__)
_LOOK_SECONDS = 2.0
_WATCH_SECONDS = 0.2
_STOP_SECONDS = 2
_REST_SECONDS = 20, 120
_LONGEST_RETRY_SECONDS = 600
_NICENESS, _NICENESS_IN_A_HURRY = 19, 3


class DailyMaker:
    """A thread that has the missing levels made, one at a time, each in a process of low priority."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._stopping = threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._keep_making, name="daily levels", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join(_STOP_SECONDS)  # it may be waiting for a database that is down

    def _keep_making(self) -> None:
        pause, rests_until = 0.0, 0.0
        while not self._stopping.wait(pause):
            try:
                day = self._first_missing()
                if day and (day == clock.today() or time.monotonic() >= rests_until):
                    self._make(day)
                    rests_until = time.monotonic() + random.uniform(*_REST_SECONDS)
                pause = _LOOK_SECONDS
            except Exception as error:  # whatever it is, tomorrow needs a level
                pause = min(2 * max(pause, _LOOK_SECONDS), _LONGEST_RETRY_SECONDS)
                cause = getattr(error, "orig", error)  # the database's own error has no board in it
                _log.error("no daily level was made, and it is tried again in %d seconds: %r", pause, cause)

    def _first_missing(self) -> date | None:
        with self._database.reading() as connection:
            return days.first_missing(connection, clock.today(), clock.today() + timedelta(DAYS_AHEAD))

    def _make(self, day: date) -> None:
        if made := self._made_in_worker(day):
            with self._database.writing(alone=True) as connection:
                if days.first_missing(connection, day, day):
                    days.add(connection, day, made.board, made.solution)

    def _made_in_worker(self, day: date) -> Made | None:
        """Returns None if the level is no longer wanted, or has come to be wanted in a hurry."""
        today = clock.today()
        worker = Workers(niceness=_NICENESS_IN_A_HURRY if day == today else _NICENESS)
        try:
            job = worker.submit(make_level, day, secrets.token_hex(), day == today)
            while not wait([job], _WATCH_SECONDS).done:
                if self._stopping.is_set() or clock.today() != today or self._first_missing() != day:
                    return None
            return job.result()
        finally:
            worker.kill()

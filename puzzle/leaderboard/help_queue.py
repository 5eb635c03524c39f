"""Hints and undo to safety for the site, at a cost that other requests do not feel.

One question is looked into at a time, in a process that gives way to others. The rest wait in the event loop,
where they hold no thread, and the pauses bound what any number of them can take of that loop.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.rate_limits import Rate
from puzzle.leaderboard.service import Leaderboard
from puzzle.leaderboard.storage import catalog, rankings
from puzzle.protocol.errors import RefusedError
from puzzle.workers import Workers

Answer = TypeVar("Answer")
Job = Callable[[str, str, Sequence[str], float], Answer]

_MOST_WAITING, _MOST_WAITING_BY_ADDRESS = 48, 40
_PATIENCE_SECONDS = 10  # from a question's arrival to its answer
_LEAST_SECONDS, _MOST_SECONDS = 1, 5
_PAUSE_SECONDS = 0.05
_BUSY_PAUSE_SECONDS = 1


class HelpQueue:
    """The questions that wait for one server process's solver."""

    def __init__(self, solutions: Mapping[str, str]) -> None:
        """`solutions` are public ones, by their levels' ids, which spare a search."""
        self._solutions = solutions
        self._worker = Workers(niceness=10)
        self._turn = asyncio.Lock()
        self._waiting: Counter[str] = Counter()

    async def ask(self, leaderboard: Leaderboard, job: Job[Answer], level_id: str, moves: str) -> Answer:
        """Returns what one of `help_jobs` says of the position after the moves, or raises `RefusedError`."""
        address, deadline = leaderboard.address, time.monotonic() + _PATIENCE_SECONDS
        if self._waiting.total() < _MOST_WAITING and self._waiting[address] < _MOST_WAITING_BY_ADDRESS:
            self._waiting += {address: 1}
            try:
                async with self._turn:
                    if (seconds := min(deadline - time.monotonic(), _MOST_SECONDS)) >= _LEAST_SECONDS:
                        with suppress(BrokenProcessPool):
                            return await run_in_threadpool(
                                self._answer, leaderboard, job, level_id, moves, seconds
                            )
            finally:
                self._waiting -= {address: 1}
        await asyncio.sleep(_BUSY_PAUSE_SECONDS)
        raise RefusedError(429, "busy", "the solver is busy: try again soon", retry_after=3)

    def close(self) -> None:
        self._worker.close()

    def _answer(
        self, leaderboard: Leaderboard, job: Job[Answer], level_id: str, moves: str, seconds: float
    ) -> Answer:
        time.sleep(_PAUSE_SECONDS)
        leaderboard.rate_limiter.spend(Rate.HELP_BY_ADDRESS, leaderboard.address, 0)
        start = time.monotonic()
        try:
            return self._worker.submit(job, *self._question(leaderboard, level_id, moves), seconds).result()
        finally:
            spent = int(1000 * (time.monotonic() - start + _PAUSE_SECONDS))
            with suppress(RefusedError):  # this one has had its turn
                leaderboard.rate_limiter.spend(Rate.HELP_BY_ADDRESS, leaderboard.address, spent)

    def _question(self, leaderboard: Leaderboard, level_id: str, moves: str) -> tuple[str, str, list[str]]:
        with leaderboard.database.reading(snapshot=True) as connection:
            level = catalog.level(connection, leaderboard.packs, level_id)
            if leaderboard.is_secret(connection, level.id):
                raise RefusedError(403, "hidden", "this level is in a contest")
            _, best = rankings.ranking(connection, level.id, Metric.MOVES, 1, 0)
            stored = [rankings.solution(connection, each.solution_id).solution for each in best]
        public = self._solutions.get(level.id)
        return "\n".join(level.board), moves, [public, *stored] if public else stored

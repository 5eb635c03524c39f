"""Replaying submissions with bounded work, and without stalling other requests.

Each is first tried here on a small budget. One that needs more goes to a worker process, since a long replay
in a thread would hold Python's interpreter lock against every other request.
"""

import threading
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from puzzle.engine.errors import LimitError, PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_SIDE, MAX_SUBMITTED_MOVES, ReplayLimits
from puzzle.engine.solutions.replay import verify_within
from puzzle.leaderboard.errors import RefusedError
from puzzle.workers import Workers

_LIGHT = ReplayLimits(moves=3_000, searched_cells=3_000)
_LIGHT_TEXT = 40_000
_LIGHT_BOARD = 3_000
_FULL = ReplayLimits(moves=MAX_SUBMITTED_MOVES)
_LONGEST_BOARD = 4 * MAX_SIDE**2  # room for margins, and for a count before every cell
_MOST_WAITING = 8


class Verified(NamedTuple):
    """A solution that has been replayed, with its board, both in their canonical spelling."""

    level_id: str
    board: str
    moves: int
    pushes: int
    solution: str


class Verifier:
    """Replays short submissions in the caller's thread, and queues long ones for one worker process."""

    def __init__(self) -> None:
        self._worker = Workers()
        self._lock = threading.Lock()
        self._waiting: set[int] = set()

    def verify(self, board: str, text: str, player_id: int, *, is_new_board: bool = False) -> Verified:
        """Replays a solution, or raises `RefusedError`.

        A new board always goes to the worker: it may be run-length, so its length says nothing about its
        size.
        """
        try:
            if len(board) > _LONGEST_BOARD:
                raise LimitError(f"the board is longer than the limit of {_LONGEST_BOARD:,} characters")
            if not is_new_board and len(board) <= _LIGHT_BOARD and len(text) <= _LIGHT_TEXT:
                with suppress(LimitError):
                    return _verify(_known_level(board), text, _LIGHT)
            return self._verify_in_worker(board, text, player_id)
        except PuzzleError as error:
            raise RefusedError(422, error.code, str(error), move=error.move) from None

    def close(self) -> None:
        self._worker.close()

    def _verify_in_worker(self, board: str, text: str, player_id: int) -> Verified:
        busy = RefusedError(
            429, "busy", "other long solutions are being verified: try again soon", retry_after=3
        )
        with self._lock:
            # One place each, so that no player can fill the queue.
            if player_id in self._waiting or len(self._waiting) >= _MOST_WAITING:
                raise busy
            self._waiting.add(player_id)
        try:
            return self._worker.submit(_verify_in_full, board, text).result()
        except BrokenProcessPool:
            raise busy from None
        finally:
            self._waiting.discard(player_id)


_known_level = lru_cache(maxsize=1024)(Level.from_text)


def _verify(level: Level, text: str, budget: ReplayLimits) -> Verified:
    score = verify_within(level, text, budget)
    return Verified(level.id, str(level), score.moves, score.pushes, score.solution)


def _verify_in_full(board: str, text: str) -> Verified:
    try:
        return _verify(Level.from_text(board), text, _FULL)
    except PuzzleError as error:
        error.game = None  # too large to send back
        raise

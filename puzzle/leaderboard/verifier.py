"""Replaying submissions with bounded work, and without stalling other requests.

Each is first tried here on a small budget. One that needs more goes to a worker process, since a long replay
in a thread would hold Python's interpreter lock against every other request.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import NamedTuple, Self

from puzzle.engine.errors import LimitError, PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_SIDE, MAX_SUBMITTED_MOVES, ReplayLimits
from puzzle.engine.solutions.replay import verify_within
from puzzle.engine.solutions.score import Score
from puzzle.protocol.errors import RefusedError
from puzzle.workers import Result, Workers

_LIGHT = ReplayLimits(moves=3_000, searched_cells=3_000)
_LIGHT_TEXT = 40_000
_LIGHT_BOARD = 3_000
SUBMISSION = ReplayLimits(moves=MAX_SUBMITTED_MOVES)
_LONGEST_BOARD = 4 * MAX_SIDE**2  # room for margins, and for a count before every cell
_MOST_WAITING = 8


class Verified(NamedTuple):
    """A solution that has been replayed, with its board, both in their canonical spelling."""

    level_id: str
    board: str
    moves: int
    pushes: int
    solution: str

    @classmethod
    def of(cls, score: Score) -> Self:
        return cls(score.level.id, str(score.level), score.moves, score.pushes, score.solution)


class Verifier:
    """Replays short submissions in the caller's thread, and queues long ones for one worker process."""

    def __init__(self) -> None:
        self._worker = Workers()
        self._lock = threading.Lock()
        self._waiting: set[int] = set()

    def verify(self, board: str, text: str, player_id: int) -> Verified:
        """Replays a solution to a stored board, or raises `RefusedError`."""
        if len(board) <= _LIGHT_BOARD and len(text) <= _LIGHT_TEXT:
            with refusing(), suppress(LimitError):
                return Verified.of(verify_within(_known_level(board), text, _LIGHT))
        return self.run_in_worker(player_id, _verify_in_full, board, text)

    def close(self) -> None:
        self._worker.close()

    def run_in_worker(self, player_id: int, job: Callable[..., Result], *arguments: object) -> Result:
        """Waits for a job's turn in the worker and for its result. Refuses if the queue has no place."""
        busy = RefusedError(
            429, "busy", "other long solutions are being verified: try again soon", retry_after=3
        )
        with self._lock:
            # One place each, so that no player can fill the queue.
            if player_id in self._waiting or len(self._waiting) >= _MOST_WAITING:
                raise busy
            self._waiting.add(player_id)
        try:
            return self._worker.submit(partial(_run, job), *arguments).result()
        except BrokenProcessPool:
            raise busy from None
        finally:
            self._waiting.discard(player_id)


_known_level = lru_cache(maxsize=1024)(Level.from_text)


def read_board(board: str) -> Level:
    """Returns the level that a stranger's text describes. Raises `PuzzleError` unless it is playable."""
    if len(board) > _LONGEST_BOARD:
        raise LimitError(f"the board is longer than the limit of {_LONGEST_BOARD:,} characters")
    return Level.from_text(board)


def _verify_in_full(board: str, text: str) -> Verified:
    return Verified.of(verify_within(read_board(board), text, SUBMISSION))


def _run(job: Callable[..., Result], *arguments: object) -> Result:
    with refusing():  # in the worker, since an error's game is too large to send back
        return job(*arguments)


@contextmanager
def refusing() -> Iterator[None]:
    """Turns a fault in a board or in moves into a refusal."""
    try:
        yield
    except PuzzleError as error:
        raise RefusedError(422, error.code, str(error), move=error.move) from None

"""What the game asks of the solver's process. Levels travel as text and lines as codes, which is cheap."""

from contextlib import suppress
from functools import lru_cache

from puzzle.engine.errors import PuzzleError
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Move
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Metric, Score
from puzzle.history import packed_moves
from puzzle.solver import advice
from puzzle.solver.budget import Meter
from puzzle.solver.diagnosis import Trouble, diagnose
from puzzle.solver.optimize import optimise
from puzzle.solver.solve import Status
from puzzle.workers import is_cancelled

SECONDS = 10
_DIAGNOSIS_SECONDS = 1
_MEGABYTES = 512

_level = lru_cache(maxsize=2)(Level.from_text)


def trouble(board: str, line: bytes) -> Trouble | None:
    game = Game.after(_level(board), _moves(board, line))
    return diagnose(game.level, game.boxes, game.player, _meter(_DIAGNOSIS_SECONDS))


def way_on(board: str, line: bytes, known: list[str]) -> tuple[Status, bytes, str]:
    """The verdict, and a whole solution as codes and as its string."""
    status, score, _ = advice.way_on(_level(board), _moves(board, line), _valid(board, known), _meter())
    return (status, _codes(score), score.solution) if score else (status, b"", "")


def safety(board: str, line: bytes, known: list[str]) -> advice.Safety:
    return advice.safety(_level(board), _moves(board, line), _valid(board, known), _meter())


def shorter(board: str, line: bytes, metric: Metric) -> tuple[bytes | None, bool]:
    """A better solution if one is found, and whether the best of the two is proved optimal."""
    before = Score(_level(board), tuple(_moves(board, line)), packed_moves.count_pushes(line))
    after, is_optimal = optimise(before, metric, _meter())
    return None if after is before else _codes(after), is_optimal


def _meter(seconds: float = SECONDS) -> Meter:
    return Meter(seconds, _MEGABYTES, is_cancelled=is_cancelled)


def _moves(board: str, line: bytes) -> list[Move]:
    return list(packed_moves.decode(_level(board).player, line))


def _codes(score: Score) -> bytes:
    return packed_moves.encode(score.level.player, score.records)


def _valid(board: str, solutions: list[str]) -> list[tuple[Move, ...]]:
    valid = []
    for text in solutions:
        with suppress(PuzzleError):
            valid.append(verify(_level(board), text).records)
    return valid

"""What the game asks of the solver's process. Levels travel as text and lines as codes, which is cheap."""

from collections.abc import Iterator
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
from puzzle.solver.budget import SearchBudget
from puzzle.solver.diagnosis import Deadlock, diagnose
from puzzle.solver.optimize import optimize_solution
from puzzle.solver.review import Findings, review
from puzzle.solver.solve import Answer, Solver
from puzzle.workers import is_cancelled

_DIAGNOSIS_SECONDS = 1
_WINDOW_SECONDS, _REVIEW_SECONDS = 1.5, 4
_MEGABYTES = 512
_MOST_KEPT = 300_000

_level = lru_cache(maxsize=2)(Level.from_text)


def deadlock(board: str, line: bytes) -> Deadlock | None:
    game = Game.after(_level(board), _moves(board, line))
    return diagnose(game.level, game.boxes, game.player, _budget(_DIAGNOSIS_SECONDS))


def solve_from(board: str, line: bytes, known: list[str], seconds: float) -> tuple[Answer, bytes]:
    """The verdict, and a whole solution as codes."""
    answer = _solver(board, seconds).solve(after=_moves(board, line), known=_valid(board, known))
    return answer._replace(score=None), _codes(answer.score) if answer.score else b""


def find_fatal_move(board: str, line: bytes, known: list[str], seconds: float) -> advice.WinnableRange:
    return advice.find_fatal_move(_solver(board, seconds), _moves(board, line), _valid(board, known))


def shorter(board: str, line: bytes, metric: Metric, seconds: float) -> tuple[bytes | None, bool]:
    """Returns a better solution if one is found, and whether the best is proved optimal."""
    before = packed_moves.score_of(_level(board), line)
    solver = _solver(board, seconds)
    solver.drop_search()
    after, is_optimal = optimize_solution(before, metric, solver.budget, solver.tried_in_vain)
    return None if after is before else _codes(after), is_optimal


def find_savings(board: str, line: bytes, par: bytes) -> Findings:
    """Reviews a line that wins. `par` is empty if the level has none."""
    score, par_score = (packed_moves.score_of(_level(board), codes) for codes in (line, par))
    return review(score, par_score if par else None, _budget(_WINDOW_SECONDS), _budget(_REVIEW_SECONDS))


def _solver(board: str, seconds: float) -> Solver:
    solver = _kept_solver(board)
    solver.trim(_MOST_KEPT)
    solver.budget.renew(seconds)
    return solver


@lru_cache(maxsize=1)
def _kept_solver(board: str) -> Solver:
    return Solver(_level(board), _budget(0))


def _budget(seconds: float) -> SearchBudget:
    return SearchBudget(seconds, _MEGABYTES, is_cancelled=is_cancelled)


def _moves(board: str, line: bytes) -> list[Move]:
    return list(packed_moves.decode(_level(board).player, line))


def _codes(score: Score) -> bytes:
    return packed_moves.encode(score.level.player, score.records)


def _valid(board: str, solutions: list[str]) -> Iterator[tuple[Move, ...]]:
    for text in solutions:
        with suppress(PuzzleError):
            yield verify(_level(board), text).records

"""What the site asks of the solver's process."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Move, only_pushes
from puzzle.engine.solutions.replay import Replay, verify
from puzzle.leaderboard.verifier import refusing
from puzzle.protocol.shapes import Hint, Safety
from puzzle.solver.advice import find_fatal_move
from puzzle.solver.budget import SearchBudget
from puzzle.solver.solve import Solutions, Solver
from puzzle.workers import is_cancelled

_MEGABYTES = 256
_MOST_KEPT = 10_000


def hint(board: str, moves: str, stored: Sequence[str], seconds: float) -> Hint:
    with _solver(board, seconds) as solver:
        level, line = solver.level, _line(solver.level, moves)
        answer = solver.solve(after=line, known=_known(level, stored))
    if not answer.score:
        return Hint(answer.status.value, None)
    onward = only_pushes(Game.after(level, line).player, answer.score.records[len(line) :])
    return Hint(answer.status.value, list(onward[0]) if onward else None)


def safety(board: str, moves: str, stored: Sequence[str], seconds: float) -> Safety:
    with _solver(board, seconds) as solver:
        return Safety(*find_fatal_move(solver, _line(solver.level, moves), _known(solver.level, stored)))


@contextmanager
def _solver(board: str, seconds: float) -> Iterator[Solver]:
    """Lends the level's solver. It keeps its answers, so hints do not go round in circles, but no search."""
    solver = _kept_solver(board)
    solver.budget.renew(seconds)
    try:
        yield solver
    finally:
        solver.drop_search()
        solver.trim(_MOST_KEPT)


@lru_cache(maxsize=32)
def _kept_solver(board: str) -> Solver:
    return Solver(Level.from_text(board), SearchBudget(megabytes=_MEGABYTES, is_cancelled=is_cancelled))


def _line(level: Level, moves: str) -> Sequence[Move]:
    with refusing():
        return Replay(level, moves).game.redo_stack[::-1] if moves else []


def _known(level: Level, stored: Sequence[str]) -> Solutions:
    return (verify(level, each).records for each in stored)

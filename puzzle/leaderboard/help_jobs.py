"""What the site asks of the solver's process."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Move, mark_pushes
from puzzle.engine.solutions.replay import Replay, verify
from puzzle.leaderboard.verifier import refusing
from puzzle.protocol.shapes import Hint, Safety
from puzzle.solver.advice import find_fatal_move
from puzzle.solver.budget import SearchBudget
from puzzle.solver.solve import solve
from puzzle.workers import is_cancelled

_MEGABYTES = 256
_LONGEST_KEPT_PLAN = 5_000

_level = lru_cache(maxsize=8)(Level.from_text)
# The solutions behind the latest hints. Following one then takes no search, and does not go round in circles.
_plans: deque[tuple[str, Sequence[Move]]] = deque(maxlen=200)
_MOST_PLANS_USED = 10


def hint(board: str, moves: str, stored: Sequence[str], seconds: float) -> Hint:
    level, line = _level(board), _line(board, moves)
    answer = solve(level, _budget(seconds), after=line, known=_known(level, stored))
    if not answer.score:
        return Hint(answer.status.value, None)
    records = answer.score.records
    if len(records) <= _LONGEST_KEPT_PLAN:
        _plans.appendleft((level.id, records))
    onward = mark_pushes(Game.after(level, line).player, records[len(line) :])
    return Hint(answer.status.value, next((list(move) for move, is_push in onward if is_push), None))


def safety(board: str, moves: str, stored: Sequence[str], seconds: float) -> Safety:
    level = _level(board)
    return Safety(*find_fatal_move(level, _line(board, moves), _known(level, stored), _budget(seconds)))


def _line(board: str, moves: str) -> Sequence[Move]:
    with refusing():
        return Replay(_level(board), moves).game.redo_stack[::-1] if moves else []


def _known(level: Level, stored: Sequence[str]) -> list[Sequence[Move]]:
    plans = [plan for level_id, plan in _plans if level_id == level.id][:_MOST_PLANS_USED]
    return [*plans, *(verify(level, each).records for each in stored)]


def _budget(seconds: float) -> SearchBudget:
    return SearchBudget(seconds, _MEGABYTES, is_cancelled=is_cancelled)

"""Asking a level each question in turn, within one budget."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from puzzle.engine.level import Level
from puzzle.engine.solutions.score import Score
from puzzle.solver.analysis.findings import Analysis
from puzzle.solver.analysis.questions import Questions
from puzzle.solver.budget import OutOfBudgetError, SearchBudget
from puzzle.solver.solve import Status, solve, without_collector

# The most pressing first. Each is a field of `Analysis`, and a method of `Questions`.
_ORDER = (
    "first_pushes",
    "fewest_pushes",
    "spare_floor",
    "idle_tiles",
    "avoidable_tiles",
    "idle_boxes",
    "pushes_away",
    "losing_first_pushes",
    "fewest_moves",
    "forced_pushes",
)
# Each question gets a little work first, so that a hard one keeps no easy one from its answer.
_ROUNDS = [(_ORDER, 30_000), (_ORDER[:3], math.inf), (_ORDER, 200_000), (_ORDER, math.inf)]


def analyze(level: Level, budget: SearchBudget, intended: Sequence[Score] = ()) -> Analysis:
    """Returns all that the budget can prove. `intended` are the solutions that the level comes with."""
    return deque(analyses(level, budget, intended), maxlen=1)[0]


def analyses(level: Level, budget: SearchBudget, intended: Sequence[Score] = ()) -> Iterator[Analysis]:
    """Yields an analysis at once, and a fuller one after each answer."""
    solutions = list(intended)
    if not solutions:
        answer = solve(level, budget)
        if not answer.score:
            yield Analysis(answer.status, shortcut=False, idle_tiles=None if level.tiles else [])
            return
        solutions.append(answer.score)
    found = (
        Analysis(Status.SOLVED) if level.tiles else Analysis(Status.SOLVED, idle_tiles=[], avoidable_tiles=[])
    )
    found = _with_best(found, solutions, intended)
    yield found
    with suppress(OutOfBudgetError):
        questions = Questions(level, budget, solutions)
        for names, work in _ROUNDS:
            for name in (each for each in names if getattr(found, each) is None):
                with without_collector(), budget.sub_budget(work):
                    found = replace(found, **{name: getattr(questions, name)()})
                found = _with_best(found, solutions, intended)
                yield found
    yield _with_best(found, solutions, intended)


def _with_best(found: Analysis, solutions: Sequence[Score], intended: Sequence[Score]) -> Analysis:
    best = min(solutions, key=_by_pushes)
    authors = min(intended, key=_by_pushes, default=None)
    if authors and best.pushes < authors.pushes:
        pairs = zip(count(1), best.push_records, authors.push_records, strict=False)
        parts_at = next(number for number, ours, theirs in pairs if ours != theirs)
        return replace(found, score=best, shortcut=best.solution, shortcut_parts_at=parts_at)
    return replace(found, score=best, shortcut=False if found.fewest_pushes or not authors else None)


def _by_pushes(score: Score) -> tuple[int, int]:
    return score.pushes, score.moves

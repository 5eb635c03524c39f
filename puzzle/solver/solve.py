"""Solving a level within a budget. Every solution is verified by replay before it is returned."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Literal, NamedTuple

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Move
from puzzle.engine.solutions.replay import verify_pushes
from puzzle.engine.solutions.score import Metric, Score
from puzzle.solver.budget import Exhausted, OutOfBudgetError, SearchBudget
from puzzle.solver.optimize import shortened
from puzzle.solver.search.a_star import Costs, a_star
from puzzle.solver.search.lower_bound import MatchingLowerBound
from puzzle.solver.search.portfolio import Portfolio
from puzzle.solver.search.strategies import Strategy
from puzzle.solver.tiles import grid_of

POLISH = 10_000
"""The work spent on shortening what the quick search finds, which is often roundabout."""

_PROVING_COSTS = {Metric.MOVES: Costs(walk=1, push=1), Metric.PUSHES: Costs(walk=0, push=1)}


class Status(StrEnum):
    """How a search ended. Only `GAVE_UP` proves nothing."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    GAVE_UP = "gave up"


class Answer(NamedTuple):
    """A search's result: with a `score` if it solved the level, and `ran_out_of` if it gave up."""

    status: Status
    score: Score | None = None
    ran_out_of: Exhausted | Literal[""] = ""


def solve(
    level: Level, budget: SearchBudget, optimal: Metric | None = None, strategy: Strategy = ()
) -> Answer:
    """Solves a level. With `optimal`, only a solution proved to have the fewest of that count will do."""
    with without_collector():
        try:
            pushes = _pushes(level, budget, optimal, strategy)
        except OutOfBudgetError as error:
            return Answer(Status.GAVE_UP, ran_out_of=error.exhausted)
        if pushes is None:
            return Answer(Status.UNSOLVABLE)
        return Answer(Status.SOLVED, verify_pushes(level, polished(Game(level), pushes, budget, optimal)))


def polished(
    start: Game, pushes: list[Move], budget: SearchBudget, metric: Metric | None = None
) -> list[Move]:
    """Returns the pushes that win from `start`, shortened with a little work."""
    with budget.sub_budget(POLISH):
        pushes, _ = shortened(start, pushes, metric or Metric.MOVES, budget)
    return pushes


@contextmanager
def without_collector() -> Iterator[None]:
    """Pauses the cycle collector, which would walk a search's millions of objects again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _pushes(
    level: Level, budget: SearchBudget, optimal: Metric | None, strategy: Strategy
) -> list[Move] | None:
    grid = grid_of(level, budget)
    search = Portfolio(grid, strategy=strategy)
    start = (grid.mask(level.boxes), grid.mask([level.player]))
    if not optimal:
        return search.pushes_from(grid.position(*start))
    # The quick search is also far quicker at proving that there is no solution.
    with budget.sub_budget(5 * POLISH):
        if search.pushes_from(grid.position(*start)) is None:
            return None
    estimate = MatchingLowerBound(search.forward, search.deadlocks)
    pushes = a_star(search.forward, start, estimate, _PROVING_COSTS[optimal])
    return list(map(grid.record, pushes)) if pushes else None

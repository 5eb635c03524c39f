"""Solving a level within a budget. Every solution is verified by replay before it is returned."""

import gc
from collections.abc import Iterable, Iterator, Sequence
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

Solutions = Iterable[Sequence[Move]]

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

    @property
    def solution(self) -> str | None:
        return self.score.solution if self.score else None

    @property
    def moves(self) -> int | None:
        return self.score.moves if self.score else None

    @property
    def pushes(self) -> int | None:
        return self.score.pushes if self.score else None


def solve(
    level: Level,
    budget: SearchBudget,
    optimal: Metric | None = None,
    strategy: Strategy = (),
    *,
    after: Sequence[Move] = (),
    known: Solutions = (),
) -> Answer:
    """Solves a level. With `optimal`, only a solution proved to have the fewest of that count will do.

    The solution starts with the moves of `after`, and is found sooner if it can join one that is `known`.
    """
    game = Game.after(level, after)
    if game.solved:
        return Answer(Status.SOLVED, verify_pushes(level, after))
    with without_collector():
        try:
            pushes = _pushes(game, Portfolio(grid_of(level, budget), known, strategy), optimal)
        except OutOfBudgetError as error:
            return Answer(Status.GAVE_UP, ran_out_of=error.exhausted)
        if pushes is None:
            return Answer(Status.UNSOLVABLE)
        with budget.sub_budget(POLISH):
            pushes, _ = shortened(game, pushes, optimal or Metric.MOVES, budget)
        return Answer(Status.SOLVED, verify_pushes(level, [*after, *pushes]))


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


def _pushes(game: Game, search: Portfolio, optimal: Metric | None) -> list[Move] | None:
    grid = search.grid
    start = (grid.mask(game.boxes), grid.mask([game.player]))
    if not optimal:
        return search.pushes_from(grid.position(*start))
    # The quick search is also far quicker at proving that there is no solution.
    with grid.budget.sub_budget(5 * POLISH):
        if search.pushes_from(grid.position(*start)) is None:
            return None
    estimate = MatchingLowerBound(search.forward, search.deadlocks)
    pushes = a_star(search.forward, start, estimate, _PROVING_COSTS[optimal])
    return list(map(grid.record, pushes)) if pushes else None

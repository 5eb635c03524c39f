"""Solving a level within a budget. Every solution is verified by replay before it is returned."""

import gc
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum
from typing import Literal, NamedTuple

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Move, only_pushes
from puzzle.engine.solutions.replay import verify_pushes
from puzzle.engine.solutions.score import Metric, Score
from puzzle.solver.bitboard.grid import Position
from puzzle.solver.budget import Exhausted, OutOfBudgetError, SearchBudget
from puzzle.solver.optimize import shortened
from puzzle.solver.search.a_star import Costs, a_star
from puzzle.solver.search.lower_bound import MatchingLowerBound
from puzzle.solver.search.portfolio import Portfolio
from puzzle.solver.search.strategies import Strategy
from puzzle.solver.tiles import grid_of

POLISH = 30_000
"""The work spent on shortening what the quick search finds, which is often roundabout."""

_WORK_BEFORE_PROVING = 50_000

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
    level: Level, budget: SearchBudget, optimal: Metric | None = None, strategy: Strategy = ()
) -> Answer:
    """Solves a level. With `optimal`, only a solution proved to have the fewest of that count will do."""
    return Solver(level, budget, strategy).solve(optimal)


class Solver:
    """Searches one level. It keeps what it finds, so a question asked again goes on where it stopped."""

    def __init__(self, level: Level, budget: SearchBudget, strategy: Strategy = ()) -> None:
        self.level, self.budget, self._strategy = level, budget, strategy
        self._portfolio: Portfolio | None = None
        self._learnt: set[int] = set()
        self._advised: dict[Position, tuple[list[Move], int]] = {}  # shortened pushes, and how many lead here
        self.tried_in_vain: set[Hashable] = set()
        """Searches of limited work that found nothing, which need not be made again."""

    def trim(self, most_kept: int) -> None:
        """Forgets everything if more than so many results are kept. A paused search is spared."""
        if self._portfolio and self._portfolio.keeps_more_than(most_kept):
            self._portfolio = None
            for kept in (self._learnt, self._advised, self.tried_in_vain):
                kept.clear()

    def drop_search(self) -> None:
        if self._portfolio:
            self._portfolio.drop_search()

    def portfolio(self, known: Solutions = ()) -> Portfolio:
        """Returns the searches, which can now join these solutions too."""
        if self._portfolio is None:
            self._portfolio = Portfolio(grid_of(self.level, self.budget), self._strategy)
        for solution in known:
            if (key := hash(tuple(solution))) not in self._learnt:
                self._portfolio.learn(only_pushes(self.level.player, solution))
                self._learnt.add(key)
        return self._portfolio

    def solve(
        self, optimal: Metric | None = None, *, after: Sequence[Move] = (), known: Solutions = ()
    ) -> Answer:
        """The solution starts with the moves of `after`, and is found sooner if it can join a `known` one."""
        game = Game.after(self.level, after)
        try:
            with without_collector():
                pushes = [] if game.solved else self._pushes(game, optimal, known)
        except OutOfBudgetError as error:
            return Answer(Status.GAVE_UP, ran_out_of=error.exhausted)
        if pushes is None:
            return Answer(Status.UNSOLVABLE)
        return Answer(Status.SOLVED, verify_pushes(self.level, [*after, *pushes]))

    def _pushes(self, game: Game, optimal: Metric | None, known: Solutions) -> list[Move] | None:
        search = self.portfolio()
        start = search.position_of(game)
        if start in self._advised and not optimal:
            advised, made = self._advised[start]
            return advised[made:]
        search = self.portfolio(known)
        if (pushes := _proved(game, search, optimal) if optimal else search.pushes_from(start)) is None:
            return None
        with self.budget.sub_budget(POLISH):
            pushes, _ = shortened(game, pushes, optimal or Metric.MOVES, self.budget)
        with suppress(OutOfBudgetError):
            for made, position in enumerate(search.learn(pushes, start)[:-1]):
                self._advised[position] = pushes, made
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


def _proved(game: Game, search: Portfolio, metric: Metric) -> list[Move] | None:
    grid = search.grid
    # The quick search is also far quicker at proving that there is no solution.
    with grid.budget.sub_budget(_WORK_BEFORE_PROVING):
        if search.pushes_from(search.position_of(game)) is None:
            return None
    estimate = MatchingLowerBound(search.forward, search.deadlocks)
    start = (grid.mask(game.boxes), grid.mask([game.player]))
    pushes = a_star(search.forward, start, estimate, _PROVING_COSTS[metric])
    return list(map(grid.record, pushes)) if pushes else None

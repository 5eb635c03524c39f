"""Shortening a solution, by ever dearer passes until the budget ends or the whole search has been done."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import NamedTuple

from puzzle.engine.game import Game
from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.move import Move, mark_pushes
from puzzle.engine.solutions.replay import verify_pushes
from puzzle.engine.solutions.score import Metric, Score
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.budget import OutOfBudgetError, SearchBudget
from puzzle.solver.search.a_star import Costs, a_star
from puzzle.solver.search.lower_bound import MatchingLowerBound
from puzzle.solver.shortening.line import Line, pushes_of
from puzzle.solver.shortening.rethreading import thread_boxes
from puzzle.solver.shortening.swapping import swap_blocks
from puzzle.solver.shortening.windows import search_windows
from puzzle.solver.tiles import grid_of, pushes_toward

# The lesser count breaks ties, and can never outweigh one of the greater.
COSTS = {Metric.MOVES: Costs(MAX_MOVES, MAX_MOVES + 1), Metric.PUSHES: Costs(1, MAX_MOVES + 1)}
_Pass = Callable[[Line], bool]
_CHEAP: list[_Pass] = [
    swap_blocks,
    partial(thread_boxes, width=400, together=1, work=4000),
    partial(search_windows, width=200, radius=0),
]
_DEARER: list[_Pass] = [
    partial(search_windows, width=6, radius=2),
    partial(thread_boxes, width=400, together=1, work=20_000),
    partial(thread_boxes, width=30, together=2, work=3000),
    partial(search_windows, width=12, radius=3),
    partial(thread_boxes, width=100, together=2, work=20_000),
    partial(search_windows, width=80, radius=1),
    partial(search_windows, width=30, radius=2),
    partial(search_windows, width=24, radius=4),
    partial(search_windows, width=100, radius=2),
]


class Improved(NamedTuple):
    """The best solution found, and whether the search has proved that nothing is better."""

    score: Score
    is_optimal: bool

    @property
    def solution(self) -> str:
        return self.score.solution

    @property
    def moves(self) -> int:
        return self.score.moves

    @property
    def pushes(self) -> int:
        return self.score.pushes


def optimize_solution(score: Score, metric: Metric, budget: SearchBudget) -> Improved:
    """Returns a solution that is shorter than `score` by the metric, or else `score` itself."""
    level = score.level
    pushes = [move for move, is_push in mark_pushes(level.player, score.records) if is_push]
    pushes, is_optimal = shortened(Game(level), pushes, metric, budget)
    found = verify_pushes(level, pushes)
    return Improved(min(score, found, key=lambda each: metric.key(each.moves, each.pushes)), is_optimal)


def shortened(
    start: Game, pushes: Sequence[Move], metric: Metric, budget: SearchBudget
) -> tuple[list[Move], bool]:
    """Returns better pushes to win with from `start`, and whether they are proved the best."""
    grid = grid_of(start.level, budget)
    line = Line(
        grid, (grid.mask(start.boxes), grid.mask([start.player])), map(grid.push, pushes), COSTS[metric]
    )
    is_optimal = False
    with suppress(OutOfBudgetError):
        _shorten(line)
        is_optimal = True
    return list(map(grid.record, pushes_of(line.runs))), is_optimal


def _shorten(line: Line) -> None:
    """Returns once the line is proved the best."""
    budget = line.grid.budget
    _repeat(line, _CHEAP)
    for dearer in _DEARER:
        # A small level can be searched whole long before the dearest passes. If not, the passes go on.
        with budget.sub_budget(budget.work // 2):
            return _search_whole(line)
        while dearer(line):
            _repeat(line, _CHEAP)
    return _search_whole(line)


def _repeat(line: Line, passes: list[_Pass]) -> None:
    """Takes the passes in turn until none gains, since what one gains opens new chances for the others."""
    idle = 0
    for each in cycle(passes):
        idle += 1
        with line.grid.budget.sub_budget():
            idle = 0 if each(line) else idle
        if idle >= len(passes):
            return


def _search_whole(line: Line) -> None:
    box_moves = pushes_toward(line.grid, line.grid.goals)
    estimate = MatchingLowerBound(box_moves, Deadlocks(box_moves))
    start, cost = (line.boxes[0], line.players[0]), line.cost(0, line.runs)
    if better := a_star(box_moves, start, estimate, line.costs, below=cost):
        line.replace(0, len(line.runs), better)

"""Shortening a solution, by ever dearer passes until the budget ends or the whole search has been done."""

import math
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import NamedTuple

from puzzle.engine.game import Game
from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.move import Move
from puzzle.engine.solutions.replay import verify_pushes
from puzzle.engine.solutions.score import Metric, Score
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Push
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
_SMALL_SEARCH, _HASTY_WORK = 5_000, 26_000
_MOVES_A_PUSH = 6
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


def optimize_solution(
    score: Score, metric: Metric, budget: SearchBudget, in_vain: set[Hashable] | None = None
) -> Improved:
    """Returns a solution that is shorter than `score` by the metric, or else `score` itself.

    Passes that gain nothing are noted in `in_vain`, so that another call with it goes on past them.
    """
    level = score.level
    pushes = score.push_records
    pushes, is_optimal = shortened(Game(level), pushes, metric, budget, in_vain)
    found = verify_pushes(level, pushes)
    return Improved(min(score, found, key=lambda each: metric.key(each.moves, each.pushes)), is_optimal)


def shortened(
    start: Game,
    pushes: Sequence[Move],
    metric: Metric,
    budget: SearchBudget,
    in_vain: set[Hashable] | None = None,
) -> tuple[list[Move], bool]:
    """Returns better pushes to win with from `start`, and whether they are proved the best."""
    grid = grid_of(start.level, budget)
    line = Line(
        grid, (grid.mask(start.boxes), grid.mask([start.player])), map(grid.push, pushes), COSTS[metric]
    )
    # Saving pushes often saves the most moves too, so a second line is shortened by pushes, and goes first.
    by_pushes, is_optimal = line if metric is Metric.PUSHES else line.copy(COSTS[Metric.PUSHES]), False
    with suppress(OutOfBudgetError):
        _shorten(line, by_pushes, set() if in_vain is None else in_vain)
        is_optimal = True
    best, other = (list(map(grid.record, pushes_of(each.runs))) for each in (line, by_pushes))
    if not is_optimal and other != best:  # compared by the rules, since the budget is spent
        best = min(best, other, key=lambda each: verify_pushes(start.level, [*start.undo_stack, *each]).moves)
    return best, is_optimal


def _shorten(line: Line, by_pushes: Line, in_vain: set[Hashable]) -> None:
    """Returns once the line is proved the best."""
    budget = line.grid.budget

    def gains(each: Line, dearer: _Pass) -> bool:
        attempt = dearer, each.costs, hash(tuple(each.runs))
        if attempt in in_vain or not dearer(each):
            in_vain.add(attempt)
            return False
        _repeat(each, _CHEAP)
        return True

    _repeat(by_pushes, _CHEAP)
    if by_pushes is not line:
        line.take_if_cheaper(by_pushes)
        _repeat(line, _CHEAP)
    with budget.sub_budget(_HASTY_WORK):
        _try_another_way(line)
    for dearer in _DEARER:
        # A small level can be searched whole long before the dearest passes. If not, the passes go on.
        with budget.sub_budget(min(budget.work // 2, _SMALL_SEARCH + budget.work // 8)):
            return _search_whole(line)
        by_pushes.take_if_cheaper(line)
        if by_pushes is not line and gains(by_pushes, dearer):
            line.take_if_cheaper(by_pushes)
            _repeat(by_moves := by_pushes.copy(line.costs), _CHEAP)
            line.take_if_cheaper(by_moves)
        while gains(line, dearer):
            pass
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


def _try_another_way(line: Line) -> None:
    """Solves the level afresh, by an A* that overestimates. The other passes keep near to the line's plan."""
    if pushes := _a_star(line, Costs(walk=1, push=1), _MOVES_A_PUSH, below=math.inf):
        other = line.copy(line.costs)
        other.replace(0, len(other.runs), pushes)
        line.take_if_cheaper(other)
        _repeat(other, _CHEAP)
        line.take_if_cheaper(other)


def _search_whole(line: Line) -> None:
    if better := _a_star(line, line.costs, 1, below=line.cost(0, line.runs)):
        line.replace(0, len(line.runs), better)


def _a_star(line: Line, costs: Costs, weight: int, below: float) -> list[Push] | None:
    box_moves = pushes_toward(line.grid, line.grid.goals)
    least = MatchingLowerBound(box_moves, Deadlocks(box_moves))
    start = line.boxes[0], line.players[0]
    return a_star(box_moves, start, lambda boxes: weight * least(boxes), costs, below=below)

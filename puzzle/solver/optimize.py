"""Shortening a solution, a window of pushes at a time.

In a window only the boxes that move in it may move, and only a few of them (the radius) may be off the
solution's own track at once. Windows and radii grow until the budget ends or the whole search has been done.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from puzzle.engine.game import Game
from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.move import Move, mark_pushes
from puzzle.engine.solutions.replay import verify_pushes
from puzzle.engine.solutions.score import Metric, Score
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Grid, Mask, Push, bits
from puzzle.solver.budget import OutOfBudgetError, SearchBudget
from puzzle.solver.search.a_star import Costs, a_star, steps_behind
from puzzle.solver.search.lower_bound import MatchingLowerBound
from puzzle.solver.tiles import grid_of, pushes_toward

# The lesser count breaks ties, and can never outweigh one of the greater.
_COSTS = {Metric.MOVES: Costs(MAX_MOVES, MAX_MOVES + 1), Metric.PUSHES: Costs(1, MAX_MOVES + 1)}
_PASSES = [(400, 0), (12, 2), (40, 1), (24, 3), (160, 1), (60, 2), (48, 4), (400, 1), (200, 2)]
_WORK_A_PUSH = 500


class Improved(NamedTuple):
    """The best solution found, and whether the search has proved that nothing is better."""

    score: Score
    is_optimal: bool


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
    line = _Line(grid, (grid.mask(start.boxes), grid.mask([start.player])), list(pushes), _COSTS[metric])
    with suppress(OutOfBudgetError):
        for width, radius in _PASSES:
            while line.sweep(width, radius):
                pass
            # A small level can be searched whole long before the wide passes. If not, the passes go on.
            with budget.sub_budget(budget.work):
                line.search_exhaustively()
                return line.pushes, True
        line.search_exhaustively()
        return line.pushes, True
    return line.pushes, False


class _Line:
    """A solution's pushes, which are improved in place."""

    def __init__(self, grid: Grid, start: tuple[Mask, Mask], pushes: list[Move], costs: Costs) -> None:
        self.pushes = pushes
        self._grid, self._start, self._costs = grid, start, costs

    def sweep(self, width: int, radius: int) -> bool:
        """Searches each window of `width` pushes in turn. Returns whether any got better."""
        boxes, player = self._start
        first = 0
        has_gained = False
        while True:
            is_last = first + width >= len(self.pushes)
            with self._grid.budget.sub_budget(width * _WORK_A_PUSH * (radius + 1)):
                has_gained |= self._improve((boxes, player), slice(first, first + width), radius, is_last)
            if is_last:
                return has_gained
            for player, to in map(self._grid.push, self.pushes[first : first + width // 2]):
                boxes ^= player | to
            first += width // 2

    def search_exhaustively(self) -> None:
        """Searches everything, and so leaves the best solution there is."""
        grid = self._grid
        box_moves = pushes_toward(grid, grid.goals)
        cost, _ = self._played(self._start, self.pushes)
        estimate = MatchingLowerBound(box_moves, Deadlocks(box_moves))
        if better := a_star(box_moves, self._start, estimate, self._costs, below=cost):
            self.pushes = list(map(grid.record, better))

    def _improve(self, start: tuple[Mask, Mask], window: slice, radius: int, is_last: bool) -> bool:
        grid = self._grid
        pushes = self.pushes[window]
        if not pushes:
            return False
        cost, track = self._played(start, pushes)
        fixed = start[0]
        for boxes in track:
            fixed &= boxes
        box_moves = pushes_toward(grid, track[-1] ^ fixed, fixed)
        track = [boxes ^ fixed for boxes in track]

        @cache
        def distance(box: Mask) -> int:
            return next(steps for steps, ring in enumerate(box_moves.rings) if ring & box)

        def estimate(boxes: Mask) -> float:
            is_near = any((boxes & ~other).bit_count() <= radius for other in track)
            return sum(map(distance, bits(boxes & ~box_moves.targets))) if is_near else math.inf

        last_player = -1 if is_last else grid.push(pushes[-1])[0]
        better: list[Push] | None = a_star(
            box_moves,
            (track[0], start[1]),
            estimate,
            self._costs,
            last_player=last_player,
            fixed=fixed,
            below=cost,
        )
        if better:
            self.pushes[window] = map(grid.record, better)
        return bool(better)

    def _played(self, start: tuple[Mask, Mask], pushes: list[Move]) -> tuple[int, list[Mask]]:
        """The cost, with the shortest walks, and the boxes at each point."""
        grid = self._grid
        player = start[1]
        cost = 0
        track = [start[0]]
        for push in map(grid.push, pushes):
            grid.budget.spend_memory(2 * grid.mask_bytes)
            _, rings = grid.walks(player, grid.floor ^ track[-1])
            cost += self._costs.walk * steps_behind(rings, push) + self._costs.push
            player = push[0]
            track.append(track[-1] ^ player ^ push[1])
        return cost, track

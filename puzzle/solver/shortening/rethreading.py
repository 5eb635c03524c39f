"""Lifting a box or two out of a solution, and threading them back in where that is cheapest.

The other boxes' runs keep their order. What they cost without the lifted boxes is the search's estimate.
"""

import math
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import accumulate, combinations, count
from typing import Any

from puzzle.solver.bitboard.grid import Mask, Push, bits
from puzzle.solver.search.a_star import steps_to, unwound
from puzzle.solver.shortening.line import Line, Run
from puzzle.solver.tiles import pushes_toward, tiles_allow

_State = tuple[int, Mask, Mask]
"""How many of the other runs are made, where the lifted boxes are, and where the player is."""


def thread_boxes(line: Line, width: int, together: int, work: int) -> bool:
    """Threads the boxes again, so many together, in each window of `width` runs. Returns whether it gained.

    `work` is for each search.
    """
    has_gained = False
    for first in line.window_starts(width):
        moved = sum({run.box for run in line.runs[first : first + width]}) & line.boxes[first]
        for boxes in combinations(bits(moved), together):
            with line.grid.budget.sub_budget(work):
                has_gained |= _thread(line, first, min(first + width, len(line.runs)), sum(boxes))
    return has_gained


def _thread(line: Line, first: int, end: int, lifted: Mask) -> bool:
    others, targets = [], lifted
    for run in line.runs[first:end]:
        if run.box & targets:
            targets ^= run.box ^ run.to
        else:
            others.append(run)
    search = _Search(line, line.boxes[first] ^ lifted, targets, others, line.runs[end : end + 1])
    pushes = search.cheapest((0, lifted, line.players[first]), line.cost(first, line.runs[first : end + 1]))
    if pushes:
        line.replace(first, end + 1, pushes)
    return bool(pushes)


class _Search:
    """A* over `_State`. `following` is the run after the window, if any, so that the walk to it counts."""

    def __init__(
        self, line: Line, boxes: Mask, targets: Mask, others: list[Run], following: list[Run]
    ) -> None:
        self._line, self._targets = line, targets
        self._runs, self._others = others + following, len(others)
        self._boxes = list(accumulate(self._runs, lambda boxes, run: boxes ^ run.box ^ run.to, initial=boxes))
        walks = map(
            line.walk, self._boxes[1:], (run.end for run in others), (run.behind for run in self._runs[1:])
        )
        # With a box lifted off a switch, a walk may have no way. Then it counts as nothing.
        self._walks_after = [0 if steps == math.inf else steps for steps in walks] + [0]
        costs = (
            line.costs.push * len(run.pushes) + line.costs.walk * walk
            for run, walk in zip(self._runs, self._walks_after, strict=False)
        )
        self._costs_from = list(accumulate(reversed(list(costs)), initial=0.0))[::-1]
        self._box_moves = pushes_toward(line.grid, targets)
        self._pushes_left, self._rings_round_run = cache(self._count_pushes), cache(self._flood_from_run)

    def cheapest(self, start: _State, below: float) -> list[Push] | None:
        grid, (walk_cost, push_cost), order = self._line.grid, self._line.costs, count()
        best: dict[_State, float] = {}
        queue: list[tuple[float, int, int, float, _State, Any]] = [(0, 0, 0, 0, start, None)]
        while queue:
            _, _, _, cost, state, trail = heappop(queue)
            if best.get(state, 0) < cost:
                continue
            if (
                trail
                and state[0] == len(self._runs)
                and (state[1] == self._targets or state[0] > self._others)
            ):
                return [push for pushes in unwound(trail) for push in pushes]
            for child, pushes, walk_before, walk_after in self._children(state):
                spent = cost + walk_cost * walk_before + push_cost * len(pushes)
                left = (
                    walk_cost * walk_after
                    + self._costs_from[child[0]]
                    + push_cost * self._pushes_left(child[1])
                )
                if spent + left < below and spent < best.get(child, below):
                    best[child] = spent
                    grid.budget.spend_memory(2 * grid.mask_bytes + 400)
                    heappush(queue, (spent + left, -child[0], next(order), spent, child, (pushes, trail)))
        return None

    def _children(self, state: _State) -> Iterator[tuple[_State, tuple[Push, ...], int, float]]:
        """Yields each next state, its pushes, the walk to them, and a guess at the walk after."""
        done, lifted, player = state
        grid, boxes = self._line.grid, self._boxes[done] | lifted
        region, rings = grid.walks(player, grid.floor ^ boxes)
        if done < len(self._runs) and (done < self._others or lifted == self._targets):
            run = self._runs[done]
            if run.behind & region and self._line.fits(boxes, run):
                yield (
                    (done + 1, lifted, run.end),
                    run.pushes,
                    steps_to(rings, run.behind),
                    self._walks_after[done],
                )
        width, room = grid.width, self._box_moves.live & ~boxes
        for box in bits(lifted):
            for shift in (1, width):
                for behind, to in ((box >> shift, box << shift), (box << shift, box >> shift)):
                    if to & room and behind & region and tiles_allow(grid, boxes, [(box, to)]):
                        walk_after = steps_to(self._rings_round_run(done), box)
                        yield (
                            (done, lifted ^ box ^ to, box),
                            ((box, to),),
                            steps_to(rings, behind),
                            walk_after,
                        )

    def _count_pushes(self, lifted: Mask) -> int:
        return sum(steps_to(self._box_moves.rings, box) for box in bits(lifted))

    def _flood_from_run(self, done: int) -> list[Mask]:
        if done == len(self._runs):
            return []
        grid = self._line.grid
        rings = grid.walks(self._runs[done].behind, grid.floor & ~self._boxes[done])[1]
        grid.budget.spend_memory(len(rings) * grid.mask_bytes)
        return rings

"""Planning the order in which to fill the targets, by emptying them.

From the finished position the boxes are moved the other way. One that can get to where some box starts is
taken off the board. When none can, one is parked somewhere else. Read backwards, that is the plan.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from puzzle.solver.bitboard.box_moves import Course
from puzzle.solver.bitboard.box_reach import Yard
from puzzle.solver.bitboard.grid import Mask, Position, each

_MOST_WORK = 20_000


class Stage(NamedTuple):
    """With boxes on all of `done`, those of `wanted` can be filled in any order.

    Other boxes must be in `basin` to get past them, and `score` counts the cells wanted by earlier stages.
    """

    done: Mask
    wanted: Mask
    basin: Mask
    score: int


class _Layout(NamedTuple):
    boxes: Mask
    player: Mask
    unclaimed_starts: Mask
    fuller: _Layout | None


class Plan:
    def __init__(self, course: Course, opposite: Course, ends: list[Position]) -> None:
        """All the boxes that can leave do so together, which leaves their order open."""
        self._course, self._opposite = course, opposite
        self._grid = grid = course.grid
        layouts, layout = [0], self._emptiest(ends)
        while layout:
            layouts += [layout.boxes] * (layout.boxes != layouts[-1])
            layout = layout.fuller
        self.stages: list[Stage] = []
        score = 0
        for index, done in enumerate(layouts):
            wanted, for_good = layouts[min(index + 1, len(layouts) - 1)] & ~done, done
            for later in layouts[index:]:
                for_good &= later
            yard = Yard(grid, grid.floor ^ for_good)
            basin = yard.range_from(course.targets ^ for_good, yard.free, opposite.pulls)
            self.stages.append(Stage(done, wanted, basin, score))
            score += wanted.bit_count()

    def progress(self, boxes: Mask) -> tuple[int, int]:
        """The index of the latest stage that these boxes have reached, and how many count as packed."""
        for index in reversed(range(len(self.stages))):
            done, wanted, basin, score = self.stages[index]
            if boxes & done == done and not boxes & ~(done | basin):
                return index, score + (boxes & wanted).bit_count()
        return 0, 0

    def _emptiest(self, ends: list[Position]) -> _Layout | None:
        """Where the work runs out, the boxes that are left make up the first stage."""
        grid, order, seen = self._grid, count(), set()
        roots = [_Layout(boxes, region, self._opposite.targets, None) for boxes, region in ends]
        queue = [(root.boxes.bit_count(), 0, 0, next(order), root) for root in roots]
        best, limit = roots[0], grid.meter.work + _MOST_WORK
        while queue and best.boxes and grid.meter.work < limit:
            size, _, parkings, _, layout = heappop(queue)
            boxes, region = position = grid.position(layout.boxes, layout.player)
            if position in seen:
                continue
            seen.add(position)
            best = layout if size < best.boxes.bit_count() else best
            yards = dict(self._opposite.yards(position))
            taken, starts = self._take_off(yards, position, layout.unclaimed_starts)
            if taken:
                emptier = _Layout(boxes ^ taken, region, starts, layout)
                heappush(queue, (size - taken.bit_count(), 0, 0, next(order), emptier))
                continue
            for untidiness, moved, player in self._parkings(yards, position):
                parked = _Layout(moved, player, starts, layout)
                heappush(queue, (size, untidiness + parkings, parkings + 1, next(order), parked))
        return best

    def _take_off(self, yards: dict[Mask, Yard], position: Position, starts: Mask) -> tuple[Mask, Mask]:
        """The boxes that can leave, and the starting cells still unclaimed. Each claims the farthest."""
        (boxes, region), opposite, taken = position, self._opposite, 0
        for box in (box for ring in opposite.rings for box in each(ring & boxes) if box in yards):
            reach = yards[box].range_from(box, region, opposite.pulls) & starts & ~box
            if farthest := next((ring & reach for ring in reversed(self._course.rings) if ring & reach), 0):
                taken, starts = taken | box, starts ^ farthest & -farthest
        if taken:
            return taken, starts
        never_moved = boxes & starts & self._grid.beside(region)
        return never_moved, starts ^ never_moved

    def _parkings(self, yards: dict[Mask, Yard], position: Position) -> Iterator[tuple[int, Mask, Mask]]:
        """Each is tidier with fewer regions, and fewer boxes still on targets."""
        grid, (boxes, region) = self._grid, position
        regions = sum(1 for _ in grid.regions(grid.floor ^ boxes))
        for box, yard in yards.items():
            two, three = yard.cuts()
            without = regions - bool(box & two) - bool(box & three)
            sides = yard.places(box, region, self._opposite.live, self._opposite.pulls)
            for to in each(sides[0] | sides[1] | sides[2] | sides[3]):
                moved = boxes ^ box ^ to
                untidiness = without + bool(to & two) + bool(to & three)
                grid.meter.keep(2 * grid.mask_bytes + 300)
                for player in grid.players(sides, to):
                    yield untidiness + (moved & self._course.targets).bit_count(), moved, player

"""Positions that can never be won. Every verdict here is a proof, so none is ever false."""

from puzzle.solver.bitboard.box_moves import Course
from puzzle.solver.bitboard.box_reach import Yard
from puzzle.solver.bitboard.grid import Mask, Position, each


class Deadlocks:
    """Each test returns the boxes that are to blame, or 0."""

    def __init__(self, course: Course) -> None:
        self._course, self._grid = course, course.grid
        self._basins: dict[Mask, list[Mask]] = {}
        self._pens: dict[Position, bool] = {}

    def frozen(self, boxes: Mask) -> Mask:
        """Those that walls and each other hold in place for good, on a target or not."""
        floor, live, width = self._grid.floor, self._course.live, self._grid.width
        while boxes:
            free = floor ^ boxes
            to = free & live
            if self._course.pulls:
                loose = (to & free >> 1) >> 1 | (to & free << 1) << 1
                loose |= (to & free >> width) >> width | (to & free << width) << width
            else:
                loose = to >> 1 & free << 1 | to << 1 & free >> 1
                loose |= to >> width & free << width | to << width & free >> width
            if not boxes & loose:
                break
            boxes &= ~loose
        return boxes

    def stuck(self, boxes: Mask) -> Mask:
        frozen = self.frozen(boxes)
        return frozen & ~self._course.targets or self.unmatched(boxes, frozen)

    def unmatched(self, boxes: Mask, frozen: Mask) -> Mask:
        """Those left over when each target is given a box that can get there, with frozen boxes as walls."""
        basins = self._basins.get(frozen) or self._find_basins(frozen)
        spare = boxes ^ frozen
        for basin in basins:
            if not (choice := basin & spare):
                return self._left_over(basins, boxes ^ frozen)
            spare ^= choice & -choice
        return 0

    def penned(self, position: Position, near: Mask, effort: int) -> Mask:
        """The fence of a corral (cells that the player is shut out of) which can never be opened."""
        grid, (boxes, region) = self._grid, position
        hidden = grid.floor ^ boxes ^ region
        seeds = hidden & grid.halo(near)
        while seeds:
            corral = grid.flood(seeds & -seeds, hidden)
            seeds &= ~corral
            fence = boxes & grid.beside(corral)
            fence |= boxes & grid.beside(fence)
            if self._is_hopeless((fence, grid.flood(region, grid.floor ^ fence)), effort):
                return fence
        return 0

    def _is_hopeless(self, start: Position, effort: int) -> bool:
        """Tries every step of these boxes alone. One that gets clear is removed, which only helps."""
        if (known := self._pens.get(start)) is not None:
            return known
        grid, course, pens = self._grid, self._course, self._pens
        came_from: dict[Position, Position | None] = {start: None}
        queue, way_out = [start], None
        for position in queue:
            if not position[0] & ~course.targets or len(queue) > effort:
                way_out = position if len(queue) <= effort else start
                break
            for step in course.steps(*position):
                if self.frozen(position[0] ^ step[0] ^ step[1]) & ~course.targets:
                    continue
                boxes, region = course.after(position, step)
                fence = boxes & grid.beside(grid.floor ^ boxes ^ region)
                fence |= boxes & grid.beside(fence)
                child = (fence, region if fence == boxes else grid.flood(region, grid.floor ^ fence))
                if not fence & ~course.targets or (known := pens.get(child)) is False:
                    way_out = position
                    break
                if not known and child not in came_from:
                    came_from[child] = position
                    queue.append(child)
            if way_out:
                break
        is_hopeless, size = way_out is None, len(pens)
        if is_hopeless:
            pens.update(dict.fromkeys(queue, True))
        while way_out:
            pens[way_out], way_out = False, came_from[way_out]
        grid.meter.keep((len(pens) - size) * (2 * grid.mask_bytes + 140))
        return is_hopeless

    def _find_basins(self, frozen: Mask) -> list[Mask]:
        grid, course = self._grid, self._course
        yard, basins = Yard(grid, grid.floor ^ frozen), []
        for target in each(course.targets ^ frozen):
            grid.meter.keep(grid.mask_bytes + 40)
            basins.append(yard.range_from(target, yard.free, not course.pulls))
        self._basins[frozen] = sorted(basins, key=int.bit_count)
        return self._basins[frozen]

    def _left_over(self, basins: list[Mask], spare: Mask) -> Mask:
        """A largest matching, by augmenting paths."""
        owners: dict[Mask, int] = {}
        held: dict[int, Mask] = {}
        for first in range(len(basins)):
            wanted_by: dict[Mask, int] = {}
            queue, seen = [first], 0
            for target in queue:
                self._grid.meter.spend(0)
                if choice := basins[target] & spare:
                    box = choice & -choice
                    spare ^= box
                    while box:
                        owners[box], held[target], box = target, box, held.get(target, 0)
                        target = wanted_by.get(box, target)
                    break
                for box in owners:
                    if box & basins[target] and not box & seen:
                        seen |= box
                        wanted_by[box] = target
                        queue.append(owners[box])
        return spare

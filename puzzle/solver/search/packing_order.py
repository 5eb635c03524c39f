"""Planning the order in which to fill the targets, by emptying them.

From the finished position the boxes are moved the other way. One that can get to where some box starts is
taken off the board. When none can, one is parked somewhere else. Read backwards, that is the plan.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.box_reach import BoxReach
from puzzle.solver.bitboard.grid import Mask, Position, bits

_MOST_WORK = 20_000


class PackingStage(NamedTuple):
    """One stage of the plan: with boxes on all of `done`, the cells of `wanted` can be filled in any order.

    Other boxes must be in `sources` to get past them, and `score` counts the cells wanted by earlier stages.
    """

    done: Mask
    wanted: Mask
    sources: Mask
    score: int


class _Layout(NamedTuple):
    """A position met while emptying the targets. `fuller` is the one that it came from."""

    boxes: Mask
    player: Mask
    unclaimed_starts: Mask
    fuller: _Layout | None


class PackingOrder:
    """The stages in which to fill the targets. Boxes that can leave together share a stage."""

    def __init__(self, box_moves: BoxMoves, opposite: BoxMoves, ends: list[Position]) -> None:
        self._box_moves, self._opposite = box_moves, opposite
        self._grid = grid = box_moves.grid
        layouts = [0]
        layout = self._emptiest(ends)
        while layout:
            if layout.boxes != layouts[-1]:
                layouts.append(layout.boxes)
            layout = layout.fuller
        self.stages: list[PackingStage] = []
        score = 0
        for index, done in enumerate(layouts):
            wanted = layouts[min(index + 1, len(layouts) - 1)] & ~done
            for_good = done
            for later in layouts[index:]:
                for_good &= later
            reach = BoxReach(grid, grid.floor ^ for_good)
            sources = reach.reach_from(box_moves.targets ^ for_good, reach.free, opposite.pulls)
            self.stages.append(PackingStage(done, wanted, sources, score))
            score += wanted.bit_count()

    def progress(self, boxes: Mask) -> tuple[int, int]:
        """The index of the latest stage that these boxes have reached, and how many count as packed."""
        for index in reversed(range(len(self.stages))):
            done, wanted, sources, score = self.stages[index]
            if boxes & done == done and not boxes & ~(done | sources):
                return index, score + (boxes & wanted).bit_count()
        return 0, 0

    def _emptiest(self, ends: list[Position]) -> _Layout | None:
        """Returns the layout with the fewest boxes found in time. Any left make up the first stage."""
        grid = self._grid
        order = count()
        seen = set()
        roots = [_Layout(boxes, region, self._opposite.targets, None) for boxes, region in ends]
        queue = [(root.boxes.bit_count(), 0, 0, next(order), root) for root in roots]
        best = roots[0]
        limit = grid.budget.work + _MOST_WORK
        while queue and best.boxes and grid.budget.work < limit:
            size, _, parkings, _, layout = heappop(queue)
            boxes, region = position = grid.position(layout.boxes, layout.player)
            if position in seen:
                continue
            seen.add(position)
            best = layout if size < best.boxes.bit_count() else best
            reaches = dict(self._opposite.reaches(position))
            taken, starts = self._take_off(reaches, position, layout.unclaimed_starts)
            if taken:
                emptier = _Layout(boxes ^ taken, region, starts, layout)
                heappush(queue, (size - taken.bit_count(), 0, 0, next(order), emptier))
                continue
            for untidiness, moved, player in self._parkings(reaches, position):
                parked = _Layout(moved, player, starts, layout)
                heappush(queue, (size, untidiness + parkings, parkings + 1, next(order), parked))
        return best

    def _take_off(self, reaches: dict[Mask, BoxReach], position: Position, starts: Mask) -> tuple[Mask, Mask]:
        """The boxes that can leave, and the starting cells still unclaimed. Each claims the farthest."""
        boxes, region = position
        opposite = self._opposite
        taken = 0
        for box in (box for ring in opposite.rings for box in bits(ring & boxes) if box in reaches):
            starts_in_reach = reaches[box].reach_from(box, region, opposite.pulls) & starts & ~box
            if farthest := next(
                (
                    ring & starts_in_reach
                    for ring in reversed(self._box_moves.rings)
                    if ring & starts_in_reach
                ),
                0,
            ):
                taken = taken | box
                starts = starts ^ farthest & -farthest
        if taken:
            return taken, starts
        never_moved = boxes & starts & self._grid.beside(region)
        return never_moved, starts ^ never_moved

    def _parkings(
        self, reaches: dict[Mask, BoxReach], position: Position
    ) -> Iterator[tuple[int, Mask, Mask]]:
        """Yields each way to park a box: its untidiness, the boxes and the player.

        Untidiness counts the regions, and the boxes still on targets.
        """
        grid = self._grid
        boxes, region = position
        regions = sum(1 for _ in grid.regions(grid.floor ^ boxes))
        for box, reach in reaches.items():
            two, three = reach.cuts()
            without = regions - bool(box & two) - bool(box & three)
            sides = reach.destinations(box, region, self._opposite.live, self._opposite.pulls)
            for to in bits(sides[0] | sides[1] | sides[2] | sides[3]):
                moved = boxes ^ box ^ to
                untidiness = without + bool(to & two) + bool(to & three)
                grid.budget.spend_memory(2 * grid.mask_bytes + 300)
                for player in grid.players(sides, to):
                    yield untidiness + (moved & self._box_moves.targets).bit_count(), moved, player

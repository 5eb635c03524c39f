"""Planning the order in which to fill the targets, by emptying them.

From the finished position the boxes are moved the other way. One that can get to where some box starts is
taken off the board. When none can, one is parked somewhere else. Read backwards, that is the plan.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.box_reach import BoxReach
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Mask, Position, bits
from puzzle.solver.search.feature_queues import FeatureQueues, Features
from puzzle.solver.search.hauls import Hauls, grouped, in_first_ring

_MOST_WORK_IN_VAIN = 5_000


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

    def __init__(
        self, box_moves: BoxMoves, opposite: BoxMoves, ends: list[Position], *, parks_far: bool
    ) -> None:
        grid = opposite.grid  # it has no tiles
        layouts = [0]
        layout: _Layout | None = _Emptying(box_moves, opposite, parks_far).emptiest(ends)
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


class _Emptying:
    """A feature-space search for the emptiest layout: by its boxes, those on targets, and its regions."""

    def __init__(self, box_moves: BoxMoves, opposite: BoxMoves, parks_far: bool) -> None:
        self._box_moves, self._opposite, self._grid = box_moves, opposite, opposite.grid
        self._deadlocks = Deadlocks(opposite)
        self._rings = box_moves.rings[::-1] if parks_far else box_moves.rings
        self._queues: FeatureQueues[tuple[_Layout, Hauls]] = FeatureQueues(
            lambda features: features[0] + sum(features), 3
        )
        self._seen: set[Position] = set()

    def emptiest(self, ends: list[Position]) -> _Layout:
        """Returns the layout with the fewest boxes found in time. Any left make up the first stage."""
        budget = self._grid.budget
        roots = [_Layout(boxes, region, self._opposite.targets, None) for boxes, region in ends]
        best, limit = roots[0], budget.work + _MOST_WORK_IN_VAIN
        for layout in self._layouts(roots):
            if layout.boxes.bit_count() < best.boxes.bit_count():
                best, limit = layout, budget.work + _MOST_WORK_IN_VAIN
            if not best.boxes or budget.work > limit:
                break
        return best

    def _layouts(self, roots: list[_Layout]) -> Iterator[_Layout]:
        for root in roots:
            yield from self._visit(root, 0, None)
        while self._queues:
            features, (weight, untidiness), (layout, parkings) = self._queues.take()
            to, rest = parkings.split_first(self._rings)
            if rest:
                self._queues.add(features, (weight + 0.5, untidiness), (layout, rest))
            for player in self._grid.players(parkings.sides, to):
                parked = _Layout(layout.boxes ^ parkings.box ^ to, player, layout.unclaimed_starts, layout)
                yield from self._visit(parked, weight, features)

    def _visit(self, layout: _Layout, weight: float, parents_features: Features | None) -> Iterator[_Layout]:
        """Takes off boxes for as long as any can leave, and then queues the ways to park one."""
        grid, opposite, targets = self._grid, self._opposite, self._box_moves.targets
        while True:
            boxes, region = position = grid.position(layout.boxes, layout.player)
            if position in self._seen or self._deadlocks.frozen(boxes) & ~opposite.targets:
                return
            self._seen.add(position)
            yield layout
            reaches = dict(opposite.reaches(position))
            taken, starts = self._take_off(reaches, position, layout.unclaimed_starts)
            if not taken:
                break
            layout, weight = _Layout(boxes ^ taken, region, starts, layout), 0
        marks = (boxes & targets).bit_count(), sum(1 for _ in grid.regions(grid.floor ^ boxes))
        features: Features = (boxes.bit_count(), *marks)
        features = min(features, parents_features or features)
        for box, reach in reaches.items():
            two, three = reach.cuts()
            leaving = -bool(box & targets), -bool(box & two) - bool(box & three)
            arriving = (0, targets, 1), (1, two, 1), (1, three, 1)
            for parkings in grouped(box, opposite.destinations(reach, box, region), leaving, arriving):
                grid.budget.spend_memory(2 * grid.mask_bytes + 400)
                is_advised = max(parkings.change) <= 0 and any(parkings.change)
                priority = weight + (not is_advised), sum(marks) + sum(parkings.change)
                self._queues.add(features, priority, (layout, parkings))

    def _take_off(self, reaches: dict[Mask, BoxReach], position: Position, starts: Mask) -> tuple[Mask, Mask]:
        """The boxes that can leave, and the starting cells still unclaimed. Each claims the farthest."""
        boxes, region = position
        opposite = self._opposite
        taken = 0
        for box in (box for ring in opposite.rings for box in bits(ring & boxes) if box in reaches):
            starts_in_reach = reaches[box].reach_from(box, region, opposite.pulls) & starts & ~box
            if farthest := in_first_ring(starts_in_reach, reversed(self._box_moves.rings)):
                taken = taken | box
                starts = starts ^ farthest & -farthest
        if taken:
            return taken, starts
        never_moved = boxes & starts & self._grid.beside(region)
        return never_moved, starts ^ never_moved

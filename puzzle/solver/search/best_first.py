"""A search by single steps, the most promising first. It is the one for small levels, and for crowded ones.

A position's **score** is lower the more boxes are packed, the fewer regions are shut, the nearer the boxes
are to the targets, the more steps can be taken, and the newer it is. Most steps only shuffle a box that could
as well have been moved before, so those wait until the others have come to nothing.
"""

from collections.abc import Iterator
from functools import reduce
from heapq import heappop, heappush
from operator import or_
from typing import NamedTuple

from puzzle.solver.bitboard.box_moves import BoxMoves, Step
from puzzle.solver.bitboard.corral_pruning import boxes_to_push_first
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Mask, Position, Tree
from puzzle.solver.search.novelty import Novelty
from puzzle.solver.search.packing_order import PackingOrder

_CORRAL_EFFORT = 80
_STALENESS, _MOBILITY, _SHUFFLING = 3, -0.15, 5
_DISTANCES_ALIKE = 6

_Steps = list[tuple[Step, int]]
"""Steps, each with the distance that it leaves."""


class Weights(NamedTuple):
    """What a packed box takes off the score, and what a shut region and a step of distance add to it."""

    packed: float
    region: float
    distance: float
    parks_far: bool | None = None
    """Which packing order to follow. With None, a box on any target is packed."""


class BestFirstSearch:
    """The search, run by iterating."""

    def __init__(
        self,
        box_moves: BoxMoves,
        deadlocks: Deadlocks,
        tree: Tree,
        plan: PackingOrder | None,
        weights: Weights,
    ) -> None:
        self._box_moves, self._grid, self._deadlocks = box_moves, box_moves.grid, deadlocks
        self._tree, self._plan, self._weights = tree, plan, weights
        self._novelty = Novelty(box_moves)
        self._regions: dict[Mask, int] = {}
        self._queue: list[tuple[float, int, int, Position, Mask, _Steps]] = [
            (0, 0, order, root, 0, []) for order, root in enumerate(tree)
        ]

    def __iter__(self) -> Iterator[Position]:
        """Grows the tree from its roots, and yields each new position. If it ends, there are no others."""
        box_moves, deadlocks, tree, budget = self._box_moves, self._deadlocks, self._tree, self._grid.budget
        while self._queue:
            score, distance, order, position, moved, steps = heappop(self._queue)
            budget.spend(2)
            if not steps:
                if self._is_lost(position, moved):
                    continue
                steps, shuffles = self._steps(position, boxes_to_push_first(box_moves, position), moved)
                if shuffles:
                    budget.spend_memory(len(shuffles) * (3 * self._grid.mask_bytes + 130))
                    heappush(self._queue, (score + _SHUFFLING, distance, order, position, moved, shuffles))
            for step, distance in steps:
                is_frozen = deadlocks.frozen_by(position[0] ^ step[0] ^ step[1], step[1])
                if not is_frozen and (child := box_moves.after(position, step)) not in tree:
                    yield self._add(position, child, step[1], distance)

    def _is_lost(self, position: Position, moved: Mask) -> Mask:
        deadlocks = self._deadlocks
        return (
            deadlocks.frozen_or_unmatched(position[0])
            or deadlocks.learnt_pattern(position)
            or deadlocks.closed_corral(position, moved, _CORRAL_EFFORT)
        )

    def _steps(self, position: Position, boxes: Mask, moved: Mask) -> tuple[_Steps, _Steps]:
        """Returns the steps of these boxes that follow on from the last or get nearer, and the shuffles."""
        distance, nearer = self._matching(position[0])
        parent = self._tree[position]
        follow_on = reduce(or_, self._box_moves.freed(parent, position), moved) if parent else boxes
        steps, shuffles = _Steps(), _Steps()
        for step in self._box_moves.steps(*position):
            box, to, _ = step
            if box & boxes and to & nearer.get(box, 0):
                steps.append((step, distance - 1))
            elif box & boxes:
                (steps if box & follow_on else shuffles).append((step, distance + 1))
        return steps, shuffles

    def _matching(self, boxes: Mask) -> tuple[int, dict[Mask, Mask]]:
        """Gives each target in turn the nearest box. Returns their distance, and each box's nearer cells."""
        distance, nearer = 0, {}
        for rings in self._box_moves.rings_by_target:
            inner = 0
            for ring in rings:
                if found := ring & boxes:
                    boxes ^= (box := found & -found)
                    nearer[box] = inner
                    break
                distance += 1
                inner = ring
        return distance, nearer

    def _add(self, parent: Position, position: Position, moved: Mask, distance: int) -> Position:
        """Scores, queues and returns a new position."""
        grid, weights = self._grid, self._weights
        self._tree[position] = parent
        grid.budget.spend()
        grid.budget.spend_memory(4 * grid.mask_bytes + 330)
        boxes, region = position
        packed = (
            self._plan.progress(boxes)[1] if self._plan else (boxes & self._box_moves.targets).bit_count()
        )
        hidden = grid.floor ^ boxes ^ region
        if (regions := self._regions.get(hidden)) is None:
            regions = self._regions[hidden] = sum(1 for _ in grid.regions(hidden))
        staleness = self._novelty.staleness((packed, regions, distance // _DISTANCES_ALIKE), position, moved)
        mobility = sum(map(int.bit_count, self._box_moves.movable(boxes, region)))
        score = weights.region * regions + weights.distance * distance - weights.packed * packed
        score += _STALENESS * staleness + _MOBILITY * mobility
        heappush(self._queue, (score, distance, len(self._tree), position, moved, []))
        return position

"""Telling a position that opens something new from one that only shuffles the boxes."""

from math import log2

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.grid import Mask, Position
from puzzle.solver.search.feature_queues import Features


class Novelty:
    """What the positions with the same features have opened so far."""

    def __init__(self, box_moves: BoxMoves) -> None:
        self._box_moves = box_moves
        self._steps: dict[Features, list[Mask]] = {}
        self._approaches: dict[Features, Mask] = {}
        self._cells: dict[Features, Position] = {}
        self._cells_with_box: dict[tuple[Features, Mask], tuple[Mask, Mask, int]] = {}

    def staleness(self, features: Features, position: Position, moved: Mask) -> float:
        """How little is new in a position, among those with its features (after Lipovetzky and Geffner).

        It is 0 if a box or the player is on a new cell, 1 if that is new only with a box where the moved one
        is, and else 2. It grows slowly with the times that a box has moved there.
        """
        boxes, region = position
        all_boxes, all_region = self._cells.get(features, (0, 0))
        with_boxes, with_region, times = self._cells_with_box.get((features, moved), (0, 0, 1))
        self._cells_with_box[features, moved] = with_boxes | boxes, with_region | region, times + 1
        if boxes & ~all_boxes or region & ~all_region:
            self._cells[features] = all_boxes | boxes, all_region | region
            return 0.3 * log2(times)
        return 0.3 * log2(times) + (1 if boxes & ~with_boxes or region & ~with_region else 2)

    def allows_new_step(self, features: Features, before: Position, after: Position) -> bool:
        """Whether this haul is the first in the queue to let some other box take some step."""
        opened = [boxes & before[0] for boxes in self._box_moves.freed(before, after)]
        seen = self._steps.get(features, [0] * len(opened))
        self._steps[features] = [old | new for old, new in zip(seen, opened, strict=True)]
        return self._steps[features] != seen

    def widens_approach(self, features: Features, approach: Mask) -> bool:
        """Whether the next targets can be reached from a square that no earlier position allowed."""
        seen = self._approaches.get(features, approach)
        self._approaches[features] = seen | approach
        return bool(approach & ~seen)

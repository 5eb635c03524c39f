"""Telling a position that opens something new from one that only shuffles the boxes."""

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.grid import Mask, Position
from puzzle.solver.search.feature_queues import Features


class Novelty:
    """What the positions of each queue have opened so far."""

    def __init__(self, box_moves: BoxMoves) -> None:
        self._box_moves = box_moves
        self._steps: dict[Features, list[Mask]] = {}
        self._approaches: dict[Features, Mask] = {}

    def allows_new_step(self, features: Features, before: Position, after: Position) -> bool:
        """Whether this haul is the first in the queue to let some other box take some step."""
        movable, others = self._box_moves.movable, before[0] & after[0]
        opened = [now & ~then & others for now, then in zip(movable(*after), movable(*before), strict=True)]
        seen = self._steps.get(features, [0] * len(opened))
        self._steps[features] = [old | new for old, new in zip(seen, opened, strict=True)]
        return self._steps[features] != seen

    def widens_approach(self, features: Features, approach: Mask) -> bool:
        """Whether the next targets can be reached from a square that no earlier position allowed."""
        seen = self._approaches.get(features, approach)
        self._approaches[features] = seen | approach
        return bool(approach & ~seen)

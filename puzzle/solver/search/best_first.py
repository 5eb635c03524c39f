"""A search by single steps, most promising first. It is the quickest on small levels and at proofs."""

from collections.abc import Iterator
from heapq import heappop, heappush

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.corral_pruning import boxes_to_push_first
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Mask, Position, Tree

_CORRAL_EFFORT = 20


def best_first(box_moves: BoxMoves, deadlocks: Deadlocks, tree: Tree) -> Iterator[Position]:
    """Grows the tree from its roots, and yields each new position. If it ends, there are no others."""
    grid, budget = box_moves.grid, box_moves.grid.budget
    prunes = not (box_moves.pulls or grid.level.tiles)
    queue = [(0, order, root, 0) for order, root in enumerate(tree)]
    while queue:
        _, _, position, moved_box = heappop(queue)
        if deadlocks.closed_corral(position, moved_box, _CORRAL_EFFORT):
            continue
        first = boxes_to_push_first(box_moves, position) if prunes else position[0]
        for step in box_moves.steps(*position):
            if not step[0] & first:
                continue
            child = box_moves.after(position, step)
            if child not in tree and not deadlocks.frozen_or_unmatched(child[0]):
                tree[child] = position
                budget.spend_memory(3 * grid.mask_bytes + 220)
                budget.spend()
                heappush(queue, (_distance(box_moves, child[0]), len(tree), child, step[1]))
                yield child


def _distance(box_moves: BoxMoves, boxes: Mask) -> int:
    """A guess at the steps left: each target in turn takes the nearest box."""
    total = 0
    for rings in box_moves.rings_by_target:
        for ring in rings:
            if found := ring & boxes:
                boxes ^= found & -found
                break
            total += 1
    return total

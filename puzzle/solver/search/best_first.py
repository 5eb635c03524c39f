"""A search by single steps, most promising first. It is the quickest on small levels and at proofs."""

from collections.abc import Iterator
from heapq import heappop, heappush

from puzzle.solver.bitboard.box_moves import Course
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Mask, Position, Tree

_CORRAL_EFFORT = 20


def best_first(course: Course, deadlocks: Deadlocks, tree: Tree) -> Iterator[Position]:
    """Grows the tree from its roots, and yields each new position. If it ends, there are no others."""
    grid, meter = course.grid, course.grid.meter
    queue = [(0, order, root, 0) for order, root in enumerate(tree)]
    while queue:
        _, _, position, moved_box = heappop(queue)
        if deadlocks.penned(position, moved_box, _CORRAL_EFFORT):
            continue
        for step in course.steps(*position):
            child = course.after(position, step)
            if child not in tree and not deadlocks.stuck(child[0]):
                tree[child] = position
                meter.keep(3 * grid.mask_bytes + 220)
                meter.spend()
                heappush(queue, (_distance(course, child[0]), len(tree), child, step[1]))
                yield child


def _distance(course: Course, boxes: Mask) -> int:
    """A guess at the steps left: each target in turn takes the nearest box."""
    total = 0
    for rings in course.rings_by_target:
        for ring in rings:
            if found := ring & boxes:
                boxes ^= found & -found
                break
            total += 1
    return total

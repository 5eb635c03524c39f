"""Leaving out the pushes that can wait until a corral has been opened (Damgaard's PI-corral pruning).

Suppose that a corral must be opened, that its fence can only be pushed inwards, and that the player can make
every such push now. Then a win makes one of them sooner or later, and can as well make it first.
"""

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.grid import Mask, Position


def boxes_to_push_first(box_moves: BoxMoves, position: Position) -> Mask:
    """Returns the smallest such fence, or all the boxes if there is none."""
    grid = box_moves.grid
    boxes, region = position
    if box_moves.pulls or grid.level.tiles:  # the reasoning holds only for pushes, and walks both ways
        return boxes
    best = boxes
    hidden = grid.floor ^ boxes ^ region
    for corral in grid.regions(hidden):
        fence = boxes & grid.beside(corral)
        # Corrals on the two sides of one box are taken together.
        while not _opens_only_inwards(box_moves, corral, fence, region):
            if not (more := hidden & grid.beside(fence) & ~corral):
                break
            corral |= grid.flood(more, hidden)
            fence = boxes & grid.beside(corral)
        else:
            is_finished = fence == (corral | fence) & box_moves.targets
            if not is_finished and fence.bit_count() < best.bit_count():
                best = fence
    return best


def _opens_only_inwards(box_moves: BoxMoves, corral: Mask, fence: Mask, region: Mask) -> bool:
    outside = box_moves.grid.floor ^ corral ^ fence
    out, inwards, unreached = outside & box_moves.live, corral & box_moves.live, outside & ~region
    for shift in (1, box_moves.grid.width):
        if fence & (outside << shift & out >> shift | outside >> shift & out << shift):
            return False
        if fence & (unreached << shift & inwards >> shift | unreached >> shift & inwards << shift):
            return False
    return True

from puzzle import Level, Replay
from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Grid
from puzzle.solver.budget import SearchBudget

CROWDED = Level.from_text("12#|#10-#|4(#-$-$-$-$-.#|#7-3.#|)#@9-#|12#")


def assert_never_dead(entry, effort):
    level = Level(entry["board"])
    grid, game = Grid(level, SearchBudget(megabytes=4000)), Replay(level, entry["lurd"]).game
    deadlocks, boxes = Deadlocks(BoxMoves(grid, grid.goals)), grid.mask(level.boxes)
    while game.redo():
        if game.player == (move := game.undo_stack[-1])[:2]:
            box, to = grid.push(move)
            boxes ^= box | to
            assert not deadlocks.frozen_or_unmatched(boxes), entry["origin"]
            assert not deadlocks.closed_corral(grid.position(boxes, box), to, effort), entry["origin"]

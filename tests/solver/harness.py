from puzzle import Level, Replay
from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.box_reach import BoxReach
from puzzle.solver.bitboard.corral_pruning import boxes_to_push_first
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Grid
from puzzle.solver.budget import SearchBudget

CROWDED = Level.from_text("12#|#10-#|4(#-$-$-$-$-.#|#7-3.#|)#@9-#|12#")


def assert_never_dead(entry, effort, studies):
    """Checks every pruning along a solution. Returns how often a corral's fence was put first."""
    level = Level(entry["board"])
    grid, game = Grid(level, SearchBudget(megabytes=4000)), Replay(level, entry["lurd"]).game
    box_moves = BoxMoves(grid, grid.goals)
    deadlocks, position = (
        Deadlocks(box_moves),
        grid.position(grid.mask(level.boxes), grid.mask([level.player])),
    )
    unopened, line, fences = [], [], 0
    while game.redo():
        if game.player != (move := game.undo_stack[-1])[:2]:
            continue
        box, to = grid.push(move)
        if (fence := boxes_to_push_first(box_moves, position)) != position[0]:
            unopened.append((fence, box_moves.steps(*position)))
            fences += 1
        assert all((box, to, box) in steps for fence, steps in unopened if box & fence), entry["origin"]
        unopened = [each for each in unopened if not box & each[0]]
        sides = box_moves.destinations(BoxReach(grid, grid.floor ^ position[0] ^ box), box, position[1])
        position = grid.position(position[0] ^ box ^ to, box)
        assert any(player & position[1] for player in grid.players(sides, to)), entry["origin"]
        assert not deadlocks.frozen_or_unmatched(position[0]), entry["origin"]
        assert not deadlocks.closed_corral(position, to, effort), entry["origin"]
        assert not deadlocks.frozen_by(position[0], to), entry["origin"]
        if studies:
            # Wrong turnings teach the patterns, which no position of the solution may then have.
            for step in box_moves.steps(*position):
                deadlocks.stubborn_corral(box_moves.after(position, step))
            assert not deadlocks.stubborn_corral(position), entry["origin"]
            line.append(position)
    assert not any(map(deadlocks.learnt_pattern, line)), entry["origin"]
    assert not unopened, entry["origin"]
    return fences

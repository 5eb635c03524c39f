import pytest

from puzzle import Level
from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.corral_pruning import boxes_to_push_first
from puzzle.solver.bitboard.grid import Grid
from puzzle.solver.budget import SearchBudget


@pytest.mark.parametrize(
    ("board", "first"),
    [
        pytest.param("9#|#4-4#|#-$@-$-.#|#.3-4#|9#", {(5, 2)}, id="a fence that only goes inwards"),
        pytest.param("9#|#4-4#|#-$@-*--#|#.3-4#|9#", {(2, 2), (5, 2)}, id="a corral that may stay shut"),
        pytest.param("8#|#4-3#|#-$@$-.#|#4-3#|#.3-3#|8#", {(2, 2), (4, 2)}, id="a fence that can go aside"),
    ],
)
def test_only_a_corral_that_must_be_opened_inwards_goes_first(board, first):
    level = Level.from_text(board)
    grid = Grid(level, SearchBudget())
    position = grid.position(grid.mask(level.boxes), grid.mask([level.player]))
    assert boxes_to_push_first(BoxMoves(grid, grid.goals), position) == grid.mask(first)

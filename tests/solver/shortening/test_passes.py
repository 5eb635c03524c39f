from functools import partial

import pytest

from puzzle import Level, verify
from puzzle.engine.move import mark_pushes
from puzzle.engine.solutions.replay import verify_pushes
from puzzle.solver.budget import SearchBudget
from puzzle.solver.search.a_star import Costs
from puzzle.solver.shortening.line import Line, pushes_of
from puzzle.solver.shortening.rethreading import thread_boxes
from puzzle.solver.shortening.swapping import swap_blocks
from puzzle.solver.shortening.windows import search_windows
from puzzle.solver.tiles import grid_of

THREE_IN_A_ROW = "9#|#-@5-#|#-$-$-$-#|#-.-.-.-#|9#", "DurrrrDullD", 9
LONG_WAY_ROUND = "7#|#5-#|#@$-.-#|#5-#|#5-#|7#", "urDldRRdrU", 2
ONE_BOX = partial(thread_boxes, width=400, together=1, work=4000)
TWO_BOXES = partial(thread_boxes, width=30, together=2, work=4000)
NEARBY = partial(search_windows, width=12, radius=3)


@pytest.mark.parametrize(
    ("shorten", "case"),
    [
        *((each, THREE_IN_A_ROW) for each in (swap_blocks, ONE_BOX, TWO_BOXES, NEARBY)),
        *((each, LONG_WAY_ROUND) for each in (ONE_BOX, NEARBY)),
    ],
)
def test_a_pass_alone_finds_the_fewest_moves_and_then_gains_no_more(shorten, case):
    board, solution, fewest = case
    level = Level.from_text(board)
    grid = grid_of(level, SearchBudget())
    pushes = [move for move, is_push in mark_pushes(level.player, verify(level, solution).records) if is_push]
    line = Line(
        grid, (grid.mask(level.boxes), grid.mask([level.player])), map(grid.push, pushes), Costs(1, 1)
    )
    assert shorten(line)
    assert verify_pushes(level, list(map(grid.record, pushes_of(line.runs)))).moves == fewest
    assert not shorten(line)

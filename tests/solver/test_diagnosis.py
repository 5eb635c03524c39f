import pytest

from puzzle import Level
from puzzle.solver.budget import SearchBudget
from puzzle.solver.diagnosis import Cause, dead_squares, diagnose
from tests.boards import TWO_BOXES


@pytest.mark.parametrize(
    ("board", "cause", "boxes"),
    [
        ("6#|#-$--#|#-@.-#|#----#|6#", Cause.DEAD_SQUARE, [(2, 1)]),
        ("7#|#.$$.-#|#--@--#|7#", Cause.FROZEN, [(2, 1), (3, 1)]),
        ("8#|#-$-$-.#|#--@---#|#--.---#|#------#|8#", Cause.UNMATCHED, [(4, 1)]),
        ("7#|#--$-.#|#-$---#|##@---#|-#.---#|-6#", Cause.CORRAL, [(3, 1), (2, 2)]),
        ("7#|#--$-.#|#@$---#|##----#|-#.---#|-6#", None, None),
        ("9#|#-$-$-@.#|#####--.#|----5#", Cause.UNMATCHED, [(4, 1)]),
        ("7#|#@$<-.#|7#", Cause.DEAD_SQUARE, [(2, 1)]),
        ("8#|#@<-$-.#|8#", Cause.OUT_OF_REACH, [(4, 1)]),
        ("8#|#@~-$!.#|8#", Cause.OUT_OF_REACH, [(4, 1)]),
    ],
)
def test_each_kind_of_deadlock_is_named(board, cause, boxes):
    level = Level.from_text(board)
    deadlock = diagnose(level, level.boxes, level.player, SearchBudget())
    assert deadlock == (cause and (cause, boxes))


def test_cells_along_a_wall_with_no_goal_are_dead():
    assert TWO_BOXES.floor - set(dead_squares(TWO_BOXES)) == {(x, y) for x in (2, 3, 4) for y in (2, 3)}

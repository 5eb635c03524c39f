from puzzle import Level, verify
from puzzle.solver.analysis.difficulty import difficulty, group_changes
from tests.boards import CORRIDOR

FOUR = Level.from_text("6#|#@$-.#|#-$-.#|#-$-.#|#-$-.#|6#")


def test_boxes_that_take_turns_are_harder_than_boxes_in_a_row():
    in_a_row, in_turns = verify(FOUR, "3(RRlld)RR"), verify(FOUR, "3(Rld)RluuurRldRldRldR")
    assert (group_changes(in_a_row), group_changes(in_turns)) == (2, 4)
    assert 1 == difficulty(verify(CORRIDOR, "RR")) < difficulty(in_a_row) < difficulty(in_turns) < 10

import pytest

from puzzle import verify
from puzzle.engine.solutions.medals import Medal, medal_for
from tests.boards import TWO_BOXES

PAR = verify(TWO_BOXES, "dRRlluRR")


@pytest.mark.parametrize(
    ("moves", "medal"),
    [(7, Medal.GOLD), (8, Medal.GOLD), (9, Medal.SILVER), (10, Medal.SILVER), (11, Medal.BRONZE)],
)
def test_a_medal_needs_a_par_and_an_unassisted_win(moves, medal):
    assert medal_for(moves, PAR, is_assisted=False) is medal
    assert medal_for(moves, PAR, is_assisted=True) is medal_for(moves, None, is_assisted=False) is None

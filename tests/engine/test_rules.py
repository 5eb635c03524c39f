import pytest

from puzzle import IllegalMoveError, NotationError
from tests.boards import CORRIDOR
from tests.engine.harness import refusal


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("1,1,2,0", NotationError, "the direction must be one step: 0,-1 or 0,1 or -1,0 or 1,0"),
        ("1,1,1,1", NotationError, "the direction must be one step: 0,-1 or 0,1 or -1,0 or 1,0"),
        ("1,1,0,0", NotationError, "the direction must be one step: 0,-1 or 0,1 or -1,0 or 1,0"),
        ("1,1,1", NotationError, "a record has the 4 fields x,y,dx,dy, and this has 3"),
        ("1,1,1.0,0", NotationError, "each field must be a whole number of at most 9 digits"),
        ("-1,1,1,0", IllegalMoveError, "-1,1 is outside the 7 by 3 board"),
        ("300,1,1,0", IllegalMoveError, "300,1 is outside the 7 by 3 board"),
        ("3,1,1,0", IllegalMoveError, "there is no box to push at 3,1, and the player is at 1,1"),
        ("2,1,0,1", IllegalMoveError, "the box at 2,1 would hit a wall"),
        ("2,1,-1,0", IllegalMoveError, "the player cannot reach 3,1 to push the box at 2,1"),
        (
            "1,1,1,0",
            IllegalMoveError,
            "the player at 1,1 would walk into a box (a push names the box's cell, 2,1)",
        ),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(text, kind, cause):
    assert str(refusal(kind, CORRIDOR, text)) == f"move 1 ({text}): {cause}"

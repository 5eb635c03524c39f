import pytest

from puzzle.render import tiles
from puzzle.render.board import BoardPicture
from puzzle.render.palette import DEFAULT_PALETTE
from tests.boards import TWO_BOXES, played


@pytest.mark.parametrize("size", [1, 2, 7, 64, 250])
def test_a_picture_kept_up_to_date_equals_a_new_one(size):
    kept, new = (BoardPicture(TWO_BOXES, size, DEFAULT_PALETTE) for _ in range(2))
    kept.show_boxes(TWO_BOXES.boxes)
    assert kept.show_boxes(played(TWO_BOXES, "RR").boxes) == {(2, 2), (4, 2)}
    new.show_boxes(played(TWO_BOXES, "RR").boxes)
    assert kept.image.tobytes() == new.image.tobytes()


def test_a_box_on_a_goal_has_another_outline():
    off_goal, on_goal = (tiles.box(100, DEFAULT_PALETTE, is_on_goal) for is_on_goal in (False, True))
    assert (off_goal.getpixel((15, 12))[3], on_goal.getpixel((15, 12))[3]) == (255, 0)

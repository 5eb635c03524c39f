import pytest

from puzzle.render import tiles
from puzzle.render.board import BoardPicture, draft_picture
from puzzle.render.palette import DEFAULT_PALETTE
from tests.boards import TWO_BOXES, played


@pytest.mark.parametrize("size", [1, 2, 7, 64, 250])
def test_a_picture_kept_up_to_date_equals_a_new_one(size):
    kept, new = (BoardPicture(TWO_BOXES.rows, TWO_BOXES.floor, size, DEFAULT_PALETTE) for _ in range(2))
    kept.show_boxes(TWO_BOXES.boxes)
    assert kept.show_boxes(played(TWO_BOXES, "RR").boxes) == {(2, 2), (4, 2)}
    new.show_boxes(played(TWO_BOXES, "RR").boxes)
    assert kept.image.tobytes() == new.image.tobytes()


def test_a_box_on_a_goal_has_another_outline():
    off_goal, on_goal = (tiles.box(100, DEFAULT_PALETTE, is_on_goal) for is_on_goal in (False, True))
    assert (off_goal.getpixel((15, 12))[3], on_goal.getpixel((15, 12))[3]) == (255, 0)


def test_the_editor_paints_a_level_as_the_game_does():
    played_picture = BoardPicture(TWO_BOXES.rows, TWO_BOXES.floor, 20, DEFAULT_PALETTE)
    played_picture.show_boxes(TWO_BOXES.boxes)
    played_picture.paint_player(*TWO_BOXES.player)
    edge = " " * (TWO_BOXES.width + 2)
    rows = (edge, *(f" {row.replace(' ', '-')} " for row in TWO_BOXES.rows), edge)
    assert draft_picture(rows, (0, 0), 20, DEFAULT_PALETTE).tobytes() == played_picture.image.tobytes()

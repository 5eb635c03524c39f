import pytest
from PIL import ImageChops

from puzzle import Level
from puzzle.engine.symbols import ALL
from puzzle.library.packs import CAMPAIGN
from puzzle.render import tiles
from puzzle.render.board import BoardPicture, draft_picture
from puzzle.render.palette import DEFAULT_PALETTE, THEMES, with_look
from puzzle.render.swing import bridge_lifts
from tests.boards import TWO_BOXES, played


@pytest.mark.parametrize("size", [1, 2, 7, 64, 250])
def test_a_picture_kept_up_to_date_equals_a_new_one(size):
    kept, new = (BoardPicture(TWO_BOXES.rows, TWO_BOXES.floor, size, DEFAULT_PALETTE) for _ in range(2))
    kept.show_boxes(TWO_BOXES.boxes, {})
    kept.show_boxes(played(TWO_BOXES, "RR").boxes, {})
    new.show_boxes(played(TWO_BOXES, "RR").boxes, {})
    assert kept.image.tobytes() == new.image.tobytes()


def test_a_box_on_a_goal_keeps_its_outline_and_differs_in_more_than_colour():
    off_goal, on_goal = (tiles.box(100, DEFAULT_PALETTE, is_on_goal) for is_on_goal in (False, True))
    assert on_goal.getchannel("A").tobytes() == off_goal.getchannel("A").tobytes()
    assert on_goal.convert("L").getpixel((50, 33)) > off_goal.convert("L").getpixel((50, 33)) + 80


def test_each_bundled_pack_has_its_own_look_except_in_high_contrast():
    assert len({with_look(DEFAULT_PALETTE, name).wall for name in CAMPAIGN}) == len(CAMPAIGN)
    assert {with_look(THEMES["High contrast"], name) for name in CAMPAIGN} == {THEMES["High contrast"]}


def test_the_editor_paints_a_level_as_the_game_does():
    played_picture = BoardPicture(TWO_BOXES.rows, TWO_BOXES.floor, 20, DEFAULT_PALETTE)
    played_picture.show_boxes(TWO_BOXES.boxes, {})
    played_picture.paint_player(*TWO_BOXES.player)
    edge = " " * (TWO_BOXES.width + 2)
    rows = (edge, *(f" {row.replace(' ', '-')} " for row in TWO_BOXES.rows), edge)
    assert draft_picture(rows, (0, 0), 20, DEFAULT_PALETTE).tobytes() == played_picture.image.tobytes()


def test_a_box_on_a_switch_repaints_the_bridges_and_undo_puts_them_back():
    level = Level.from_text("8#|#@$!-~.#|#---=--#|8#")
    picture, game = BoardPicture.of_level(level, 20, DEFAULT_PALETTE), played(level, "R")
    picture.show_boxes(level.boxes, {})
    before = picture.image.copy()
    picture.show_boxes(game.boxes, bridge_lifts(level, game.player, game.boxes))
    difference = ImageChops.difference(before, picture.image)
    changed = {cell for cell in level.floor if difference.crop(picture.bounds(*cell)).getbbox()}
    assert changed == {(2, 1), (3, 1), (5, 1), (4, 2)}
    picture.show_boxes(level.boxes, bridge_lifts(level, level.player, level.boxes))
    assert picture.image.tobytes() == before.tobytes()


@pytest.mark.parametrize("palette", THEMES.values(), ids=THEMES)
def test_every_symbol_has_a_look_of_its_own(palette):
    drawn = {
        draft_picture(("   ", f" {symbol} ", "   "), (0, 0), 16, palette).tobytes() for symbol in ALL + "-"
    }
    assert len(drawn) == len(ALL) + 1

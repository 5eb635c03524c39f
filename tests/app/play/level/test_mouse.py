from puzzle import Level
from puzzle.app import preferences
from tests.app.harness import app_on, click, line, tap
from tests.boards import TWO_BOXES

HALL = Level.from_text("120#|#118-#|#-@$.114-#|96(#118-#|)120#")


def test_a_drag_and_two_clicks_make_the_same_gesture():
    app = app_on(TWO_BOXES)
    click(app, (2, 3), release_at=(4, 3))
    click(app, (2, 2))
    assert set(app.screen.open_level.mouse.routes.reached) >= {(4, 2), (5, 2), (2, 1)}
    click(app, (4, 2))
    assert line(app) == "dRRlluRR*"
    tap(app, "Z")
    assert line(app).startswith("dRR*")


def test_a_setting_makes_undo_go_by_single_steps():
    app = app_on(TWO_BOXES)
    click(app, (3, 1))
    app.services.preferences.change(preferences.UNDO_BY)
    tap(app, "Z")
    assert line(app) == "ur*r"


def test_an_impossible_target_is_explained_and_changes_nothing():
    app = app_on("7#|#@$-.-#|7#")
    click(app, (2, 1), release_at=(1, 1))
    assert (line(app), app.services.notices.shown.text) == ("*", "That box cannot be pushed there from here.")


def test_picking_up_a_box_returns_before_the_search_ends_and_a_key_cancels_it():
    app = app_on(HALL)
    hand = app.screen.open_level.mouse
    hand.press((3, 2))
    hand.release((110, 90))
    assert (hand.is_searching, line(app)) == (True, "*")
    tap(app, "Down")
    app.tick(1)
    assert (hand.routes, line(app)) == (None, "d*")

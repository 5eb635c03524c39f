from puzzle import Level
from puzzle.app import preferences
from puzzle.app.play.camera import Camera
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


def test_the_camera_follows_on_a_large_board_and_stays_where_it_is_panned():
    drawn_at = [(2, 2)]
    camera = Camera(HALL, lambda: drawn_at[-1])

    def shows(cell):
        (left, top), (right, bottom) = camera.cell_at((0, 0)), camera.cell_at((599, 399))
        return left <= cell[0] <= right and top <= cell[1] <= bottom

    for player in [(2, 2), (100, 80)]:
        drawn_at.append(player)
        camera.update(600, 400, 1)
        assert (camera.tile, shows(player), shows((50, 50))) == (28, True, False)
    camera.pan(50 * 28, 30 * 28)
    camera.update(600, 400, 1)
    assert shows((50, 50))
    under_pointer = camera.cell_at((100, 100))
    camera.zoom(2, (100, 100))
    assert (camera.tile, camera.cell_at((100, 100))) == (47, under_pointer)
    camera.fit()
    camera.update(600, 400, 1)
    assert shows((0, 0))
    assert shows((119, 99))

from puzzle import Level
from puzzle.app.play.camera import Camera
from tests.app.harness import click, line, session_on, tap
from tests.boards import TWO_BOXES

HALL = Level.from_text("120#|#118-#|#-@$.114-#|96(#118-#|)120#")


def test_a_drag_and_two_clicks_make_the_same_gesture():
    session = session_on(TWO_BOXES)
    click(session, (2, 3), release_at=(4, 3))
    click(session, (2, 2))
    assert set(session.open_level.mouse.routes.reached) >= {(4, 2), (5, 2), (2, 1)}
    click(session, (4, 2))
    assert line(session) == "dRRlluRR*"
    tap(session, "Z")
    assert line(session).startswith("dRR*")


def test_a_setting_makes_undo_go_by_single_steps():
    session = session_on(TWO_BOXES)
    click(session, (3, 1))
    session.preferences.change("Undo goes by")
    tap(session, "Z")
    assert line(session) == "ur*r"


def test_an_impossible_target_is_explained_and_changes_nothing():
    session = session_on("7#|#@$-.-#|7#")
    click(session, (2, 1), release_at=(1, 1))
    assert (line(session), session.notices.shown.text) == ("*", "That box cannot be pushed there from here.")


def test_picking_up_a_box_returns_before_the_search_ends_and_a_key_cancels_it():
    session = session_on(HALL)
    hand = session.open_level.mouse
    hand.press((3, 2))
    hand.release((110, 90))
    assert (hand.is_searching, line(session)) == (True, "*")
    tap(session, "Down")
    session.tick(1)
    assert (hand.routes, line(session)) == (None, "d*")


def test_the_camera_follows_on_a_large_board_and_stays_where_it_is_panned():
    camera = Camera(HALL)

    def shows(cell):
        (left, top), (right, bottom) = camera.cell_at((0, 0)), camera.cell_at((599, 399))
        return left <= cell[0] <= right and top <= cell[1] <= bottom

    for player in [(2, 2), (100, 80)]:
        camera.look(600, 400, 1, player)
        assert (camera.tile, shows(player), shows((50, 50))) == (28, True, False)
    camera.pan(50 * 28, 30 * 28)
    camera.look(600, 400, 1, (100, 80))
    assert shows((50, 50))
    under_pointer = camera.cell_at((100, 100))
    camera.zoom(2, (100, 100))
    assert (camera.tile, camera.cell_at((100, 100))) == (47, under_pointer)
    camera.fit()
    camera.look(600, 400, 1, (100, 80))
    assert shows((0, 0))
    assert shows((119, 99))

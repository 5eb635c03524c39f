from puzzle import Level
from puzzle.app.play.level.camera import Camera

HALL = Level.from_text("120#|#118-#|#-@$.114-#|96(#118-#|)120#")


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

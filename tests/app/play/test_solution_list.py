from tests.app.harness import answer, app_on, line, notice, resumed, tap, walk
from tests.boards import TWO_BOXES


def listed(app):
    return [(row.stored.moves, row.stored.is_assisted) for row in app.dialog.rows]


def test_a_solution_is_shortened_without_touching_the_game():
    app = app_on(TWO_BOXES)
    walk(app, "udRRlldRR")
    tap(app, "R")
    walk(app, "d")
    tap(app, "Shift+V", "I")
    assert notice(app).startswith("Shortened from 9 moves, 4 pushes to 7 moves")
    assert (listed(app), line(app)) == ([(7, True), (9, False)], "d*")


def test_a_deleted_solution_does_not_come_back_from_the_board():
    app = app_on(TWO_BOXES)
    walk(app, "RRlldRR")
    tap(app, "Shift+V", "Delete")
    answer(app, "Delete")
    tap(app, "Enter", "I", "Delete")
    assert listed(app) == []
    app.close()
    assert resumed().screen.solved == {}

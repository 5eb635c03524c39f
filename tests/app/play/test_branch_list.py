from tests.app.harness import app_on, tap, walk
from tests.boards import TWO_BOXES


def test_a_name_that_is_used_again_moves_its_bookmark():
    app = app_on(TWO_BOXES)
    walk(app, "RRl")
    for _ in range(2):
        tap(app, "Z")
        app.screen.open_level.history.name_line("mark")
    assert [branch.position for branch in app.screen.open_level.history.branches.by_id.values()] == [1]

from puzzle.app.play.level.branch_list import title_of
from tests.app.harness import answer, app_on, line, resumed, tap, walk, walk_and_restart
from tests.boards import TWO_BOXES


def test_a_name_that_is_used_again_moves_its_bookmark():
    app = app_on(TWO_BOXES)
    walk(app, "RRl")
    for _ in range(2):
        tap(app, "Z")
        app.screen.open_level.history.name_line("mark")
    assert [branch.position for branch in app.screen.open_level.history.branches.by_id.values()] == [1]


def test_lines_are_told_apart_and_one_is_deleted_after_a_question():
    app = app_on(TWO_BOXES)
    walk_and_restart(app, "RR", "dR")
    walk(app, "du")
    tap(app, "B")

    def titles():
        return [title_of(row.branch) for row in app.dialog.rows]

    every_line = ["From the start: → →", "From the start: ↓ →", "From move 1: ↑"]
    tap(app, "Delete", "Home", "Delete", "Enter")  # the present line stays, and Enter alone cancels
    assert titles() == every_line
    tap(app, "Delete")
    answer(app, "Delete")
    assert titles() == every_line[1:]
    app.close()
    app = resumed()
    tap(app, "Z", "Z", "Z", "Z", "Z", "Z")  # the deleted line's restart went with it
    assert line(app) == "*dR"


def test_the_present_line_is_listed_once_wherever_the_player_stands_on_it():
    app = app_on(TWO_BOXES)
    walk(app, "RRl")
    tap(app, "R", "Down", "Z", "Z", "Z", "B")
    assert [row.is_current for row in app.dialog.rows] == [True, False]  # the other is the step down
    tap(app, "Enter")
    assert line(app) == "RR*l"

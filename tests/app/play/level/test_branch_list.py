import pytest

from puzzle.app.preferences import WARNINGS
from puzzle.ui.play.preview import preview_picture
from puzzle.ui.root import RootView
from tests.app.harness import answer, app_on, line, resumed, tap, walk, walk_and_restart
from tests.boards import TWO_BOXES
from tests.ui.layout import WINDOW_SIZE, button_centre, shown_texts


def titles(app):
    return [app.dialog.told(index)[0].title for index in range(len(app.dialog.rows))]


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

    every_line = ["#1 Box A home", "#2 Box B right 1", "#3 Walked up 1"]
    tap(app, "Delete", "Home", "Delete", "Enter")  # the present line stays, and Enter alone cancels
    assert titles(app) == every_line
    tap(app, "Delete")
    answer(app, "Delete")
    assert titles(app) == every_line[1:]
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


@pytest.mark.parametrize(
    ("letters", "events"),
    [
        ("", "No moves yet"),
        ("ur", "Walked right 1 up 1"),
        ("RRR", "Stuck: box A right 3"),
        ("RurrdL", "Box A out and back"),
        ("dRRuL", "Stuck: box B home, then A left 1"),
        ("RRlldRR", "Solved: box A home, then B home"),
    ],
)
def test_a_name_says_what_happened(letters, events):
    app = app_on(TWO_BOXES)
    walk(app, letters)
    tap(app, "B")
    assert titles(app) == [f"#1 {events}"]


def test_a_line_that_stands_before_its_fault_only_ends_stuck():
    app = app_on(TWO_BOXES)
    walk(app, "RRR")
    tap(app, "Z", "B")
    assert titles(app) == ["#1 Ends stuck: box A right 3"]


def test_names_follow_the_view_and_keep_quiet_about_a_loss_when_warnings_are_off():
    app = app_on(TWO_BOXES)
    app.services.preferences.change(WARNINGS)
    walk(app, "RRR")
    tap(app, "K", "B")
    assert titles(app) == ["#1 Box A down 3"]


def test_a_click_previews_a_line_with_the_boxes_that_differ_and_a_bookmark_keeps_its_name():
    app = app_on(TWO_BOXES)
    walk(app, "RR")
    app.screen.open_level.history.name_line("first")
    tap(app, "R")
    walk(app, "dR")
    tap(app, "B")
    root = RootView(app, WINDOW_SIZE)
    root.press(button_centre(app, "Line 1"))
    _, preview = app.dialog.told(app.dialog.cursor.index)
    assert (preview.differing, preview.vacated) == ({(4, 2), (2, 3)}, {(2, 2), (3, 3)})
    assert dict(preview.letters) == {(4, 2): "A", (2, 3): "B"}
    assert {"first", "Box A home", "1 of 2 home · 2 moves · 2 pushes"} <= set(shown_texts(root))
    root.press(button_centre(app, "Go there"))
    assert (line(app), app.dialog) == ("RR*", None)


def test_a_large_board_is_previewed_where_it_differs():
    app = app_on("60#|39(#58-#|)#40-@$2-.13-#|9(#58-#|)60#")
    walk(app, "R")
    tap(app, "B")
    assert app.dialog.told(0)[1].part == (range(35, 50), range(33, 48))


def test_of_many_boxes_the_first_and_the_last_to_move_are_named():
    app = app_on("7#|#@4-#|#$$$--#|#5-#|#...--#|7#")
    walk(app, "DurDurDD")
    tap(app, "B")
    assert titles(app) == ["#1 Box A down 1, 1 more, then C home"]


@pytest.mark.parametrize(
    ("letters", "events", "counts"),
    [
        ("rrL", "Box A left 1", "0 of 2 on a start · 3 moves · 1 pull"),
        ("rrLL", "Box A on a start", "1 of 2 on a start · 4 moves · 2 pulls"),
    ],
)
def test_a_backward_line_is_told_in_pulls(letters, events, counts):
    app = app_on(TWO_BOXES)
    tap(app, "F")
    walk(app, letters)
    tap(app, "B")
    story, _ = app.dialog.told(0)
    assert (story.events, story.facts) == (events, [counts])


def test_a_backward_line_is_previewed_with_the_player_outside_the_walls():
    app = app_on("#####|#@$.#|#-###|###")
    tap(app, "F")
    walk(app, "ddrrr")
    tap(app, "B")
    _, preview = app.dialog.told(0)
    assert preview.player == (4, 3)
    assert preview_picture(preview, app.dialog.board_palette, 200, 100).size == (200, 100)


def test_a_box_that_cannot_be_pulled_back_to_a_start_is_stuck():
    app = app_on("7#|#@$-.-#|#5-#|#5-#|7#")
    tap(app, "F")
    walk(app, "rrrdD")
    tap(app, "B")
    assert titles(app) == ["#1 Stuck: box A down 1"]

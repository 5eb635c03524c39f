from datetime import date

from puzzle.library.own_work import take_recordings
from puzzle.ui.root import RootView
from tests.app.harness import answer, app_on, line, notice, resumed, tap, walk
from tests.boards import TWO_BOXES
from tests.ui.layout import shown_texts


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


PACK = f"""{TWO_BOXES}

Solution (quick)
RRlldRR
Date: 2009-04-05  10:00:00
Found on a train

Solution (again)
RRlldRR

Solution (other box first)
dRRlluRR

Solution (detour)
RRludldRR
"""


def test_each_solution_has_its_title_notes_date_and_six_metrics():
    app = app_on(PACK)
    walk(app, "udRRlldRR")
    take_recordings([app.screen.place.entry], is_mine=True)
    tap(app, "Shift+V")
    quick, _, played, _ = app.dialog.rows
    assert (quick.title, quick.byline) == ("Solution (quick) · Solution (again)", "Yours · 2009-04-05")
    assert (quick.notes.splitlines()[-1], quick.metrics) == ("Found on a train", (7, 4, 2, 2, 2, 4))
    assert (played.title, played.notes) == ("Solution", "")
    assert abs((date.fromisoformat(played.date) - date.today()).days) <= 1
    assert {"Solution (detour)", "Found on a train", "Box lines"} <= set(
        shown_texts(RootView(app, (640, 480)))
    )


def test_two_solutions_are_compared_and_watched_from_where_they_part():
    app = app_on(PACK)
    tap(app, "Shift+V", "C", "End", "C")
    assert app.dialog.parting == (
        "They part after move 3. Their pushes are the same, and only the walks differ. "
        "They share an ending of 4 moves."
    )
    assert [text for text in shown_texts(RootView(app, (640, 480))) if "fewer" in text] == [
        "2 fewer",
        "3 fewer",
    ]
    tap(app, "2")
    assert (app.dialog, line(app)) == (None, "RRl*udldRR")


def test_a_comparison_shows_the_first_pushes_that_differ():
    app = app_on(PACK)
    tap(app, "Shift+V", "C")
    app.dialog.click(1)
    assert app.dialog.parting.startswith("They part at the first move. Push 1 is the first that differs")
    assert [(side.caption, side.preview.differing) for side in app.dialog.sides] == [
        ("After move 1", {(3, 2)}),
        ("After move 2", {(3, 3)}),
    ]
    tap(app, "Esc", "C", "Esc")
    assert app.dialog.marked is None


def test_one_solution_cannot_be_compared_and_two_need_no_marking():
    app = app_on(TWO_BOXES)
    walk(app, "RRlldRR")
    tap(app, "Shift+V", "C")
    assert notice(app) == "There is no other solution to compare it with."
    tap(app, "Esc", "R")
    walk(app, "dRRlluRR")
    tap(app, "Shift+V", "C")
    assert [side.row.metrics[0] for side in app.dialog.sides] == [7, 8]

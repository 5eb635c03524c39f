from puzzle.ui.root import RootView
from tests.app.harness import app_on, finish_work, tap
from tests.boards import CORRIDOR, TWO_BOXES
from tests.ui.layout import WINDOW_SIZE, button_centre, shown_texts


def test_solutions_show_their_titles_and_under_the_pointer_their_notes():
    app = app_on(f"{CORRIDOR}\n\nShortest\nRR\nComment:\nBy hand\nComment-End:")
    tap(app, "E")
    root = RootView(app, WINDOW_SIZE)
    assert "Shortest" in shown_texts(root)
    root.move(button_centre(app, "Solution 1"))
    assert "Shortest. By hand" in shown_texts(root)


def test_a_duplicate_is_flagged_in_the_list_and_in_the_checks():
    app = app_on(CORRIDOR, TWO_BOXES, CORRIDOR)
    tap(app, "E")
    finish_work(app)
    shown = shown_texts(RootView(app, WINDOW_SIZE))
    assert {"Same as 1", "Same as 3", "It is a duplicate of level 3."} <= set(shown)


def test_levels_are_selected_cut_and_pasted_with_the_mouse():
    app = app_on(CORRIDOR, TWO_BOXES, CORRIDOR)
    tap(app, "E")
    root = RootView(app, WINDOW_SIZE)
    for label, is_shift_down in [("Level 2", True), ("Copy", False), ("Paste", False)]:
        root.press(point := button_centre(app, label), is_shift_down=is_shift_down)
        root.release(point)
    assert {"5 levels", "Pasted 2 levels."} <= set(shown_texts(root))


def test_going_to_a_level_brings_its_solutions_into_view():
    app = app_on(*(f"{CORRIDOR}\n\nBest of {number}\nRR" for number in range(1, 31)))
    tap(app, "E")
    for number in (20, 30, 3):
        app.screen.go_to(number - 1)
        assert f"Best of {number}" in shown_texts(RootView(app, WINDOW_SIZE))


def test_a_title_that_is_the_levels_number_is_not_shown_twice():
    app = app_on(*(f"{CORRIDOR}\nTitle: {title}" for title in "32"))
    tap(app, "E")
    assert {"1. 3", "Level 2"} <= set(shown_texts(RootView(app, WINDOW_SIZE)))

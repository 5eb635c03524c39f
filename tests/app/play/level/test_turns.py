import pytest

from puzzle.engine.turning import UPRIGHT, Turn
from puzzle.ui.root import RootView
from tests.app.harness import app_on, click, line, notice, paste, resumed, tap, walk
from tests.boards import TWO_BOXES
from tests.ui.layout import WINDOW_SIZE, button_centre, shown_texts

HALL = "#######\n#@$  .#\n#     #\n#######"


@pytest.mark.parametrize(
    ("keys", "letters"),
    [
        (["K"], "dl"),
        (["K", "K"], "lu"),
        (["Shift+K"], "ld"),
        (["K", "Shift+K"], "dr"),
        (["Shift+K", "K"], "ul"),
        (["K", "Shift+K", "Ctrl+K"], "rd"),
    ],
)
def test_the_keys_follow_the_view_and_the_record_does_not(keys, letters):
    app = app_on(HALL)
    tap(app, *keys)
    walk(app, letters)
    assert line(app) == "Rd*"


def test_a_box_is_dragged_where_it_is_shown():
    app = app_on(HALL)
    tap(app, "K")
    click(app, (2, 2), release_at=(2, 4))
    click(app, (1, 3))
    assert line(app) == "RRd*"


def test_each_level_remembers_its_view_and_a_replay_keeps_it():
    app = app_on(HALL, TWO_BOXES)
    tap(app, "Shift+K", "PgDn")
    assert app.screen.viewport.turn == UPRIGHT
    tap(app, "PgUp")
    paste(app, "RRR")
    tap(app, "K")
    app.close()
    assert resumed().screen.viewport.turn == Turn(1, is_mirrored=True)


def test_the_window_says_that_the_view_is_turned_and_a_click_puts_it_back():
    app = app_on(HALL)
    root = RootView(app, WINDOW_SIZE)
    tap(app, "Shift+K", "K", "K")
    assert "View mirrored and upside down" in shown_texts(root)
    root.press(button_centre(app, "Reset"))
    assert "Reset" not in shown_texts(root)
    tap(app, "Ctrl+K")
    assert notice(app) == "The view is not turned or mirrored."

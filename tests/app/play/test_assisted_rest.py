import pytest

from puzzle.ui.root import RootView
from tests.app.harness import answer, app_on, line, paste, tap, walk
from tests.boards import TWO_BOXES
from tests.ui.layout import WINDOW_SIZE


def at_an_assisted_rest(*, has_own_win=True):
    """Someone else's win has been taken over, and the player's own line now meets it."""
    app = app_on(TWO_BOXES)
    if has_own_win:
        walk(app, "RRlldRudR")
    paste(app, "RRlldRR")
    tap(app, "T")
    walk(app, "udRR")
    return app


def labels(app):
    return [label for label, _ in app.dialog.choices]


@pytest.mark.parametrize("key", ["Y", "Shift+Y", "End"])
def test_no_key_makes_an_own_line_assisted_unasked(key):
    app = at_an_assisted_rest(has_own_win=False)
    tap(app, key, key, "Enter")
    assert (line(app), app.screen.open_level.history.is_assisted) == ("udRR*", False)


@pytest.mark.parametrize(("index", "moves", "is_assisted"), [(0, 11, False), (1, 9, True)])
def test_an_own_longer_win_can_be_chosen_and_so_can_the_assisted_one(index, moves, is_assisted):
    app = at_an_assisted_rest()
    tap(app, "End")
    assert f"a win in {moves}" in labels(app)[index]
    app.dialog.choose(index)
    win = app.screen.open_level.win
    assert (win.score.moves, win.is_assisted) == (moves, is_assisted)


def test_a_line_that_is_assisted_already_is_not_asked_about():
    app = at_an_assisted_rest()
    app.screen.open_level.history.mark_assisted()
    tap(app, "End")
    assert app.screen.open_level.win.score.moves == 9


def test_dragging_on_the_dashes_asks_once():
    app = at_an_assisted_rest(has_own_win=False)
    root = RootView(app, WINDOW_SIZE)
    tap(app, "Z")
    bar, pixels = root.view.timeline, root.view.frame.pixels
    end = pixels(bar.right - 1), pixels(bar.top + bar.height / 2)
    root.press(end)
    root.move(end)
    root.release(end)
    assert not app.screen.open_level.history.is_assisted
    answer(app, "Assisted")
    assert (app.dialog, app.screen.open_level.win.is_assisted) == (None, True)

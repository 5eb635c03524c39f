import pytest

from puzzle.app.play.actions import PlayActions
from tests.app.harness import app_on, hold, line, notice, paste, tap, wait, walk
from tests.boards import TWO_BOXES


@pytest.mark.parametrize(
    ("key", "moves"),
    [
        *((key, 1) for key in ("Z", "U", "Backspace", "Ctrl+Z")),
        *((key, 3) for key in ("Y", "Ctrl+Y", "Ctrl+Shift+Z", "A")),
        *((key, 0) for key in ("R", "Home")),
        ("End", 4),
        ("Ctrl+S", 2),
    ],
)
def test_the_keys_that_players_expect(key, moves):
    app = app_on(TWO_BOXES)
    walk(app, "RRll")
    tap(app, "Z", "Z", key)
    assert app.screen.open_level.game.moves == moves


@pytest.mark.parametrize("state", ["start", "won", "watching", "test-play"])
def test_every_key_that_cannot_act_says_why(state):
    app = app_on(TWO_BOXES)
    if state == "won":
        walk(app, "RRlldRR")
    elif state == "watching":
        paste(app, "RRlldRR")
    elif state == "test-play":
        tap(app, "E", "T")
    play = app.screen
    keys = [(play.keymap.label(action), action) for action in PlayActions.all if not play.can(action)]
    idle = [key for key, action in keys if play.action_for(key) in (None, action)]
    assert len(idle) > 8
    for key in idle:
        tap(app, key)
        said = app.services.notices.shown
        assert said, key
        assert "cannot be used now" not in said.text, key


def test_a_bookmark_needs_a_move_and_a_name_and_says_so():
    app = app_on(TWO_BOXES)
    tap(app, "N")
    assert notice(app) == "There is nothing to bookmark yet: make a move first."
    walk(app, "R")
    tap(app, "N", "Enter")
    assert app.dialog.problem == "Type a name."


def test_a_held_key_that_runs_out_says_nothing():
    app = app_on(TWO_BOXES)
    walk(app, "RR")
    tap(app, "R")
    hold(app, "Y")
    wait(app, 2)
    assert (line(app), app.services.notices.shown) == ("RR*", None)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (["B", "Delete"], "the line that you are on"),
        (["Shift+V", "Delete"], "the pack's"),
        (["Shift+V", "I"], "the pack's"),
        (["L", "F2"], "Only an imported pack"),
        (["L", "Tab", "Delete"], "cannot be removed"),
        (["L", "Ctrl+Delete"], "no progress"),
        (["L", "Right", "Enter"], "level 2 is not playable"),
    ],
)
def test_a_key_that_cannot_act_in_a_list_says_why(keys, words):
    app = app_on(f"{TWO_BOXES}\nSolution\nRRlldRR", "#####\n#@$ #\n#####")
    tap(app, *keys)
    assert words in notice(app)

import pytest

from puzzle.app import preferences
from puzzle.app.dialogs.settings import RESET_KEYS
from puzzle.app.editor.actions import EditorActions
from puzzle.app.play.actions import PlayActions
from tests.app.harness import answer, app_on, go_to_row, hold, line, resumed, tap, wait, walk
from tests.boards import TWO_BOXES


def test_a_rebound_key_is_taken_from_its_old_action_and_remembered():
    app = app_on(TWO_BOXES)
    tap(app, "O")
    go_to_row(app, PlayActions.UNDO)
    tap(app, "Enter", "R", "Esc")
    assert app.dialog is None
    app = resumed()
    walk(app, "RR")
    tap(app, "R")
    assert line(app) == "R*R"
    tap(app, "O")
    go_to_row(app, RESET_KEYS)
    tap(app, "Enter")
    assert app.screen.keymap.label(PlayActions.UNDO) == "R"
    answer(app, "Reset")
    tap(app, "O", "Y", "R")
    assert line(app) == "*RR"


def test_animation_and_key_repeat_can_be_turned_off():
    app = app_on(TWO_BOXES)
    tap(app, "O")
    for setting in (preferences.ANIMATION, preferences.KEY_REPEAT):
        go_to_row(app, setting)
        tap(app, "Right", "Right")
    tap(app, "Esc")
    hold(app, "Right")
    assert not app.screen.open_level.animation.is_moving
    wait(app, 1)
    assert line(app) == "R*"


def test_rebinding_names_what_loses_the_key_in_any_mode():
    app = app_on(TWO_BOXES)
    tap(app, "O")
    go_to_row(app, PlayActions.UNDO)
    tap(app, "Enter", "Space")
    assert (
        app.dialog.message
        == "Space no longer does: Pulling on or off (now without a key), Play or pause (now without a key)."
    )


def test_the_editors_keys_are_rebound_apart_from_the_games_but_full_screen_is_shared():
    app = app_on(TWO_BOXES)
    tap(app, "O")
    for action, key in (PlayActions.FULL_SCREEN, "J"), (PlayActions.UNDO, "I"):
        go_to_row(app, action)
        tap(app, "Enter", key)
    tap(app, "Esc", "E", "S")
    go_to_row(app, EditorActions.ROTATE)
    tap(app, "Enter", "I", "Esc", "I", "J", "F2", "J")
    assert (app.screen.draft.width, app.services.preferences.is_on(preferences.FULL_SCREEN)) == (5, True)
    assert resumed().screen.keymap.label(PlayActions.UNDO) == "I"


@pytest.mark.parametrize(
    ("key", "loser"),
    [("H", "Hint (now without a key)"), ("L", "All levels (now without a key)"), ("U", "Undo")],
)
def test_giving_a_key_to_walking_names_what_loses_it(key, loser):
    app = app_on(TWO_BOXES)
    tap(app, "O")
    go_to_row(app, PlayActions.LEFT)
    tap(app, "Enter", key)
    assert app.dialog.message == f"{key} no longer does: {loser}."

import pytest

from puzzle.app import preferences
from puzzle.app.dialogs.settings import RESET_KEYS
from puzzle.app.editor.actions import EditorActions
from puzzle.app.input.keymap import Keymap
from puzzle.app.play.actions import PlayActions
from tests.app.harness import app_on, go_to_row, hold, line, resumed, tap, wait, walk
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES


def test_the_browser_works_by_keyboard_alone_and_checks_only_what_it_opens():
    app = app_on(CORRIDOR, *[TWO_BOXES] * 1998, PLAYER_ON_GOAL)
    walk(app, "RR")
    tap(app, "L")
    browser = app.dialog
    assert browser.counts[:2] == [(2, 2, False), None]
    for digit in "1999":
        tap(app, digit)
        browser.type(digit)
    tap(app, "Right", "Enter")
    assert (app.screen.open_level.level, app.dialog) == (PLAYER_ON_GOAL, None)
    assert sum("_checked" in vars(entry) for entry in app.screen.place.pack.entries) < 5
    tap(app, "L", "Tab", "Right", "Enter")
    assert (app.screen.place.source.name, app.screen.place.entry.number) == ("tutorial", 2)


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
    tap(app, "Enter", "O", "Y", "R")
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


def test_nonsense_in_the_settings_gives_the_defaults():
    app = app_on(TWO_BOXES)
    for name, value in [("Theme", ["x"]), ("Keys", {"UNDO": 5, "FLY": "Z"}), ("Place", 7)]:
        app.services.preferences.set(name, value)
    assert (resumed().services.preferences.choice(preferences.THEME), resumed().screen.place.source.name) == (
        "Dark",
        "tutorial",
    )
    walk(app, "R")
    tap(app, "Z")
    assert line(app) == "*R"


def test_typing_in_a_form_edits_and_triggers_no_shortcut():
    app = app_on(TWO_BOXES)
    walk(app, "R")
    tap(app, "N")
    form = app.dialog
    form.type("caf\xe9\r")
    app.services.clipboard.text = " au lait\n"
    tap(app, "Z", "R", "L", "Left", "Backspace", "Home", "Delete", "End", "Ctrl+V")
    assert (form.fields[0].text, line(app), app.dialog) == ("a\xe9au lait", "R*", form)


def test_rebinding_names_what_loses_the_key_in_any_mode():
    app = app_on(TWO_BOXES)
    tap(app, "O")
    go_to_row(app, PlayActions.UNDO)
    tap(app, "Enter", "Space")
    assert app.dialog.message == "Space no longer does: Play or pause."


def test_a_file_stays_in_the_browser_and_a_repeated_board_resumes_at_its_own_number():
    app = app_on(CORRIDOR, TWO_BOXES, CORRIDOR)
    tap(app, "PgDn", "PgDn")
    assert resumed().screen.place.entry.number == 3
    tap(app, "L", "Tab", "Enter", "L")
    assert [source.name for source in app.dialog.sources][:2] == ["sample", "tutorial"]


def test_a_name_that_is_used_again_moves_its_bookmark():
    app = app_on(TWO_BOXES)
    walk(app, "RRl")
    for _ in range(2):
        tap(app, "Z")
        app.screen.open_level.history.name_line("mark")
    assert [branch.position for branch in app.screen.open_level.history.branches.by_id.values()] == [1]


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


@pytest.mark.parametrize("table", [PlayActions, EditorActions])
def test_each_action_has_its_own_name_and_can_be_reached_by_its_first_key(table):
    keymap = Keymap(table, {})
    assert len({action.name for action in table.all}) == len(table.all)
    for action in table.all:
        assert action in [keymap.action_for(keymap.label(action), mode) for mode in table.modes], action.name

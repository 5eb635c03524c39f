from puzzle.app.play.menus import Title
from puzzle.player.outbox import Outbox
from tests.app.harness import answer, app_on, finish_work, line, paste, started, tap, walk
from tests.boards import TWO_BOXES


def choose_by_gamepad(app, *labels):
    tap(app, "Pad Start")
    for label in labels:
        tap(app, *["Down"] * [text for text, _ in app.dialog.choices].index(label), "Pad A")


def test_a_gamepad_switches_direction_and_takes_a_meeting():
    app = app_on(TWO_BOXES)
    walk(app, "RRlldRR")
    choose_by_gamepad(app, "Play backwards or forwards")
    assert app.screen.open_level.game.is_backward
    walk(app, "rrdl")
    choose_by_gamepad(app, "Take the solution")
    assert app.screen.open_level.win


def test_a_gamepad_undoes_to_safety_and_reaches_the_levels():
    app = app_on(TWO_BOXES)
    walk(app, "RRR")
    choose_by_gamepad(app, "Undo to safety")
    finish_work(app)
    assert line(app) == "RR*R"
    choose_by_gamepad(app, "All levels")
    assert app.dialog.chosen


def labels(app):
    return [label for label, _ in app.dialog.choices]


def test_left_and_right_cross_the_menus_columns():
    app = app_on(TWO_BOXES)
    tap(app, "Esc", "Right")
    assert labels(app)[app.dialog.cursor.index] == "Hint"
    tap(app, "Left", "End", "Right")
    assert app.dialog.cursor.index in app.dialog.columns["Game"]


def test_the_game_opens_on_the_title_unless_a_level_is_in_progress():
    app = started()
    assert labels(app) == ["Play", "Map", "All levels", "Settings", "Quit"]
    tap(app, "Enter")
    walk(app, "rR")
    app.close()
    app = started()
    assert (app.dialog, line(app)) == (None, "rR*")
    walk(app, "R")
    app.close()
    app = started()
    assert labels(app)[0] == "Continue"
    tap(app, "Enter")
    assert (app.dialog, app.screen.place.entry.title, app.screen.place.stop.number) == (
        None,
        "Change sides",
        2,
    )


def test_what_the_title_opens_leads_back_to_it_until_a_level_is_chosen():
    app = started()
    for label in ("Map", "All levels", "Settings"):
        answer(app, label)
        assert not isinstance(app.dialog, Title)
        tap(app, "Esc")
        assert isinstance(app.dialog, Title)
    tap(app, "L", "Right", "Enter")
    assert (app.dialog, app.screen.place.entry.number, app.screen.place.stop) == (None, 2, None)


def test_help_and_pasting_keep_their_keys_on_the_title():
    app = started()
    tap(app, "F1", "Tab")
    assert app.dialog.shows_all
    tap(app, "Esc")
    assert isinstance(app.dialog, Title)
    paste(app, str(TWO_BOXES))
    assert (app.dialog, app.screen.place.level) == (None, TWO_BOXES)


def test_the_title_offers_the_days_level_once_a_server_is_set():
    Outbox().choose_server("http://127.0.0.1:9")
    assert labels(started())[:2] == ["Play", "Today's level"]

from tests.app.harness import app_on, finish_work, line, tap, walk
from tests.boards import TWO_BOXES


def choose_by_gamepad(app, *labels):
    tap(app, "Pad Start")
    for label in labels:
        tap(app, *["Down"] * [text for text, _ in app.dialog.choices].index(label), "Pad A")


def test_a_gamepad_switches_direction_and_takes_a_meeting():
    app = app_on(TWO_BOXES)
    walk(app, "RRlldRR")
    choose_by_gamepad(app, "This level", "Play backwards or forwards")
    assert app.screen.open_level.game.is_backward
    walk(app, "rrdl")
    choose_by_gamepad(app, "Take the solution")
    assert app.screen.open_level.win


def test_a_gamepad_undoes_to_safety_and_reaches_the_levels():
    app = app_on(TWO_BOXES)
    walk(app, "RRR")
    choose_by_gamepad(app, "This level", "Undo to safety")
    finish_work(app)
    assert line(app) == "RR*R"
    choose_by_gamepad(app, "Levels")
    assert app.dialog.chosen

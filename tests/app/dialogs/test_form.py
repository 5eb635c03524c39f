from tests.app.harness import app_on, line, tap, walk
from tests.boards import TWO_BOXES


def test_typing_in_a_form_edits_and_triggers_no_shortcut():
    app = app_on(TWO_BOXES)
    walk(app, "R")
    tap(app, "N")
    form = app.dialog
    form.type("caf\xe9\r")
    app.services.clipboard.text = " au lait\n"
    tap(app, "Z", "R", "L", "Left", "Backspace", "Home", "Delete", "End", "Ctrl+V")
    assert (form.fields[0].text, line(app), app.dialog) == ("a\xe9au lait", "R*", form)

import pytest

from puzzle.app.input.text_box import TextBox
from tests.app.harness import app_on, notice, paste, tap, walk
from tests.boards import TWO_BOXES


def test_text_that_does_not_fit_is_refused_whole_with_the_limit():
    app = app_on(TWO_BOXES)
    walk(app, "R")
    tap(app, "N")
    paste(app, "x" * 201)
    assert (app.dialog.fields[0].text, notice(app)) == (
        "",
        "Cannot paste: the box holds 200 characters, not 201",
    )
    paste(app, "x" * 200)
    assert app.services.notices.shown is None
    app.type("y")
    assert (app.dialog.fields[0].text, notice(app)) == (
        "x" * 200,
        "Cannot type that: the box holds 200 characters, not 201",
    )


def test_a_long_text_from_a_file_can_still_be_edited():
    box = TextBox("x" * 30_000, has_lines=True)
    box.type("y")
    assert box.text == "x" * 30_000 + "y"


@pytest.mark.parametrize(
    "text", ["\u5009\u5eab\u3000\u756a", "\u0645\u06cc\u200c\u0631\u0648\u0645", "a\xa0b"]
)
def test_the_spaces_and_joiners_of_other_scripts_are_kept(text):
    box = TextBox()
    box.type(text)
    assert box.text == text

import pytest

from puzzle.editor import commands
from tests.app.harness import app_on, tap, titles
from tests.boards import CORRIDOR


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("", [1, 2, 3, 4]),
        (" 3 ", [3, 1]),
        ("ROOM big", [1, 4]),
        ("strasse", [2]),
        ("0", []),
        ("9" * 200, []),
        ("\xb2", []),
    ],
)
def test_the_numbered_level_comes_before_the_titles_that_have_every_word(typed, numbers):
    app = app_on(*(f"{CORRIDOR}\nTitle: {each}" for each in ("Big room 3", "Stra\xdfe", "Hall", "Room, big")))
    tap(app, "E", "Ctrl+G")
    app.typed_into(typed)
    assert [app.screen.history.document.indexes[key] + 1 for key in app.dialog.matches] == numbers


def test_enter_opens_the_match_and_with_none_does_nothing(five_levels):
    tap(five_levels, "Ctrl+G")
    five_levels.typed_into("dx")
    tap(five_levels, "Enter", "Backspace", "Enter")
    assert (titles(five_levels), five_levels.dialog) == ("A B C [D] E", None)


def test_the_chosen_level_stays_chosen_while_the_pack_changes(five_levels):
    tap(five_levels, "PgDn", "Ctrl+G", "Down")
    five_levels.screen.history.execute(commands.remove_level(0))
    tap(five_levels, "Enter")
    assert titles(five_levels) == "B [C] D E"

import pytest

from puzzle.ui.root import RootView
from tests.app.harness import app_on, tap
from tests.boards import CORRIDOR
from tests.ui.layout import WINDOW_SIZE, button_centre, shown_texts


@pytest.fixture
def root():
    """The editor, on a level with 30 lines of notes."""
    notes = "\n".join(f"Note {number}" for number in range(1, 31))
    app = app_on(f"{CORRIDOR}\nComment:\n{notes}\nComment-End:", CORRIDOR)
    tap(app, "E")
    return RootView(app, WINDOW_SIZE)


def in_view(root):
    notes = [text.removeprefix("Note ") for text in shown_texts(root) if text.startswith("Note ")]
    return notes[0], notes[-1]


def test_the_wheel_scrolls_long_notes_as_far_as_their_ends(root):
    for notches, lines in [(-4, ("5", "10")), (-99, ("25", "30")), (1, ("24", "29")), (99, ("1", "6"))]:
        root.scroll(button_centre(root.app, "notes"), notches)
        assert in_view(root) == lines


def test_a_click_types_where_the_notes_are_scrolled_to_and_the_view_follows_the_caret(root):
    x, y = button_centre(root.app, "notes")
    root.scroll((x, y), -10)
    root.press((x, y + 5))
    root.app.typed_into("!")
    assert (in_view(root), "Note 14!" in shown_texts(root)) == (("11", "16"), True)
    tap(root.app, "Ctrl+End")
    assert in_view(root) == ("25", "30")
    tap(root.app, "Esc", "PgDn", "PgUp")
    assert in_view(root) == ("1", "6")

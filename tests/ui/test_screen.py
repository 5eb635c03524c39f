from itertools import combinations

import pytest

from puzzle.app.actions import Action
from puzzle.ui import lettering
from tests.app.harness import paste, session_on, tap, walk
from tests.boards import B_SOLVED, B
from tests.ui.layout import button_centre, lay_out


def buttons(session):
    return {button.label: (button.key, button.enabled) for button in lay_out(session)[0].buttons}


def texts(frame):
    return [stamp for stamp in frame.stamps if stamp.draw is lettering.picture]


def test_the_first_screen_labels_undo_redo_and_restart_with_their_keys():
    shown = buttons(session_on(B))
    assert [shown[label] for label in ("Undo", "Redo", "Restart")] == [
        ("Z", False),
        ("Y", False),
        ("R", False),
    ]


def test_after_a_restart_undo_says_what_it_will_do():
    session = session_on(B)
    walk(session, "RRl")
    tap(session, "R")
    assert buttons(session)["Undo restart"] == ("Z", True)
    assert "0 / 3" in [stamp.arguments[0] for stamp in texts(lay_out(session)[0])]


def test_a_button_says_whether_it_was_pressed():
    session = session_on(B)
    walk(session, "R")
    assert lay_out(session, click=button_centre(session, "Undo"))[1].clicked is Action.UNDO
    assert lay_out(session, click=button_centre(session, "Redo"))[1].clicked is None


@pytest.mark.parametrize("size", [(640, 480), (800, 600), (1100, 720), (700, 1200), (3840, 2160)])
@pytest.mark.parametrize("keys", [[], ["R"], ["V"]])
def test_no_text_overlaps_or_leaves_the_window(size, keys):
    session = session_on(B, B)
    session.pack.title = session.entry.title = session.entry.tip = "Wide words " * 20
    paste(session, B_SOLVED)
    tap(session, "End", "T", *keys)
    frame, _ = lay_out(session, size)
    boxes = []
    for stamp in texts(frame):
        left, top, right, bottom = stamp.draw(*stamp.arguments).getbbox()
        boxes.append((stamp.x + left, stamp.y + top, stamp.x + right, stamp.y + bottom))
    assert all(
        left >= 0 and top >= 0 and right <= size[0] and bottom <= size[1]
        for left, top, right, bottom in boxes
    )
    assert not [
        (a, b)
        for a, b in combinations(boxes, 2)
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]
    assert {button.label for button in frame.buttons} <= {stamp.arguments[0] for stamp in texts(frame)}

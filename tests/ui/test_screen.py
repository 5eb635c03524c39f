from itertools import combinations

import pytest

from puzzle.app.application import App
from puzzle.app.online.submitter import SubmissionStatus
from puzzle.app.play.screen import PlayScreen
from puzzle.editor.conversion import document_of
from puzzle.leaderboard.client import Ranked, Ranking
from puzzle.ui.root import RootView
from puzzle.ui.widgets import lettering, shapes
from tests.app.harness import line, paste, session_on, tap, walk
from tests.boards import TWO_BOXES, TWO_BOXES_SOLVED
from tests.ui.layout import WINDOW_SIZE, button_centre, cell_centre

LONG = "Wide words " * 20


def frame_of(session, size=WINDOW_SIZE):
    return RootView(App(session), size).view.frame


def buttons(session):
    return {button.label: (button.key, button.enabled) for button in frame_of(session).buttons}


def texts(frame):
    """Those that no dialog has dimmed."""
    dimmers = [
        index
        for index, stamp in enumerate(frame.pictures)
        if stamp.draw is shapes.panel and len(stamp.arguments[-1]) == 4
    ]
    return [stamp for stamp in frame.pictures[max(dimmers, default=0) :] if stamp.draw is lettering.picture]


def click(session, point):
    root = RootView(App(session), WINDOW_SIZE)
    root.press(point)
    root.release(point)


def test_the_first_screen_labels_undo_redo_and_restart_with_their_keys():
    shown = buttons(session_on(TWO_BOXES))
    assert [shown[label] for label in ("Undo", "Redo", "Restart")] == [
        ("Z", False),
        ("Y", False),
        ("R", False),
    ]


def test_after_a_restart_undo_says_what_it_will_do():
    session = session_on(TWO_BOXES)
    walk(session, "RRl")
    tap(session, "R")
    assert buttons(session)["Undo restart"] == ("Z", True)
    assert "0 / 3" in [stamp.arguments[0] for stamp in texts(frame_of(session))]


@pytest.mark.parametrize(
    ("moves", "on_winning", "in_the_browser"),
    [("rRR", "On par.", "par"), ("rlrRR", "2 moves over the par of 3.", "par +2")],
)
def test_a_win_is_compared_with_par(moves, on_winning, in_the_browser):
    session = PlayScreen()
    walk(session, moves)
    assert on_winning in [stamp.arguments[0] for stamp in texts(frame_of(session))]
    tap(session, "L")
    assert in_the_browser in [stamp.arguments[0] for stamp in texts(frame_of(session))]


def test_clicks_reach_buttons_and_cells_but_not_through_an_overlay():
    session = session_on(TWO_BOXES)
    undo, far_cell = button_centre(session, "Undo"), cell_centre(session, (3, 1))
    click(session, far_cell)
    assert line(session) == "urr*"
    tap(session, "F1")
    click(session, undo)
    click(session, cell_centre(session, (1, 1)))
    assert line(session) == "urr*"
    click(session, button_centre(session, "Close"))
    click(session, undo)
    assert line(session) == "*urr"


def test_one_click_goes_back_to_a_branch():
    session = session_on(TWO_BOXES)
    walk(session, "RR")
    tap(session, "R")
    walk(session, "d")
    tap(session, "B")
    click(session, button_centre(session, "Line 1"))
    assert (line(session), session.dialog) == ("RR*", None)


@pytest.mark.parametrize(
    "start", [lambda session: walk(session, "ududRRll"), lambda session: paste(session, "ududRRll")]
)
def test_the_timeline_is_dragged_and_wheeled_in_play_and_in_replay(start):
    session = session_on(TWO_BOXES)
    start(session)
    root = RootView(App(session), WINDOW_SIZE)
    bar, pixels = root.view.timeline, root.view.frame.pixels
    root.press((pixels(bar.left), pixels(bar.top + 20)))
    assert session.open_level.game.moves == 0
    root.move((pixels(bar.left + bar.width / 4), 5))
    root.release((0, 0))
    assert session.open_level.game.moves == 2
    root.scroll((9, 9), -0.5)
    root.scroll((9, 9), -0.5)
    assert session.open_level.game.moves == 3
    root.scroll((9, 9), -1, by_pushes=True)
    assert line(session) == "ududR*Rll"
    (columns,) = (stamp.arguments[0] for stamp in root.lay_out().frame.pictures if stamp.draw is shapes.marks)
    assert [round(8 * index / len(columns)) for index, mark in enumerate(columns) if mark] == [5, 6]


@pytest.mark.parametrize("size", [(800, 600), (1100, 720), (700, 1200), (3840, 2160)])
def test_no_text_overlaps_or_leaves_the_window_on_any_screen(size):
    session = session_on(TWO_BOXES, TWO_BOXES)
    _, pack, entry = session.place
    pack.title = pack.author = entry.title = entry.tip = LONG
    walk(session, "RRlldRR")
    session.open_level.history.name_line(LONG)
    rows = [Ranked(rank, LONG, 250_000, 100_000, rank) for rank in range(1, 5)]

    def report(*parts):
        session.submitter.statuses[TWO_BOXES.id, TWO_BOXES_SOLVED] = SubmissionStatus(*parts)

    steps = [
        lambda: None,
        lambda: report(LONG, True),
        lambda: report(LONG, False, Ranking(9, rows, None, False)),
    ]
    steps += [
        lambda keys=keys: tap(session, "Esc", keys) for keys in ("M", "V", "R", "L", "B", "O", "F1", "N")
    ]
    app = App(session)
    steps += [lambda: (tap(session, "Esc"), app.edit(document_of(pack), None))]
    steps += [
        lambda keys=keys: [app.key_down(key, key) for key in ("Esc", keys)]
        for keys in ("O", "F2", "H", "F1", "Ctrl+S", "Ctrl+W", "T")
    ]
    for step in steps:
        step()
        frame, boxes = RootView(app, size).view.frame, []
        for stamp in texts(frame):
            left, top, right, bottom = stamp.draw(*stamp.arguments).getbbox()
            boxes.append(
                (stamp.x + left, stamp.y + top, stamp.x + right, stamp.y + bottom, stamp.arguments[0])
            )
        assert all(box[0] >= 0 and box[1] >= 0 and box[2] <= size[0] and box[3] <= size[1] for box in boxes)
        assert not [
            (a, b)
            for a, b in combinations(boxes, 2)
            if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
        ]
        assert not [
            text for *_, text in boxes if text.endswith("\u2026") and "W" not in text and "word" not in text
        ]

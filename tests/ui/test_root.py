from itertools import combinations

import pytest

from puzzle.app.online.network import Network
from puzzle.app.online.submitter import SubmissionStatus
from puzzle.app.play.actions import open_title
from puzzle.app.play.online.online_browser import Listing, Tab
from puzzle.app.play.screen import PlayScreen
from puzzle.editor.conversion import document_of
from puzzle.library.chapters import CHAPTERS
from puzzle.library.importing import add_contents
from puzzle.protocol.shapes import PackSummary, Ranked, Ranking, Standing
from puzzle.ui.root import RootView
from puzzle.ui.widgets import lettering, shapes
from tests.app.harness import app_on, finish_work, line, paste, resumed, started, tap, wait, walk
from tests.boards import CORRIDOR, TWO_BOXES, TWO_BOXES_SOLVED
from tests.ui.layout import WINDOW_SIZE, button_centre, cell_centre, shown_texts

BUNDLED_LEVELS = 215
LONG = "Qwxz zxwq " * 20  # no label has a word that starts as these do
OTHER_SIZES = [(640, 480), (1100, 720), (700, 1200), (3840, 2160)]


def is_from_the_long_text(shown):
    """Whether it ends in the user's own words, which alone may be cut short."""
    last_word = shown.split()[-1].split("/")[-1].split("-")[-1].lower()
    return any(word.startswith(last_word) for word in LONG.lower().split())


def frame_of(app, size=WINDOW_SIZE):
    return RootView(app, size).view.frame


def buttons(app):
    return {button.label: (button.key, button.enabled) for button in frame_of(app).buttons}


def texts(frame):
    """Those that no dialog has dimmed."""
    dimmers = [
        index
        for index, stamp in enumerate(frame.pictures)
        if stamp.draw is shapes.panel and len(stamp.arguments[-1]) == 4
    ]
    return [stamp for stamp in frame.pictures[max(dimmers, default=0) :] if stamp.draw is lettering.picture]


def click(app, point):
    root = RootView(app, WINDOW_SIZE)
    root.press(point)
    root.release(point)


def test_the_first_screen_labels_undo_redo_and_restart_with_their_keys():
    shown = buttons(app_on(TWO_BOXES))
    assert [shown[label] for label in ("Undo", "Redo", "Restart")] == [
        ("Z", False),
        ("Y", False),
        ("R", False),
    ]


def test_play_has_four_buttons_and_a_fifth_only_while_it_answers_the_tip():
    app, always = resumed(), {"Undo", "Redo", "Restart", "Menu"}
    assert set(buttons(app)) == always
    walk(app, "rurDd")
    finish_work(app)
    assert set(buttons(app)) == always | {"Undo to safety"}
    tap(app, "R")
    finish_work(app)
    assert set(buttons(app)) == always - {"Undo"} | {"Undo restart"}
    walk(app, "rR")
    tap(app, "R")
    app.screen.introductions.drop_tip()
    assert "Hint" in buttons(app)


def test_a_win_shows_its_idea_and_offers_a_review_only_if_there_is_something_to_gain():
    app = app_on(f"{TWO_BOXES}\nDate: 2020\nIdea: One at a time.", CORRIDOR)
    assert "One at a time." not in shown_texts(RootView(app, WINDOW_SIZE))
    walk(app, "RRlldRR")
    finish_work(app)
    shown = shown_texts(RootView(app, WINDOW_SIZE))
    assert ("One at a time." in shown, "Date: 2020" in shown) == (True, False)
    assert set(buttons(app)) == {"Undo", "Redo", "Restart", "Menu", "Next", "Copy"}
    tap(app, "Enter")
    walk(app, "RlrR")
    finish_work(app)
    click(app, button_centre(app, "Review: save 2 moves"))
    assert not app.screen.open_level.win


def test_the_first_hint_tells_the_idea_for_free_and_has_a_button_for_the_push():
    app = app_on(f"{TWO_BOXES}\nIdea: One at a time.")
    tap(app, "H")
    walk(app, "u")
    assert "One at a time." in shown_texts(RootView(app, WINDOW_SIZE))
    click(app, button_centre(app, "Hint"))
    assert "no medal" in app.services.notices.shown.text
    assert not app.screen.open_level.history.goes_on_assisted
    click(app, button_centre(app, "Hint"))
    finish_work(app)
    assert app.screen.solver_help.hint


def test_a_notice_at_a_dead_end_leaves_the_way_to_safety_in_sight():
    app = app_on(TWO_BOXES)
    walk(app, "RRRurD")
    finish_work(app)
    tap(app, "Y")
    assert app.services.notices.shown
    assert "Undo to safety" in buttons(app)


def test_the_help_opens_on_ten_keys_and_has_the_rest_on_its_other_page():
    app = resumed()
    tap(app, "F1")
    main = shown_texts(RootView(app, WINDOW_SIZE))
    click(app, button_centre(app, "All keys"))
    assert ("Hint" in main, "Bookmark" in main) == (True, False)
    assert "Bookmark" in shown_texts(RootView(app, WINDOW_SIZE))


def test_the_title_and_the_map_are_used_with_the_mouse():
    app = started()
    for label in ("Map", "Take it back"):
        click(app, button_centre(app, label))
    assert (app.dialog, app.screen.place.entry.title) == (None, "Take it back")


def test_a_click_on_the_timeline_goes_to_a_bookmark_or_switches_line():
    app = app_on(TWO_BOXES)
    walk(app, "R")
    app.screen.open_level.history.name_line("here")
    walk(app, "R")
    tap(app, "Z")
    walk(app, "ur")
    click(app, button_centre(app, "Fork at move 1"))
    assert line(app) == "RR*"
    click(app, button_centre(app, "Bookmark at move 1"))
    assert line(app) == "R*R"


def test_the_wheel_scrolls_the_list_under_the_pointer_and_chooses_nothing():
    for number in range(20):
        add_contents(str(TWO_BOXES).encode(), "", f"extra-{number}")
    app = resumed()
    tap(app, "L", "Tab")
    browser, root = app.dialog, RootView(app, WINDOW_SIZE)
    root.scroll(button_centre(app, "manor"), -2)
    assert (browser.pack_cursor.visible().start, browser.cursor.visible().start) == (2, 0)
    root.scroll(button_centre(app, "Level 1"), -1)
    assert (browser.pack_cursor.visible().start, browser.cursor.visible().start) == (
        2,
        browser.cursor.columns,
    )
    assert (browser.chosen.title, browser.cursor.index) == ("Courtyard", 0)


def test_the_online_screen_is_opened_and_used_with_the_mouse(serve):
    site, app = serve(), app_on(TWO_BOXES)
    site.submit("bob", TWO_BOXES, "RRlldRR")
    for label in ("Menu", "Packs and rankings"):
        click(app, button_centre(app, label))
    app.dialog.type(site.url)
    for label in ("Connect", "Fewest pushes", "Rank 1"):
        click(app, button_centre(app, label))
        finish_work(app)
    assert (app.dialog, line(app)) == (None, "*RRlldRR")


def test_after_a_restart_undo_says_what_it_will_do():
    app = app_on(TWO_BOXES)
    walk(app, "RRl")
    tap(app, "R")
    assert buttons(app)["Undo restart"] == ("Z", True)
    assert "0 / 3" in [stamp.arguments[0] for stamp in texts(frame_of(app))]


@pytest.mark.parametrize(
    ("moves", "on_winning", "in_the_browser"),
    [("rRR", "On par.", "par"), ("rlrRR", "2 moves over the par of 3.", "par +2")],
)
def test_a_win_is_compared_with_par(moves, on_winning, in_the_browser):
    app = resumed()
    walk(app, moves)
    assert on_winning in [stamp.arguments[0] for stamp in texts(frame_of(app))]
    tap(app, "L")
    assert in_the_browser in [stamp.arguments[0] for stamp in texts(frame_of(app))]


def test_clicks_reach_buttons_and_cells_but_not_through_an_overlay():
    app = app_on(TWO_BOXES)
    undo, far_cell = button_centre(app, "Undo"), cell_centre(app, (3, 1))
    click(app, far_cell)
    assert line(app) == "urr*"
    tap(app, "F1")
    click(app, undo)
    click(app, cell_centre(app, (1, 1)))
    assert line(app) == "urr*"
    click(app, button_centre(app, "Close"))
    click(app, undo)
    assert line(app) == "*urr"


def test_one_click_goes_back_to_a_branch():
    app = app_on(TWO_BOXES)
    walk(app, "RR")
    tap(app, "R")
    walk(app, "d")
    tap(app, "B")
    click(app, button_centre(app, ""))
    assert (line(app), app.dialog) == ("RR*", None)


@pytest.mark.parametrize("start", [lambda app: walk(app, "ududRRll"), lambda app: paste(app, "ududRRll")])
def test_the_timeline_is_dragged_and_wheeled_in_play_and_in_replay(start):
    app = app_on(TWO_BOXES)
    start(app)
    root = RootView(app, WINDOW_SIZE)
    bar, pixels = root.view.timeline, root.view.frame.pixels
    root.press((pixels(bar.left), pixels(bar.top + 20)))
    assert app.screen.open_level.game.moves == 0
    root.move((pixels(bar.left + bar.width / 4), 5))
    root.release((0, 0))
    assert app.screen.open_level.game.moves == 2
    root.scroll((9, 9), -0.5)
    root.scroll((9, 9), -0.5)
    assert app.screen.open_level.game.moves == 3
    root.scroll((9, 9), -1, is_shift_down=True)
    assert line(app) == "ududR*Rll"
    (columns,) = (stamp.arguments[0] for stamp in root.lay_out().frame.pictures if stamp.draw is shapes.marks)
    assert [round(8 * index / len(columns)) for index, mark in enumerate(columns) if mark] == [5, 6]


@pytest.mark.parametrize(
    "size", [(800, 600), *(pytest.param(size, marks=pytest.mark.slow) for size in OTHER_SIZES)]
)
def test_no_text_overlaps_or_leaves_the_window_on_any_screen(size, monkeypatch):
    monkeypatch.setattr(Network, "ask", lambda *_: None)
    app = app_on(TWO_BOXES, TWO_BOXES)
    _, pack, entry, _ = app.screen.place
    pack.title = pack.author = entry.title = entry.tip = LONG
    entry.notes = f"Idea: {LONG}"
    walk(app, "RRlldRR")
    app.screen.open_level.history.name_line(LONG)
    rows = [Ranked(rank, LONG, 250_000, 100_000, rank, "") for rank in range(1, 5)]
    last = Ranked(100_000, LONG, 250_000, 250_000, 5, "")
    packs = [PackSummary("name", LONG, LONG, LONG, LONG, 5000)] * 2

    def report(*parts):
        app.services.submitter.statuses[TWO_BOXES.id, TWO_BOXES_SOLVED] = SubmissionStatus(*parts)

    def browse(tab, listing, problem=""):
        """Shows a list as if a server had answered with it."""
        app.services.network.outbox.choose_account(f"http://{'-'.join(LONG.split())}", LONG, "token")
        keys("G")()
        app.services.notices.say(LONG)
        app.dialog.tab, app.dialog.listing, app.dialog.problem = tab, listing, problem
        app.dialog.cursor.count = len(listing.rows) + 1 if app.dialog.has_more else len(listing.rows)

    def keys(*chords):
        return lambda: (go_back(), tap(app, *chords))

    def go_back():
        if isinstance(app.screen, PlayScreen):
            app.services.dialogs.close_all()
            app.screen.go_back()
        else:
            tap(app, "Esc")

    # Each step, and a text that only the screen which it should lead to has.
    steps = [
        (lambda: wait(app, 2), "Solved!"),
        (lambda: report(LONG, True), "Change server or name"),
        (lambda: report(LONG, False, Ranking(9, rows, None, False)), "250,000 / 100,000"),
        (keys("M"), "Submit to a leaderboard"),
        (keys("V"), "Replay"),
        (keys("R"), "Your best"),
        (app.services.submitter.statuses.clear, "Best"),
        (keys("L"), f"1 of {BUNDLED_LEVELS + 1} solved in all"),
        (lambda: None, "2 / 2"),
        (lambda: tap(app, "Delete"), "Remove the pack?"),
        (lambda: tap(app, "Esc", "Ctrl+Delete"), "Clear your progress?"),
        (keys("Shift+V"), "Shorten"),
        (keys("Ctrl+Shift+C"), "The board"),
        (keys("Esc"), "Quit"),
        (keys("Ctrl+I"), "Import levels"),
        (keys("B"), "Go there"),
        (keys("O"), "Reset all keys"),
        (keys("F1"), "How to play"),
        (keys("F1", "Tab"), "Mouse"),
        (keys("F"), "Playing backwards"),
        (keys("F", "C"), CHAPTERS[0].about),
        *((lambda: tap(app, "Tab"), chapter.about) for chapter in CHAPTERS[1:]),
        (lambda: (go_back(), open_title(app.screen)), "Continue"),
        (keys("N"), "Keep"),
        (keys("G"), "Choose a server"),
        (keys("Ctrl+U"), "Submit all your bests"),
        (lambda: browse(Tab.PACKS, Listing(packs, 99)), "Show more"),
        (lambda: browse(Tab.MOVES, Listing(rows, 100_000, last)), "100,000"),
        (lambda: browse(Tab.STANDINGS, Listing([Standing(1, LONG, 5000, 99_999_999)], 1)), "99,999,999"),
        (lambda: browse(Tab.PUSHES, Listing(), LONG), "Try again"),
        (lambda: (go_back(), app.edit(document_of(pack), None)), "No file yet"),
        (keys("O"), "(not saved)"),
        (keys("F2"), "Checks"),
        (keys("Ctrl+G"), "Go to level"),
        (keys("Ctrl+Shift+A"), "2 selected"),
        (keys("Ctrl+O"), "Open whole folder"),
        (keys("H"), "0. The start"),
        (keys("S"), "Key: Wall"),
        (keys("F1"), "How to edit"),
        (keys("Ctrl+Shift+P"), "Withdraw the pack"),
        (lambda: tap(app, "Enter"), "2 levels to prove first"),
        (keys("Ctrl+Shift+P", "End", "Enter"), "Withdraw"),
        (keys("Ctrl+S"), "File"),
        (keys("Ctrl+W"), "Save your changes?"),
        (keys("T"), "Back to the editor"),
    ]
    for step, expected in steps:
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
        assert expected in [text for *_, text in boxes]
        cut = [text.removesuffix("\u2026") for *_, text in boxes if text.endswith("\u2026")]
        assert [text for text in cut if not is_from_the_long_text(text)] == []


def test_a_test_play_shows_no_button_that_never_works_there():
    app = app_on(TWO_BOXES)
    tap(app, "E", "T")
    assert "Back to the editor" in buttons(app)
    click(app, button_centre(app, "Menu"))
    assert "Branches" in buttons(app)
    assert not {"Packs and rankings", "Solutions", "All levels", "Map"} & set(buttons(app))


def test_a_replay_in_a_test_play_shows_t_on_the_one_button_that_it_presses():
    app = app_on(TWO_BOXES)
    tap(app, "E")
    app.screen.watch(TWO_BOXES_SOLVED)
    assert [button.label for button in frame_of(app).buttons if button.key == "T"] == ["Take over from here"]


def test_escape_leaves_a_replay_from_the_editor_in_one_press():
    app = app_on(TWO_BOXES)
    tap(app, "E")
    editor = app.screen
    editor.watch(TWO_BOXES_SOLVED)
    tap(app, "Esc")
    assert app.screen is editor


def test_backward_play_says_what_to_aim_for_before_the_first_pull():
    app = app_on(TWO_BOXES)
    tap(app, "F")
    assert any(stamp.arguments[0].startswith("Pull the boxes") for stamp in texts(frame_of(app)))

from tests.app.harness import app_on, resumed, tap, walk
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


def test_a_file_stays_in_the_browser_and_a_repeated_board_resumes_at_its_own_number():
    app = app_on(CORRIDOR, TWO_BOXES, CORRIDOR)
    tap(app, "PgDn", "PgDn")
    assert resumed().screen.place.entry.number == 3
    tap(app, "L", "Tab", "Enter", "L")
    assert [source.name for source in app.dialog.sources][:2] == ["sample", "tutorial"]

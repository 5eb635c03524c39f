from tests.app.harness import app_on, resumed, tap, walk
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES


def test_the_browser_works_by_keyboard_alone_and_checks_only_what_it_opens():
    app = app_on(CORRIDOR, *[TWO_BOXES] * 1998, PLAYER_ON_GOAL)
    walk(app, "RR")
    tap(app, "L")
    browser = app.dialog
    assert list(map(browser.best_of, browser.entries[:2])) == [(2, 2, False), None]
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
    assert [pack.source.name for pack in app.dialog.packs][:2] == ["sample", "tutorial"]


def test_packs_show_titles_and_progress_and_started_levels_are_marked():
    app = resumed()
    walk(app, "rRR")
    tap(app, "Enter")
    walk(app, "udlr")
    tap(app, "L")
    browser = app.dialog
    assert [(pack.title, pack.solved, len(pack.level_ids)) for pack in browser.packs[:2]] == [
        ("Tutorial", 1, 12),
        ("Courtyard", 0, 31),
    ]
    assert list(map(browser.is_started, browser.entries[1:3])) == [True, False]
    assert browser.total == "1 of 215 solved in all"


def test_a_search_finds_levels_in_any_pack():
    app = resumed()
    tap(app, "L")
    app.dialog.type("zzz")
    tap(app, "Enter", "Tab", "Delete", "F2")
    assert app.dialog.problem == "Nothing matches."
    tap(app, "Esc")
    app.dialog.type("GATE court")
    assert [pack.title for pack in app.dialog.packs] == ["Courtyard"]
    tap(app, "Enter")
    assert app.screen.place.entry.title == "Garden gate"

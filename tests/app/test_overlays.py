from puzzle.app.play.screen import PlayScreen
from tests.app.harness import hold, line, session_on, tap, wait, walk
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES


def test_the_browser_works_by_keyboard_alone_and_checks_only_what_it_opens():
    session = session_on(CORRIDOR, *[TWO_BOXES] * 1998, PLAYER_ON_GOAL)
    walk(session, "RR")
    tap(session, "L")
    browser = session.dialog
    assert browser.counts[:2] == [(2, 2, False), None]
    for digit in "1999":
        tap(session, digit)
        browser.type(digit)
    tap(session, "Right", "Enter")
    assert (session.open_level.level, session.dialog) == (PLAYER_ON_GOAL, None)
    assert sum("_checked" in vars(entry) for entry in session.place.pack.entries) < 5
    tap(session, "L", "Tab", "Right", "Enter")
    assert (session.place.source.name, session.place.entry.number) == ("tutorial", 2)


def test_a_rebound_key_is_taken_from_its_old_action_and_remembered():
    session = session_on(TWO_BOXES)
    tap(session, "O", *["Down"] * 13, "Enter", "R", "Esc")
    assert session.dialog is None
    session = PlayScreen()
    walk(session, "RR")
    tap(session, "R")
    assert line(session) == "R*R"
    tap(session, "O", *["Down"] * 8, "Enter", "O", "Y", "R")
    assert line(session) == "*RR"


def test_animation_and_key_repeat_can_be_turned_off():
    session = session_on(TWO_BOXES)
    tap(session, "O", "Down", "Right", "Right", "Down", "Right", "Right", "Esc")
    hold(session, "Right")
    assert not session.open_level.animation.is_moving
    wait(session, 1)
    assert line(session) == "R*"


def test_nonsense_in_the_settings_gives_the_defaults():
    session = session_on(TWO_BOXES)
    for name, value in [("Theme", ["x"]), ("Keys", {"UNDO": 5, "FLY": "Z"}), ("Place", 7)]:
        session.preferences.set(name, value)
    assert (PlayScreen().preferences.choice("Theme"), PlayScreen().place.source.name) == ("Dark", "tutorial")
    walk(session, "R")
    tap(session, "Z")
    assert line(session) == "*R"


def test_typing_in_a_form_edits_and_triggers_no_shortcut():
    session = session_on(TWO_BOXES)
    walk(session, "R")
    tap(session, "N")
    form = session.dialog
    form.type("caf\xe9\r")
    session.clipboard.text = " au lait\n"
    tap(session, "Z", "R", "L", "Left", "Backspace", "Home", "Delete", "End", "Ctrl+V")
    assert (form.fields[0].text, line(session), session.dialog) == ("a\xe9au lait", "R*", form)


def test_rebinding_names_what_loses_the_key_in_any_mode():
    session = session_on(TWO_BOXES)
    tap(session, "O", *["Down"] * 13, "Enter", "Space")
    assert session.dialog.message == "Space no longer does: Play or pause."


def test_a_file_stays_in_the_browser_and_a_repeated_board_resumes_at_its_own_number():
    session = session_on(CORRIDOR, TWO_BOXES, CORRIDOR)
    tap(session, "PgDn", "PgDn")
    assert PlayScreen().place.entry.number == 3
    tap(session, "L", "Tab", "Enter", "L")
    assert [source.name for source in session.dialog.sources][:2] == ["sample", "tutorial"]


def test_a_name_that_is_used_again_moves_its_bookmark():
    session = session_on(TWO_BOXES)
    walk(session, "RRl")
    for _ in range(2):
        tap(session, "Z")
        session.open_level.history.name_line("mark")
    assert [branch.position for branch in session.open_level.history.branches.by_id.values()] == [1]

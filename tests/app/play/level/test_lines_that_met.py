import pytest

from puzzle.app.play.level.open_level import Mode
from puzzle.library.own_work import take_recordings
from tests.app.harness import app_on, line, notice, paste, resumed, tap, wait, walk
from tests.app.play.level.test_backward import LONG, win


def importing(*games, whose="Mine"):
    """Returns the game, started afresh once these saved games have been imported."""
    app = app_on(f"{LONG}\n\n" + "\n\n".join(f"Saved game\n{each}" for each in games))
    take_recordings(app.screen.place.pack.entries, is_mine=whose == "Mine")
    return resumed()


def test_imported_lines_that_meet_anywhere_win_and_the_present_line_is_kept():
    app = importing("u*rrD", "*RRRurD", "[5r]*LLL")
    wait(app, 0.1)
    assert (win(app), "meet" in notice(app)) == (("RRRRR", False), True)
    tap(app, "Tab")
    assert line(app).replace("*", "") == "urrd"


def test_someone_elses_lines_that_meet_win_nothing():
    app = importing("*RRRurD", "[5r]*LLL", whose="Someone else's")
    wait(app, 0.1)
    assert not app.screen.open_level.best


def test_the_win_waits_until_a_dialog_is_closed():
    app = importing("*RRRurD", "[5r]*LLL")
    tap(app, "B")
    wait(app, 0.1)
    assert not win(app)
    tap(app, "Esc")
    wait(app, 0.1)
    assert win(app) == ("RRRRR", False)


def test_a_deleted_solution_does_not_come_back():
    app = importing("*RRRurD", "[5r]*LLL")
    wait(app, 0.1)
    app.screen.delete_solutions([(LONG.id, app.screen.open_level.best[0].solution)])
    app.close()
    wait(app := resumed(), 0.1)
    assert not app.screen.open_level.best


@pytest.mark.parametrize(("whose", "mode"), [("Mine", Mode.WON), ("Someone else's", Mode.BACKWARD)])
def test_taking_over_an_own_line_that_meets_another_wins(whose, mode):
    app = app_on(LONG)
    walk(app, "RRR")
    paste(app, "[5r]*LLL", whose)
    tap(app, "T")
    wait(app, 0.1)
    assert app.screen.mode is mode

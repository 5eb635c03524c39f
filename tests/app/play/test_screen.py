import pytest

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.open_level import Mode
from tests.app.harness import app_on, line, paste, tap, wait, walk
from tests.boards import CORRIDOR, TWO_BOXES, TWO_BOXES_SOLVED


def test_a_saved_game_is_copied_and_opens_at_its_mark():
    app = app_on(TWO_BOXES)
    walk(app, "RRlld")
    tap(app, "Z", "Z", "Ctrl+C")
    assert app.services.clipboard.text == "RRl*ld"
    other = app_on(TWO_BOXES)
    paste(other, "RRl*ld")
    wait(other, 1)
    assert (other.screen.open_level.game.moves, len(other.screen.open_level.game.redo_stack)) == (3, 2)


def test_the_solution_is_copied_and_saved_without_overwriting(home):
    app = app_on(TWO_BOXES)
    for letters in ("RRlldRR", "RRlldRR", "dRRlluRR"):
        tap(app, "R")
        walk(app, letters)
        tap(app, "Ctrl+C", "Ctrl+S")
    saved = {path.name: path.read_text() for path in (home / "exports").iterdir()}
    assert saved == {
        "sample-level-1.txt": TWO_BOXES_SOLVED,
        "sample-level-1-2.txt": app.services.clipboard.text,
    }


@pytest.mark.parametrize(("text", "cause"), [("l", "would walk into a wall"), ("", "no moves")])
def test_a_bad_paste_is_explained_and_changes_nothing(text, cause):
    app = app_on(TWO_BOXES)
    walk(app, "R")
    paste(app, text)
    assert cause in app.services.notices.shown.text
    assert (app.screen.open_level.mode, app.screen.open_level.game.moves) == (Mode.PLAYING, 1)


def test_changing_level_skips_unplayable_ones_and_keeps_each_game():
    app = app_on(CORRIDOR, "#####|#@$-#|#####", TWO_BOXES)
    walk(app, "R")
    tap(app, "PgDn")
    assert (app.screen.place.entry.number, app.screen.can(PlayActions.NEXT_LEVEL)) == (3, False)
    tap(app, "PgUp")
    assert app.screen.open_level.game.moves == 1


@pytest.mark.parametrize("text", ["Solution #1: RR", "> RR (2/2)", "[code]RR.[/code]"])
def test_moves_are_pasted_with_what_stood_around_them(text):
    app = app_on(CORRIDOR)
    paste(app, text)
    assert line(app) == "*RR"

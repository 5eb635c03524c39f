import pytest

from puzzle import Level
from puzzle.app.play.actions import PlayActions
from puzzle.app.play.level.open_level import Mode
from puzzle.formats.reading import parse_pack
from tests.app.harness import (
    answer,
    app_on,
    fill_in,
    finish_work,
    line,
    notice,
    paste,
    resumed,
    tap,
    wait,
    walk,
)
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


@pytest.mark.parametrize(("text", "cause"), [("lll", "would walk into a wall"), (";", "no moves")])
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


@pytest.mark.parametrize("text", ["lldRR", "2ld2R", "3,2,-1,0;2,2,-1,0;1,2,0,1;2,3,1,0;3,3,1,0"])
def test_moves_that_are_legal_only_from_here_are_played_from_here(text):
    app = app_on(TWO_BOXES)
    walk(app, "RR")
    paste(app, text)
    assert line(app) == "RR*lldRR"
    wait(app, 2)
    tap(app, "T")
    assert app.screen.open_level.win.is_assisted


def test_copy_offers_lurd_and_the_board():
    app = app_on(TWO_BOXES)

    def copied(label):
        tap(app, "Ctrl+Shift+C")
        answer(app, label)
        return app.services.clipboard.text

    walk(app, "RRl")
    tap(app, "Z")
    assert (copied("Your moves as LURD"), copied("The board")) == ("RR", str(TWO_BOXES))
    assert Level.from_text(copied("The board as it stands")).boxes == app.screen.open_level.game.boxes
    walk(app, "lldRR")
    assert (copied("The solution as LURD"), copied("The solution string")) == ("RRlldRR", TWO_BOXES_SOLVED)
    (entry,) = parse_pack(copied("The board and").encode()).entries
    assert (entry.level, entry.par.solution) == (TWO_BOXES, TWO_BOXES_SOLVED)


@pytest.mark.parametrize("way_back", [["PgUp"], ["L", "Home", "Enter"]])
def test_a_solved_level_opens_at_its_start(way_back):
    app = app_on(CORRIDOR, TWO_BOXES)
    walk(app, "RR")
    assert line(resumed()) == "RR*"
    tap(app, "Enter", *way_back)
    assert (line(app), app.screen.mode) == ("*RR", Mode.PLAYING)


def test_esc_leaves_a_replay_before_it_opens_the_menu():
    app = resumed()
    walk(app, "rRR")
    tap(app, "V", "Esc")
    assert (app.dialog, app.screen.mode) == (None, Mode.WON)
    tap(app, "Esc")
    answer(app, "Quit")
    assert app.has_quit


def test_submit_says_why_there_is_nothing_to_send():
    app = app_on(CORRIDOR)
    tap(app, "M")
    assert "solve this level first" in notice(app)
    paste(app, "RR")
    tap(app, "T", "End", "M")
    assert ("all assisted" in notice(app), app.dialog) == (True, None)


def test_submit_leaves_the_game_alone(serve):
    site, app = serve(), app_on(TWO_BOXES)
    walk(app, "RRlldRR")
    tap(app, "R")
    walk(app, "dR")
    tap(app, "M")
    fill_in(app, site.url, "ann")
    finish_work(app)
    assert (line(app), app.screen.online.status.ranking.player_entry.moves) == ("dR*", 7)


def test_only_the_win_that_a_pack_lacked_finishes_it():
    app = app_on(CORRIDOR, "#####|#@$-#|#####", TWO_BOXES)
    finished = []
    for letters, key in (("RR", "Enter"), ("RRlldRR", "R"), ("dRRlluRR", "R")):
        walk(app, letters)
        finished.append(app.screen.has_finished_group)
        tap(app, key)
    assert finished == [False, True, False]


def test_moves_that_win_only_from_here_are_played_from_here():
    app = app_on("8#|#@-$--.#|8#")
    walk(app, "r")
    paste(app, "RRR")
    assert line(app) == "r*RRR"

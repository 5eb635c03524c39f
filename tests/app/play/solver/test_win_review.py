import pytest

from puzzle.app.play.actions import PlayActions
from puzzle.app.play.solver import solver_jobs
from puzzle.player.solution_store import SolutionStore
from puzzle.solver.budget import SearchBudget
from puzzle.solver.review import Findings, Saving
from puzzle.ui.root import RootView
from tests.app.harness import app_on, finish_work, line, notice, paste, tap, walk
from tests.boards import TWO_BOXES
from tests.ui.layout import WINDOW_SIZE, button_centre, shown_texts

WITH_PAR = f"{TWO_BOXES}\nSolution\nRRlldRR"
TWO_DETOURS = "udRRlulddRR"


def won(letters=TWO_DETOURS, board=WITH_PAR):
    app = app_on(board)
    walk(app, letters)
    finish_work(app)
    return app


def test_a_win_over_par_is_marked_for_free_and_no_move_of_the_solvers_is_kept():
    app = won()
    assert app.screen.review.savings == [(0, 3, 2), (5, 8, 2)]
    assert app.screen.review.note.startswith("You can save 4 moves")
    assert (line(app), app.screen.open_level.history.branches.by_id) == (f"{TWO_DETOURS}*", {})
    assert [(each.moves, each.is_assisted) for each in SolutionStore().all(TWO_BOXES.id)] == [(11, False)]


def test_the_keys_go_round_the_marks_and_a_click_goes_to_one():
    app = won()
    places = []
    for key in ("J", "J", "J", "Shift+J", "Shift+J"):
        tap(app, key)
        places.append(app.screen.open_level.game.moves)
    assert places == [0, 5, 0, 5, 0]
    root, point = RootView(app, WINDOW_SIZE), button_centre(app, "Saving at move 5")
    root.press(point)
    root.release(point)
    assert line(app) == "udRRl*ulddRR"
    assert any(text.startswith("Between moves 5 and 8 you can save 2 moves.") for text in shown_texts(root))


def test_the_marks_stay_during_a_try_and_lead_back_to_the_reviewed_line():
    app = won()
    tap(app, "J")
    walk(app, "dR")
    finish_work(app)
    assert (app.screen.review.savings, app.screen.review.length) == ([(0, 3, 2), (5, 8, 2)], 11)
    tap(app, "J")
    assert line(app) == "udRRl*ulddRR"
    walk(app, "dl")
    tap(app, "Shift+J")
    assert (line(app), app.screen.open_level.history.is_assisted) == ("udRRl*ulddRR", False)


def test_an_improvement_drops_its_mark_and_moves_the_later_ones_at_once():
    app = won()
    tap(app, "J")
    walk(app, "RRlulddRR")
    assert app.screen.review.savings == [(3, 6, 2)]
    finish_work(app)
    assert app.screen.review.savings == [(3, 6, 2)]
    tap(app, "J")
    walk(app, "ldRR")
    finish_work(app)
    assert (app.screen.review.savings, app.screen.review.note) == ([], "")
    assert app.screen.can(PlayActions.SUBMIT)


def test_rejoining_after_each_mark_reaches_par_unassisted():
    app = won()
    tap(app, "J")
    walk(app, "R")
    tap(app, "Y")
    assert (line(app), app.screen.review.savings) == ("RR*lulddRR", [(3, 6, 2)])
    assert app.screen.review.note == "This line wins in 9, your best yet. End finishes it."
    tap(app, "J")
    walk(app, "l")
    tap(app, "End")
    assert (line(app), app.screen.open_level.win.is_assisted) == ("RRlldRR*", False)


def test_a_mark_that_is_left_is_not_swapped_for_a_wider_one(monkeypatch):
    app = won()
    found = Findings([Saving(0, 1, 1), Saving(2, 9, 3)], is_optimal=False)
    monkeypatch.setattr(solver_jobs, "find_savings", lambda *_: found)
    tap(app, "J")
    walk(app, "RRlulddRR")
    finish_work(app)
    assert app.screen.review.savings == [(0, 1, 1), (3, 6, 2)]


def test_the_marks_wait_while_the_player_plays_backwards():
    app = won()
    tap(app, "J", "F", "J")
    assert (app.screen.review.savings, "only plays forwards" in notice(app)) == ([], True)
    tap(app, "F")
    assert len(app.screen.review.savings) == 2


def test_a_review_goes_on_though_the_win_is_undone_at_once():
    app = app_on(WITH_PAR)
    walk(app, TWO_DETOURS)
    tap(app, "Z", "Z")
    finish_work(app)
    assert len(app.screen.review.savings) == 2


def test_a_review_that_is_left_for_the_editor_still_ends():
    app = app_on(WITH_PAR)
    walk(app, TWO_DETOURS)
    app.screen.tick(0)
    assert app.screen.review.note.startswith("Looking")
    tap(app, "E")
    app.tick(0)
    assert not app.services.reviewing.is_busy


def test_a_mark_leads_back_to_an_assisted_line_until_the_player_has_made_it_unaided():
    app = app_on(WITH_PAR)
    paste(app, TWO_DETOURS)
    tap(app, "End", "T")
    finish_work(app)
    tap(app, "J")
    walk(app, "R")
    tap(app, "J", "End")
    assert (line(app), app.screen.open_level.win.is_assisted) == (f"{TWO_DETOURS}*", True)
    tap(app, "R")
    walk(app, TWO_DETOURS)
    tap(app, "J")
    walk(app, "R")
    tap(app, "J")
    assert (line(app), app.screen.open_level.history.is_assisted) == ("udRRl*ulddRR", False)


@pytest.mark.parametrize(
    ("board", "letters", "seconds", "words"),
    [
        (WITH_PAR, "R", 10, "There is none yet."),
        (WITH_PAR, "RRlldRR", 10, "not over par"),
        (TWO_BOXES, "RRlldRR", 10, "No solution has fewer moves."),
        (TWO_BOXES, "dRRlluRR", -1, "found no moves to save, though there may be some."),
    ],
)
def test_the_key_says_why_there_are_no_marks(monkeypatch, board, letters, seconds, words):
    monkeypatch.setattr(solver_jobs, "_budget", lambda _: SearchBudget(seconds))
    app = won(letters, board)
    tap(app, "J")
    assert words in notice(app)


def test_a_restart_puts_the_review_away_until_it_is_asked_for():
    app = won()

    def is_shown():
        texts = shown_texts(RootView(app, WINDOW_SIZE))
        return "\N{MINUS SIGN}2" in texts, any(text.startswith("Between moves") for text in texts)

    tap(app, "R")
    assert is_shown() == (False, False)
    tap(app, "J")
    assert is_shown() == (True, True)


def test_a_try_that_is_as_long_as_its_stretch_is_no_longer_told_of_it():
    app = won()
    tap(app, "J")
    walk(app, "du")
    assert app.screen.review.note.startswith("Between moves 0 and 3")
    walk(app, "R")
    assert not app.screen.review.note


def test_a_try_that_has_found_a_shorter_way_is_told_so():
    app = won()
    tap(app, "J")
    walk(app, "R")
    assert app.screen.review.note == "That saves 2 moves. Y rejoins your line."

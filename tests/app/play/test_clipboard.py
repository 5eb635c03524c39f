import pytest

from puzzle.player.solution_store import SolutionStore
from puzzle.protocol.links import SharedLink
from tests.app.harness import answer, app_on, finish_work, line, notice, paste, tap, wait, walk
from tests.boards import CORRIDOR, TWO_BOXES, TWO_BOXES_SOLVED


def test_a_pasted_solution_of_ones_own_is_stored_at_once_and_unassisted():
    app = app_on(TWO_BOXES)
    paste(app, "RRlldRR", "Mine")
    assert SolutionStore().all(TWO_BOXES.id) == [(7, 4, TWO_BOXES_SOLVED, False)]
    assert TWO_BOXES.id in app.screen.solved


@pytest.mark.parametrize(("whose", "is_assisted"), [("Mine", False), ("Someone else's", True)])
def test_a_pasted_saved_game_is_assisted_only_if_it_is_someone_elses(whose, is_assisted):
    app = app_on(TWO_BOXES)
    paste(app, "RRl*l", whose)
    tap(app, "T")
    walk(app, "ldRR")
    assert SolutionStore().all(TWO_BOXES.id) == [(7, 4, TWO_BOXES_SOLVED, is_assisted)]


def test_pasted_moves_wait_for_the_answer_and_enter_alone_claims_nothing():
    app = app_on(TWO_BOXES)
    app.services.clipboard.text = "RRlldRR"
    tap(app, "Ctrl+V")
    wait(app, 2)
    assert line(app) == "*RRlldRR"
    tap(app, "Enter")
    wait(app, 2)
    assert (line(app), SolutionStore().all(TWO_BOXES.id)) == ("RRlldRR*", [])


def test_moves_that_go_on_from_an_assisted_line_stay_assisted():
    app = app_on(TWO_BOXES)
    walk(app, "RR")
    tap(app, "H", "H")
    finish_work(app)
    paste(app, "lldRR", "Mine")
    tap(app, "T", "End")
    assert SolutionStore().all(TWO_BOXES.id) == [(7, 4, TWO_BOXES_SOLVED, True)]


def test_a_paused_replay_is_copied_whole():
    app = app_on(TWO_BOXES)
    paste(app, "RRlldRR")
    tap(app, "Right", "Right", "Ctrl+C")
    assert app.services.clipboard.text == TWO_BOXES_SOLVED
    tap(app, "Ctrl+Shift+C", "Enter")
    assert (app.services.clipboard.text, line(app)) == ("RRlldRR", "RR*lldRR")


def test_the_chosen_solution_of_the_list_is_copied():
    app = app_on(TWO_BOXES)
    walk(app, "RRlldRR")
    tap(app, "R")
    walk(app, "udRRlldRR")
    tap(app, "Shift+V", "Ctrl+C")
    assert app.services.clipboard.text == TWO_BOXES_SOLVED
    tap(app, "Down", "Ctrl+Shift+C", "Enter")
    assert app.services.clipboard.text == "udRRlldRR"


def test_moves_that_are_all_undone_can_still_be_copied():
    app = app_on(TWO_BOXES)
    walk(app, "RR")
    tap(app, "R", "Ctrl+Shift+C")
    answer(app, "A saved game")
    assert app.services.clipboard.text == "*RR"


def test_an_empty_clipboard_is_called_that():
    app = app_on(TWO_BOXES)
    for keys in ([], ["L"]):
        tap(app, *keys, "Ctrl+V")
        assert notice(app) == "Cannot paste: the clipboard holds no text"


def test_pasted_boards_that_are_left_out_are_counted():
    app = app_on(TWO_BOXES)
    paste(app, f"{CORRIDOR}\n\n#####\n#@$ #\n#####")
    assert notice(app) == "Left out: 1 board that cannot be played."


def test_a_notice_never_shows_a_links_secret():
    app = app_on(TWO_BOXES)
    app.services.notices.say(f"Cannot open {SharedLink('http://127.0.0.1:1', 'Zq' * 11)}")
    assert "Zq" not in notice(app)

from puzzle.app.editor import live_checks
from puzzle.editor.document import Attachment, LevelDraft
from puzzle.editor.problems import inspect
from tests.app.harness import drag, finish_work, tap
from tests.boards import TWO_BOXES


def settle(app):
    finish_work(app)
    return app.screen.checks.verdict


def test_the_solver_says_solvable_or_unsolvable_as_the_board_changes(editing):
    assert settle(editing).text == "solvable in 2 moves, 2 pushes, the fewest moves"
    tap(editing, "K")
    drag(editing, (3, 1))
    assert settle(editing) is None
    tap(editing, "Ctrl+Z", "3")
    drag(editing, (4, 1), is_right=True)
    drag(editing, (1, 1))
    assert settle(editing).text.startswith("unsolvable")
    assert editing.screen.checks.inspection.attachments[0].is_problem


def test_an_attached_solution_is_proof_enough(monkeypatch):
    monkeypatch.setattr(live_checks, "solve", None)
    draft = LevelDraft(rows=TWO_BOXES.rows, attachments=(Attachment("udRRlldRR", "Solution"),))
    assert live_checks._verdict(draft)[0].text == "solvable in 7 moves, 4 pushes, the fewest moves"


def test_a_solution_that_goes_on_after_the_win_is_flagged_as_verify_strict_would():
    draft = LevelDraft(rows=("#######", "#@$.--#", "#######"), attachments=(Attachment("RR", "Solution"),))
    finding = inspect(draft).attachments[0]
    assert (finding.is_problem, finding.brief) == (True, "Goes on after the win")

from dataclasses import replace

import pytest

from puzzle.app.editor.report import Mark, reports, summary_of
from puzzle.editor import commands
from puzzle.editor.document import Attachment, LevelDraft
from puzzle.editor.problems import inspect
from puzzle.solver.analysis import analyze
from puzzle.ui.editor import marks
from puzzle.ui.root import RootView
from tests.app.harness import app_on, drag, finish_work, notice, tap
from tests.boards import CORRIDOR, TWO_BOXES
from tests.processes import eventually
from tests.ui.layout import WINDOW_SIZE, button_centre, shown_texts

ROOM = ("########", "#------#", "#@$-.--#", "#------#", "########")
ROUNDABOUT = "RurrdLulldRR"


def draft_of(rows, *solutions):
    return LevelDraft(rows=rows, attachments=tuple(Attachment(each, "Solution") for each in solutions))


def last_report(draft):
    return list(reports(draft))[-1]


def settle(app):
    finish_work(app)
    return app.screen.report.verdict


def marks_drawn(app):
    pictures = RootView(app, WINDOW_SIZE).view.frame.pictures
    return {each.draw for each in pictures} & {marks.shading, marks.arrow}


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
    monkeypatch.setattr(analyze, "solve", None)
    report = last_report(draft_of(TWO_BOXES.rows, "udRRlldRR"))
    assert report.verdict.text == "solvable in 7 moves, 4 pushes, the fewest moves"


def test_a_solution_that_goes_on_after_the_win_is_flagged_as_verify_strict_would():
    draft = LevelDraft(rows=("#######", "#@$.--#", "#######"), attachments=(Attachment("RR", "Solution"),))
    finding = inspect(draft).attachments[0]
    assert (finding.is_problem, finding.brief) == (True, "Goes on after the win")


def test_a_shortcut_never_gets_a_tick_and_fewer_moves_are_no_warning():
    assert not any(report.is_as_meant for report in reports(draft_of(ROOM, ROUNDABOUT)))
    report = last_report(draft_of(ROOM, "udRR"))
    assert report.is_as_meant
    assert (report.remarks[0].text, report.remarks[0].is_problem) == (
        "It takes fewer moves than yours: 2 to your 4.",
        False,
    )


def test_a_click_plays_the_shortcut_from_where_it_parts():
    app = app_on("\n".join([*ROOM, "", "Solution", ROUNDABOUT]))
    tap(app, "E")
    finish_work(app)
    assert ((3, 2, 1, 0), Mark.SHORTCUT) in app.screen.report.arrows
    root = RootView(app, WINDOW_SIZE)
    root.press(point := button_centre(app, "Watch it"))
    root.release(point)
    game = app.screen.open_level.playback.game
    assert (game.moves, len(game.redo_stack)) == (1, 1)
    assert notice(app).startswith("Shortcut: 2 pushes to your 4. It parts from yours at push 2.")


def test_the_solvers_own_solutions_leave_no_shortcut():
    rows = ("#######", "#-----#", "#-$@-.#", "#.-$--#", "#-----#", "#######")
    solutions = last_report(draft_of(rows)).solutions
    assert last_report(draft_of(rows, *solutions)).is_as_meant


def test_marks_go_with_the_stroke_that_outdates_them_and_can_be_hidden():
    app = app_on("\n".join(ROOM))
    tap(app, "E")
    finish_work(app)
    assert marks_drawn(app) == {marks.shading, marks.arrow}
    tap(app, "A")
    assert not marks_drawn(app)
    tap(app, "A")
    drag(app, (6, 1))
    assert not marks_drawn(app)
    assert not app.screen.report.remarks


def test_marks_are_where_the_board_is_on_its_canvas():
    rows = ("-" * 10, *(f"--{row}" for row in ROOM))
    report = last_report(replace(draft_of(rows), left=-5, top=7))
    assert [report.shading.symbol(x, 10) for x in range(-2, 4)] == [*"    ss"]


LONG_WALK = "ud" * 3000


@pytest.mark.parametrize(
    ("draft", "text"),
    [
        (draft_of(ROOM), "Solvable"),
        (draft_of(ROOM, "RR"), "1 solution"),
        (draft_of(ROOM, ROUNDABOUT), "Has a shortcut"),
        (draft_of(ROOM, LONG_WALK), "A solution fails"),
        (replace(draft_of(ROOM), attachments=(Attachment("L", "", is_solution=False),)), "A solution fails"),
        (draft_of(("#####", "#$@.#", "#####")), "Unsolvable"),
    ],
)
def test_the_list_says_the_same_of_a_level_open_or_not(draft, text):
    assert summary_of(draft) == last_report(draft).summary
    assert summary_of(draft).text == text


@pytest.mark.slow
def test_the_list_checks_only_the_levels_in_view():
    app = app_on(*[TWO_BOXES] + [CORRIDOR] * 60)
    tap(app, "E")
    editor = app.screen
    editor.execute(commands.paint(1, editor.mouse.brush, [(1, 1)]))
    RootView(app, WINDOW_SIZE)
    finish_work(app)
    eventually(lambda: app.tick(0) is not None and not editor.is_moving)
    shown = shown_texts(RootView(app, WINDOW_SIZE))
    assert {"Solvable", "Not playable", f"{editor.report.summary.difficulty:.1f}"} <= set(shown)
    assert "Checking" not in shown
    assert not editor.checks.summary_of(editor.history.document.levels[30])
    app.close()

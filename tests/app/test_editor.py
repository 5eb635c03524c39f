import sqlite3

import pytest

from puzzle import read_pack
from puzzle.app.application import App
from puzzle.app.editor import live_checks
from puzzle.app.play.screen import PlayScreen
from puzzle.editor.document import Attachment, LevelDraft, PackDraft
from puzzle.editor.problems import inspect
from puzzle.library.recovery import RecoveryFile
from puzzle.library.solution_store import SolutionStore
from tests.app.harness import ARROWS, session_on, with_clipboard
from tests.boards import CORRIDOR, TWO_BOXES
from tests.processes import eventually


def tap(app, *keys):
    for key in keys:
        app.key_down(key, key)
        app.session.key_repeat.release(key)


def stroke(app, *cells, erases=False):
    editor = app.editor
    editor.mouse.press(editor.draft, cells[0], erases=erases)
    for cell in cells[1:]:
        editor.mouse.move(cell)
    editor.execute(editor.mouse.release(editor.index, editor.draft))


def board(app):
    return "|".join(app.editor.draft.rows)


def answer(app, label):
    menu = app.session.dialog
    menu.choose(next(index for index, (text, _) in enumerate(menu.choices) if text.startswith(label)))


def settle(app):
    app.tick(0)
    eventually(lambda: app.tick(0) is not None and not app.session.background.is_busy)
    return app.editor.checks.verdict


@pytest.fixture
def app():
    app = App(session_on(CORRIDOR, TWO_BOXES))
    tap(app, "E")
    return app


def test_a_test_play_attaches_its_win_and_leaves_the_history_intact(app):
    stroke(app, (5, 1))
    tap(app, "T", *(ARROWS[letter] for letter in "rr"), "R", "Esc")
    assert [edit.label for edit in app.editor.history.edits] == ["Paint wall", "Attach solution"]
    assert (board(app), app.editor.draft.attachments[0].text) == ("#######|#@$-.##|#######", "RR")
    assert SolutionStore().best_counts() == {}
    tap(app, "Ctrl+S", "Ctrl+W")
    assert (app.editor, app.session.place.entry.solutions) == (None, ["RR"])


def test_the_solver_says_solvable_or_unsolvable_as_the_board_changes(app):
    assert settle(app).text == "solvable in 2 moves, 2 pushes, the fewest moves"
    tap(app, "K")
    stroke(app, (3, 1))
    assert settle(app) is None
    tap(app, "Ctrl+Z", "3")
    stroke(app, (4, 1), erases=True)
    stroke(app, (1, 1))
    assert settle(app).text.startswith("unsolvable")
    assert app.editor.checks.inspection.attachments[0].is_problem


def test_an_attached_solution_is_proof_enough(monkeypatch):
    monkeypatch.setattr(live_checks, "solve", None)
    draft = LevelDraft(rows=TWO_BOXES.rows, attachments=(Attachment("udRRlldRR", "Solution"),))
    assert live_checks._verdict(draft)[0].text == "solvable in 7 moves, 4 pushes, the fewest moves"


def test_a_rectangle_is_previewed_and_what_it_covered_comes_back(app):
    editor, before = app.editor, board(app)
    tap(app, "R")
    editor.mouse.press(editor.draft, (1, 1))
    editor.mouse.move((5, 1))
    editor.mouse.move((3, 1))
    assert (editor.mouse.preview(editor.draft).rows[1], board(app)) == ("####.-#", before)
    editor.execute(editor.mouse.release(0, editor.draft))
    tap(app, "G", "2")
    stroke(app, (0, 0))
    assert board(app) == "-------|----.--|-------"
    tap(app, "Ctrl+Z", "Ctrl+Z")
    assert board(app) == before


def test_a_selection_is_moved_and_pasted_turned_into_another_level(app):
    tap(app, "6")
    stroke(app, (1, 1), (2, 1))
    stroke(app, (1, 1), (2, 1))
    assert board(app) == "#######|# @$.-#|#######"
    tap(app, "Ctrl+C", "N", "Ctrl+V", "F")
    stroke(app, (3, 3))
    tap(app, "C")
    assert board(app) == "@|$"
    tap(app, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (app.editor.index, app.editor.history.is_saved) == (0, True)


def test_typing_triggers_no_shortcut_and_is_one_undo_step(app):
    tap(app, "F2")
    app.session.clipboard.text = "cafe\u0301\n"
    for letter in "Tom ":
        tap(app, letter.upper())
        app.typed_into(letter)
    tap(app, "Ctrl+V", "Tab", "Tab", "Tab")
    app.typed_into("one")
    tap(app, "Enter")
    app.typed_into("two")
    tap(app, "Ctrl+S")
    entry = read_pack(app.editor.document.file.path).entries[0]
    assert (entry.title, entry.notes, entry.level) == ("Tom caf\xe9", "one\ntwo", CORRIDOR)
    assert len(app.editor.history.edits) == 2


def test_a_file_that_changed_on_disk_is_not_overwritten_unasked(app):
    path = app.editor.document.file.path
    tap(app, "O")
    path.write_text(str(TWO_BOXES))
    app.tick(1)
    assert "changed on disk" in app.session.notices.shown.text
    tap(app, "Ctrl+S")
    answer(app, "Load")
    assert (path.read_text(), len(app.editor.history.document.levels)) == (str(TWO_BOXES), 1)
    tap(app, "Ctrl+Z", "Ctrl+S")
    assert len(read_pack(path).entries) == 2


def test_closing_asks_first_and_a_crash_leaves_a_draft(app):
    closed = []
    tap(app, "O")
    app.tick(1)
    app.quit(lambda: closed.append(True))
    tap(app, "Esc")
    assert not closed

    def next_start():
        other = App(with_clipboard(PlayScreen()))
        other.edit(PackDraft(), None)
        return other

    assert next_start().session.dialog is None  # the first editor still runs
    app.editor.document._recovery_file.release()
    recovered = next_start()
    answer(recovered, "Recover")
    assert recovered.editor.history.document == app.editor.history.document
    recovered.quit(lambda: closed.append(True))
    answer(recovered, "Save")
    assert (closed, next_start().session.dialog) == ([True], None)
    assert read_pack(app.editor.document.file.path).entries[0].level.width == 3


def test_a_format_that_loses_solutions_does_not_count_as_saved(app, tmp_path):
    tap(app, "T", "Right", "Right", "Esc", "Ctrl+Shift+S", "Ctrl+A")
    app.typed_into(str(tmp_path / "pack.slc"))
    tap(app, "Enter")
    assert ("1 solution" in app.session.notices.shown.text, app.editor.history.is_saved) == (True, False)
    tap(app, "Ctrl+W")
    answer(app, "Save")
    tap(app, "Enter")
    assert (app.editor, read_pack(tmp_path / "pack.sok").entries[0].solutions) == (None, ["RR"])


def test_a_file_that_saving_cannot_reproduce_is_backed_up_once(app, tmp_path):
    path, original = tmp_path / "city.txt", f"\u5931\u6563\n:: a remark\n{CORRIDOR}".encode("gbk")
    path.write_bytes(original)
    for _ in range(2):
        app.open_file(str(path))
        tap(app, "M", "Ctrl+S", "O", "Ctrl+S")
    assert [(each.name, each.read_bytes()) for each in tmp_path.glob("*.bak")] == [("city.txt.bak", original)]


def test_opening_the_same_file_after_saving_shows_what_was_saved(app):
    tap(app, "N")
    app.open_file(str(app.editor.document.file.path))
    answer(app, "Save")
    assert (len(app.editor.history.document.levels), app.editor.document.file.has_changed) == (3, False)


def test_text_that_is_being_typed_is_drafted_and_can_be_undone(app):
    tap(app, "F2", "Z")
    app.typed_into("Maze")
    app.tick(1)
    assert app.editor.document._recovery_file.read()["document"]["levels"][0]["title"] == "Maze"
    tap(app, "Ctrl+Z")
    assert (app.editor.draft.title, app.editor.document.is_saved) == ("", True)
    tap(app, "Ctrl+Y")
    assert app.editor.draft.title == "Maze"


def test_floor_that_only_walls_enclose_is_copied_as_floor(app):
    app.session.clipboard.text = "####\n#@ #\n####"
    tap(app, "N", "Ctrl+V")
    stroke(app, (2, 1))
    stroke(app, (2, 1), erases=True)
    tap(app, "T")
    assert app.session.notices.shown.text.endswith(": the level is not playable: there is no box")
    tap(app, "6")
    stroke(app, (1, 1), (2, 1))
    stroke(app, (1, 1))
    tap(app, "Ctrl+C")
    assert (app.session.clipboard.text, app.editor.history.edits[-1].label) == ("@-", "Erase")


def test_a_draft_that_failed_is_written_once_there_is_room(app, monkeypatch):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    tap(app, "N")
    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", full)
        app.tick(1)
    assert "No recovery copy is kept" in app.session.notices.shown.text
    app.tick(1)
    assert len(app.editor.document._recovery_file.read()["document"]["levels"]) == 3
    assert app.session.notices.shown is None


@pytest.mark.parametrize("contents", [[1], {"file": 1}, {"file": None, "document": {"levels": []}}])
def test_a_draft_that_makes_no_sense_stops_nothing(contents):
    (draft := RecoveryFile()).write(contents)
    draft.release()
    app = App(session_on(CORRIDOR))
    tap(app, "E")
    assert (app.session.dialog, app.editor.draft.width) == (None, 7)


def test_a_solution_that_goes_on_after_the_win_is_flagged_as_verify_strict_would():
    draft = LevelDraft(rows=("#######", "#@$.--#", "#######"), attachments=(Attachment("RR", "Solution"),))
    finding = inspect(draft).attachments[0]
    assert (finding.is_problem, finding.brief) == (True, "Goes on after the win")

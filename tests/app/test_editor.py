import sqlite3

import pytest

from puzzle import read_pack
from puzzle.app.editor import live_checks
from puzzle.app.play.screen import PlayScreen
from puzzle.editor.document import Attachment, LevelDraft, PackDraft
from puzzle.editor.problems import inspect
from puzzle.library.recovery import RecoveryFile
from puzzle.library.solution_store import SolutionStore
from tests.app.harness import ARROWS, answer, app_on, board, drag, finish_work, resumed, tap
from tests.boards import CORRIDOR, TWO_BOXES


def settle(app):
    finish_work(app)
    return app.screen.checks.verdict


def test_a_test_play_attaches_its_win_and_leaves_the_history_intact(editing):
    drag(editing, (5, 1))
    tap(editing, "T", *(ARROWS[letter] for letter in "rr"), "R", "Esc")
    assert [edit.label for edit in editing.screen.history.edits] == ["Paint wall", "Attach solution"]
    assert (board(editing), editing.screen.draft.attachments[0].text) == ("#######|#@$-.##|#######", "RR")
    assert SolutionStore().best_counts() == {}
    tap(editing, "Ctrl+S", "Ctrl+W")
    assert editing.screen.place.entry.solutions == ["RR"]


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


def test_a_rectangle_is_previewed_and_what_it_covered_comes_back(editing):
    editor, before = editing.screen, board(editing)
    tap(editing, "R")
    editor.mouse.press(editor.draft, (1, 1))
    editor.mouse.move((5, 1))
    editor.mouse.move((3, 1))
    assert (editor.mouse.preview(editor.draft).rows[1], board(editing)) == ("####.-#", before)
    editor.execute(editor.mouse.release(0, editor.draft))
    tap(editing, "G", "2")
    drag(editing, (0, 0))
    assert board(editing) == "-------|----.--|-------"
    tap(editing, "Ctrl+Z", "Ctrl+Z")
    assert board(editing) == before


def test_a_selection_is_moved_and_pasted_turned_into_another_level(editing):
    tap(editing, "6")
    drag(editing, (1, 1), (2, 1))
    drag(editing, (1, 1), (2, 1))
    assert board(editing) == "#######|# @$.-#|#######"
    tap(editing, "Ctrl+C", "N", "Ctrl+V", "F")
    drag(editing, (3, 3))
    tap(editing, "C")
    assert board(editing) == "@|$"
    tap(editing, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (editing.screen.index, editing.screen.history.is_saved) == (0, True)


def test_typing_triggers_no_shortcut_and_is_one_undo_step(editing):
    tap(editing, "F2")
    editing.services.clipboard.text = "cafe\u0301\n"
    for letter in "Tom ":
        tap(editing, letter.upper())
        editing.typed_into(letter)
    tap(editing, "Ctrl+V", "Tab", "Tab", "Tab")
    editing.typed_into("one")
    tap(editing, "Enter")
    editing.typed_into("two")
    tap(editing, "Ctrl+S")
    entry = read_pack(editing.screen.document.file.path).entries[0]
    assert (entry.title, entry.notes, entry.level) == ("Tom caf\xe9", "one\ntwo", CORRIDOR)
    assert len(editing.screen.history.edits) == 2


def test_a_file_that_changed_on_disk_is_not_overwritten_unasked(editing):
    path = editing.screen.document.file.path
    tap(editing, "O")
    path.write_text(str(TWO_BOXES))
    editing.tick(1)
    assert "changed on disk" in editing.services.notices.shown.text
    tap(editing, "Ctrl+S")
    answer(editing, "Load")
    assert (path.read_text(), len(editing.screen.history.document.levels)) == (str(TWO_BOXES), 1)
    tap(editing, "Ctrl+Z", "Ctrl+S")
    assert len(read_pack(path).entries) == 2


def test_closing_asks_first_and_a_crash_leaves_a_draft(editing):
    tap(editing, "O")
    editing.tick(1)
    editing.quit()
    tap(editing, "Esc")
    assert not editing.has_quit

    def next_start():
        other = resumed()
        other.edit(PackDraft(), None)
        return other

    assert next_start().dialog is None  # the first editor still runs
    editing.screen.document._recovery_file.release()
    recovered = next_start()
    answer(recovered, "Recover")
    assert recovered.screen.history.document == editing.screen.history.document
    recovered.quit()
    answer(recovered, "Save")
    assert (recovered.has_quit, next_start().dialog) == (True, None)
    assert read_pack(editing.screen.document.file.path).entries[0].level.width == 3


def test_a_format_that_loses_solutions_does_not_count_as_saved(editing, tmp_path):
    tap(editing, "T", "Right", "Right", "Esc", "Ctrl+Shift+S", "Ctrl+A")
    editing.typed_into(str(tmp_path / "pack.slc"))
    tap(editing, "Enter")
    assert ("1 solution" in editing.services.notices.shown.text, editing.screen.history.is_saved) == (
        True,
        False,
    )
    tap(editing, "Ctrl+W")
    answer(editing, "Save")
    tap(editing, "Enter")
    assert (type(editing.screen), read_pack(tmp_path / "pack.sok").entries[0].solutions) == (
        PlayScreen,
        ["RR"],
    )


def test_a_file_that_saving_cannot_reproduce_is_backed_up_once(editing, tmp_path):
    path, original = tmp_path / "city.txt", f"\u5931\u6563\n:: a remark\n{CORRIDOR}".encode("gbk")
    path.write_bytes(original)
    for _ in range(2):
        editing.open_file(str(path))
        tap(editing, "M", "Ctrl+S", "O", "Ctrl+S")
    assert [(each.name, each.read_bytes()) for each in tmp_path.glob("*.bak")] == [("city.txt.bak", original)]


def test_opening_the_same_file_after_saving_shows_what_was_saved(editing):
    tap(editing, "N")
    editing.open_file(str(editing.screen.document.file.path))
    answer(editing, "Save")
    assert (len(editing.screen.history.document.levels), editing.screen.document.file.has_changed) == (
        3,
        False,
    )


def test_text_that_is_being_typed_is_drafted_and_can_be_undone(editing):
    tap(editing, "F2", "Z")
    editing.typed_into("Maze")
    editing.tick(1)
    assert editing.screen.document._recovery_file.read()["document"]["levels"][0]["title"] == "Maze"
    tap(editing, "Ctrl+Z")
    assert (editing.screen.draft.title, editing.screen.document.is_saved) == ("", True)
    tap(editing, "Ctrl+Y")
    assert editing.screen.draft.title == "Maze"


def test_floor_that_only_walls_enclose_is_copied_as_floor(editing):
    editing.services.clipboard.text = "####\n#@ #\n####"
    tap(editing, "N", "Ctrl+V")
    drag(editing, (2, 1))
    drag(editing, (2, 1), is_right=True)
    tap(editing, "T")
    assert editing.services.notices.shown.text.endswith(": the level is not playable: there is no box")
    tap(editing, "6")
    drag(editing, (1, 1), (2, 1))
    drag(editing, (1, 1))
    tap(editing, "Ctrl+C")
    assert (editing.services.clipboard.text, editing.screen.history.edits[-1].label) == ("@-", "Erase")


def test_a_draft_that_failed_is_written_once_there_is_room(editing, monkeypatch):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    tap(editing, "N")
    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", full)
        editing.tick(1)
    assert "No recovery copy is kept" in editing.services.notices.shown.text
    editing.tick(1)
    assert len(editing.screen.document._recovery_file.read()["document"]["levels"]) == 3
    assert editing.services.notices.shown is None


@pytest.mark.parametrize("contents", [[1], {"file": 1}, {"file": None, "document": {"levels": []}}])
def test_a_draft_that_makes_no_sense_stops_nothing(contents):
    (draft := RecoveryFile()).write(contents)
    draft.release()
    app = app_on(CORRIDOR)
    tap(app, "E")
    assert (app.dialog, app.screen.draft.width) == (None, 7)


def test_a_solution_that_goes_on_after_the_win_is_flagged_as_verify_strict_would():
    draft = LevelDraft(rows=("#######", "#@$.--#", "#######"), attachments=(Attachment("RR", "Solution"),))
    finding = inspect(draft).attachments[0]
    assert (finding.is_problem, finding.brief) == (True, "Goes on after the win")

import sqlite3

import pytest

from puzzle import read_pack
from puzzle.app.application import Workbench
from puzzle.app.editor import live_checks
from puzzle.app.play.screen import Session
from puzzle.editor.document import Attachment, Document, Sheet
from puzzle.editor.problems import inspect
from puzzle.library.recovery import Draft
from puzzle.library.solution_store import SolutionStore
from tests.app.harness import ARROWS, session_on, with_clipboard
from tests.boards import A, B
from tests.processes import eventually


def tap(bench, *keys):
    for key in keys:
        bench.key_down(key, key)
        bench.session.repeater.release(key)


def stroke(bench, *cells, erases=False):
    editor = bench.editor
    editor.pen.press(editor.sheet, cells[0], erases=erases)
    for cell in cells[1:]:
        editor.pen.move(cell)
    editor.execute(editor.pen.release(editor.index, editor.sheet))


def board(bench):
    return "|".join(bench.editor.sheet.rows)


def answer(bench, label):
    menu = bench.session.overlay
    menu.choose(next(index for index, (text, _) in enumerate(menu.choices) if text.startswith(label)))


def settle(bench):
    bench.tick(0)
    eventually(lambda: bench.tick(0) is not None and not bench.session.background.is_busy)
    return bench.editor.checks.verdict


@pytest.fixture
def bench():
    bench = Workbench(session_on(A, B))
    tap(bench, "E")
    return bench


def test_a_test_play_attaches_its_win_and_leaves_the_history_intact(bench):
    stroke(bench, (5, 1))
    tap(bench, "T", *(ARROWS[letter] for letter in "rr"), "R", "Esc")
    assert [entry.label for entry in bench.editor.history.entries] == ["Paint wall", "Attach solution"]
    assert (board(bench), bench.editor.sheet.attachments[0].text) == ("#######|#@$-.##|#######", "RR")
    assert SolutionStore().best_counts() == {}
    tap(bench, "Ctrl+S", "Ctrl+W")
    assert (bench.editor, bench.session.place.entry.solutions) == (None, ["RR"])


def test_the_solver_says_solvable_or_unsolvable_as_the_board_changes(bench):
    assert settle(bench).text == "solvable in 2 moves, 2 pushes, the fewest moves"
    tap(bench, "K")
    stroke(bench, (3, 1))
    assert settle(bench) is None
    tap(bench, "Ctrl+Z", "3")
    stroke(bench, (4, 1), erases=True)
    stroke(bench, (1, 1))
    assert settle(bench).text.startswith("unsolvable")
    assert bench.editor.checks.inspection.attachments[0].is_problem


def test_an_attached_solution_is_proof_enough(monkeypatch):
    monkeypatch.setattr(live_checks, "solve", None)
    sheet = Sheet(rows=B.rows, attachments=(Attachment("udRRlldRR", "Solution"),))
    assert live_checks._verdict(sheet)[0].text == "solvable in 7 moves, 4 pushes, the fewest moves"


def test_a_rectangle_is_previewed_and_what_it_covered_comes_back(bench):
    editor, before = bench.editor, board(bench)
    tap(bench, "R")
    editor.pen.press(editor.sheet, (1, 1))
    editor.pen.move((5, 1))
    editor.pen.move((3, 1))
    assert (editor.pen.preview(editor.sheet).rows[1], board(bench)) == ("####.-#", before)
    editor.execute(editor.pen.release(0, editor.sheet))
    tap(bench, "G", "2")
    stroke(bench, (0, 0))
    assert board(bench) == "-------|----.--|-------"
    tap(bench, "Ctrl+Z", "Ctrl+Z")
    assert board(bench) == before


def test_a_selection_is_moved_and_pasted_turned_into_another_level(bench):
    tap(bench, "6")
    stroke(bench, (1, 1), (2, 1))
    stroke(bench, (1, 1), (2, 1))
    assert board(bench) == "#######|# @$.-#|#######"
    tap(bench, "Ctrl+C", "N", "Ctrl+V", "F")
    stroke(bench, (3, 3))
    tap(bench, "C")
    assert board(bench) == "@|$"
    tap(bench, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (bench.editor.index, bench.editor.history.is_saved) == (0, True)


def test_typing_triggers_no_shortcut_and_is_one_undo_step(bench):
    tap(bench, "F2")
    bench.session.clipboard.text = "cafe\u0301\n"
    for letter in "Tom ":
        tap(bench, letter.upper())
        bench.typed_into(letter)
    tap(bench, "Ctrl+V", "Tab", "Tab", "Tab")
    bench.typed_into("one")
    tap(bench, "Enter")
    bench.typed_into("two")
    tap(bench, "Ctrl+S")
    entry = read_pack(bench.editor.saving.file.path).entries[0]
    assert (entry.title, entry.notes, entry.level) == ("Tom caf\xe9", "one\ntwo", A)
    assert len(bench.editor.history.entries) == 2


def test_a_file_that_changed_on_disk_is_not_overwritten_unasked(bench):
    path = bench.editor.saving.file.path
    tap(bench, "O")
    path.write_text(str(B))
    bench.tick(1)
    assert "changed on disk" in bench.session.notices.shown.text
    tap(bench, "Ctrl+S")
    answer(bench, "Load")
    assert (path.read_text(), len(bench.editor.history.document.levels)) == (str(B), 1)
    tap(bench, "Ctrl+Z", "Ctrl+S")
    assert len(read_pack(path).entries) == 2


def test_closing_asks_first_and_a_crash_leaves_a_draft(bench):
    closed = []
    tap(bench, "O")
    bench.tick(1)
    bench.quit(lambda: closed.append(True))
    tap(bench, "Esc")
    assert not closed

    def next_start():
        other = Workbench(with_clipboard(Session()))
        other.edit(Document(), None)
        return other

    assert next_start().session.overlay is None  # the first editor still runs
    bench.editor.saving._draft.release()
    recovered = next_start()
    answer(recovered, "Recover")
    assert recovered.editor.history.document == bench.editor.history.document
    recovered.quit(lambda: closed.append(True))
    answer(recovered, "Save")
    assert (closed, next_start().session.overlay) == ([True], None)
    assert read_pack(bench.editor.saving.file.path).entries[0].level.width == 3


def test_a_format_that_loses_solutions_does_not_count_as_saved(bench, tmp_path):
    tap(bench, "T", "Right", "Right", "Esc", "Ctrl+Shift+S", "Ctrl+A")
    bench.typed_into(str(tmp_path / "pack.slc"))
    tap(bench, "Enter")
    assert ("1 solution" in bench.session.notices.shown.text, bench.editor.history.is_saved) == (True, False)
    tap(bench, "Ctrl+W")
    answer(bench, "Save")
    tap(bench, "Enter")
    assert (bench.editor, read_pack(tmp_path / "pack.sok").entries[0].solutions) == (None, ["RR"])


def test_a_file_that_saving_cannot_reproduce_is_backed_up_once(bench, tmp_path):
    path, original = tmp_path / "city.txt", f"\u5931\u6563\n:: a remark\n{A}".encode("gbk")
    path.write_bytes(original)
    for _ in range(2):
        bench.open_file(str(path))
        tap(bench, "M", "Ctrl+S", "O", "Ctrl+S")
    assert [(each.name, each.read_bytes()) for each in tmp_path.glob("*.bak")] == [("city.txt.bak", original)]


def test_opening_the_same_file_after_saving_shows_what_was_saved(bench):
    tap(bench, "N")
    bench.open_file(str(bench.editor.saving.file.path))
    answer(bench, "Save")
    assert (len(bench.editor.history.document.levels), bench.editor.saving.file.has_changed) == (3, False)


def test_text_that_is_being_typed_is_drafted_and_can_be_undone(bench):
    tap(bench, "F2", "Z")
    bench.typed_into("Maze")
    bench.tick(1)
    assert bench.editor.saving._draft.read()["document"]["levels"][0]["title"] == "Maze"
    tap(bench, "Ctrl+Z")
    assert (bench.editor.sheet.title, bench.editor.saving.is_saved) == ("", True)
    tap(bench, "Ctrl+Y")
    assert bench.editor.sheet.title == "Maze"


def test_floor_that_only_walls_enclose_is_copied_as_floor(bench):
    bench.session.clipboard.text = "####\n#@ #\n####"
    tap(bench, "N", "Ctrl+V")
    stroke(bench, (2, 1))
    stroke(bench, (2, 1), erases=True)
    tap(bench, "T")
    assert bench.session.notices.shown.text.endswith(": the level is not playable: there is no box")
    tap(bench, "6")
    stroke(bench, (1, 1), (2, 1))
    stroke(bench, (1, 1))
    tap(bench, "Ctrl+C")
    assert (bench.session.clipboard.text, bench.editor.history.entries[-1].label) == ("@-", "Erase")


def test_a_draft_that_failed_is_written_once_there_is_room(bench, monkeypatch):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    tap(bench, "N")
    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", full)
        bench.tick(1)
    assert "No draft is kept" in bench.session.notices.shown.text
    bench.tick(1)
    assert len(bench.editor.saving._draft.read()["document"]["levels"]) == 3
    assert bench.session.notices.shown is None


@pytest.mark.parametrize("contents", [[1], {"file": 1}, {"file": None, "document": {"levels": []}}])
def test_a_draft_that_makes_no_sense_stops_nothing(contents):
    (draft := Draft()).write(contents)
    draft.release()
    bench = Workbench(session_on(A))
    tap(bench, "E")
    assert (bench.session.overlay, bench.editor.sheet.width) == (None, 7)


def test_a_solution_that_goes_on_after_the_win_is_flagged_as_verify_strict_would():
    sheet = Sheet(rows=("#######", "#@$.--#", "#######"), attachments=(Attachment("RR", "Solution"),))
    finding = inspect(sheet).attachments[0]
    assert (finding.is_problem, finding.brief) == (True, "Goes on after the win")

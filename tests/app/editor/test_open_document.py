import json
import os
import sqlite3
import sys
from contextlib import closing
from threading import Event

import pytest

from puzzle import read_pack
from puzzle.app.editor import clipboard
from puzzle.app.play.screen import PlayScreen
from puzzle.editor.document import PackDraft
from puzzle.editor.pack_file import PackFile
from tests.app.harness import answer, app_on, finish_work, notice, resumed, tap
from tests.boards import CORRIDOR, TWO_BOXES

ROOM = "#####\n#@$.#\n#   #\n#####"


def titles(app):
    return [level.title for level in app.screen.history.document.levels]


def test_a_changed_file_is_reloaded_if_there_are_no_edits(editing):
    tap(editing, "PgDn")
    editing.screen.document.file.path.write_text(f"{ROOM}\nTitle: New\n\n{CORRIDOR}\n\n{TWO_BOXES}")
    editing.tick(1)
    assert (titles(editing), editing.screen.index) == (["New", "", ""], 2)
    assert (editing.screen.document.is_saved, "is reloaded" in notice(editing)) == (True, True)


@pytest.mark.parametrize("is_noticed_first", [True, False])
def test_a_changed_file_is_merged_with_edits_level_by_level(editing, is_noticed_first):
    path = editing.screen.document.file.path
    tap(editing, "O")
    path.write_text(f"{CORRIDOR}\n\n{TWO_BOXES}\nTitle: Theirs")
    editing.tick(1 if is_noticed_first else 0)
    tap(editing, "Ctrl+S")
    first, second = read_pack(path).entries
    assert (first.level.width, second.title, editing.screen.document.is_saved) == (3, "Theirs", True)


def test_where_both_changed_a_level_both_are_kept_and_the_author_is_told_before_saving(editing):
    path = editing.screen.document.file.path
    tap(editing, "O")
    path.write_text(f"{CORRIDOR}\nTitle: Theirs\n\n{TWO_BOXES}")
    tap(editing, "Ctrl+S")
    assert ("Both are kept" in editing.dialog.text, len(read_pack(path).entries)) == (True, 2)
    answer(editing, "Save")
    assert [entry.level.width for entry in read_pack(path).entries[:2]] == [3, 7]


def test_a_file_that_can_no_longer_be_read_is_not_overwritten_unasked(editing):
    path = editing.screen.document.file.path
    tap(editing, "O")
    path.write_text("nothing like a board")
    editing.tick(1)
    assert "cannot be read" in notice(editing)
    tap(editing, "Ctrl+S")
    assert path.read_text() == "nothing like a board"
    answer(editing, "Replace")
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


def test_saving_keeps_the_bytes_of_an_unknown_encoding_and_needs_no_backup(editing, tmp_path):
    path, original = tmp_path / "city.txt", f"\u5931\u6563\n:: a remark\n{CORRIDOR}".encode("gbk")
    path.write_bytes(original)
    editing.open_file(str(path))
    tap(editing, "M", "Ctrl+S")
    assert path.read_bytes() == original.replace(b"@$ . ", b" . $@")
    assert not list(tmp_path.glob("*.bak"))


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
    assert editing.screen.document._recovery_file.read().history.document.levels[0].title == "Maze"
    tap(editing, "Ctrl+Z")
    assert (editing.screen.draft.title, editing.screen.document.is_saved) == ("", True)
    tap(editing, "Ctrl+Y")
    assert editing.screen.draft.title == "Maze"


def test_a_draft_that_failed_is_written_once_there_is_room(editing, monkeypatch):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    tap(editing, "N")
    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", full)
        editing.tick(1)
    assert "No recovery copy is kept" in editing.services.notices.shown.text
    editing.tick(1)
    assert len(editing.screen.document._recovery_file.read().history.document.levels) == 3
    assert editing.services.notices.shown is None


@pytest.mark.parametrize("contents", [[1], {"file": 1}, {"file": None, "document": {"levels": []}}])
def test_a_draft_that_makes_no_sense_stops_nothing(contents, home):
    (home / "drafts").mkdir(parents=True)
    with closing(sqlite3.connect(home / "drafts" / "odd.sqlite3")) as connection, connection:
        connection.execute("CREATE TABLE draft AS SELECT 1 AS version, ? AS json", [json.dumps(contents)])
    app = app_on(CORRIDOR)
    tap(app, "E")
    assert (app.dialog, app.screen.draft.width) == (None, 7)


def test_a_merge_conflict_on_disk_is_named_and_not_taken_for_levels(editing):
    path, before = editing.screen.document.file.path, editing.screen.history.document
    path.write_text(f"<<<<<<< HEAD\n{CORRIDOR}\n=======\n{ROOM}\n>>>>>>> theirs")
    editing.tick(1)
    assert ("line 1 starts a merge conflict" in notice(editing), editing.screen.history.document) == (
        True,
        before,
    )
    editing.services.notices.clear()
    editing.screen.open_file(str(path))
    answer(editing, "Discard")
    assert "line 1 starts a merge conflict" in notice(editing)


def test_undoing_the_files_changes_says_what_saving_would_drop(editing):
    editing.screen.document.file.path.write_text(ROOM)
    editing.tick(1)
    tap(editing, "Ctrl+Z")
    assert "saving will drop it" in notice(editing)


def test_a_pack_whose_file_is_spoilt_is_not_closed_unasked(editing):
    editing.screen.document.file.path.write_text("nothing like a board")
    editing.tick(1)
    tap(editing, "Ctrl+W")
    assert editing.dialog.title == "Save your changes?"


def test_a_pack_whose_file_is_deleted_is_not_closed_unasked(editing):
    (path := editing.screen.document.file.path).unlink()
    editing.tick(1)
    tap(editing, "Ctrl+W")
    answer(editing, "Save")
    assert len(read_pack(path).entries) == 2


@pytest.mark.parametrize("title", ["Opening", "Pasting", "Saving"])
def test_frames_go_on_while_a_pack_is_opened_pasted_or_saved(editing, monkeypatch, tmp_path, title):
    def held(function):
        return lambda *given: go_on.wait(30) and function(*given)

    go_on, text = Event(), f"{ROOM}\n\n{CORRIDOR}\n\n{TWO_BOXES}"
    (path := tmp_path / "other.sok").write_text(text)
    tap(editing, *["N"] * (title == "Saving"))
    monkeypatch.setattr("puzzle.app.dialogs.waiting.PATIENCE", 0)
    for owner, name in (PackFile, "read"), (PackFile, "update_for"), (clipboard, "parse_pack"):
        monkeypatch.setattr(owner, name, held(getattr(owner, name)))
    editing.services.clipboard.text = text
    if title == "Opening":
        editing.open_file(str(path))
    else:
        tap(editing, "Ctrl+V" if title == "Pasting" else "Ctrl+S")
    editing.tick(0)
    assert editing.dialog.title == title
    go_on.set()
    finish_work(editing)
    expected = (5, False) if title == "Pasting" else (3, True)
    assert (len(titles(editing)), editing.screen.document.is_saved) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_file_whose_name_is_not_text_has_a_recovery_file(editing, tmp_path):
    (path := tmp_path / os.fsdecode(b"caf\xe9.sok")).write_text(ROOM)
    editing.open_file(str(path))
    tap(editing, "N")
    editing.tick(1)
    assert editing.screen.document._recovery_file.read().file.path == path


def editor_on(path):
    app, file = resumed(), PackFile(path)
    app.edit(file.read(), file)
    return app


@pytest.mark.parametrize("order", ["abc", "cba"])
def test_of_several_crashes_the_open_files_is_offered_first_and_each_can_be_reached(tmp_path, order):
    for name in order:
        (tmp_path / f"{name}.sok").write_text(str(CORRIDOR))
    for app in [editor_on(tmp_path / f"{name}.sok") for name in order]:
        tap(app, "O")
        app.close()
    for name in order:
        assert f"{name}.sok" in editor_on(tmp_path / f"{name}.sok").dialog.text
    app = editor_on(tmp_path / "a.sok")
    answer(app, "Keep it")
    answer(app, "Discard")
    answer(app, "Recover")
    assert (app.screen.document.file.path.stem in "bc", app.screen.draft.width) == (True, 3)
    assert "a.sok" in editor_on(tmp_path / "a.sok").dialog.text


def test_a_read_only_file_is_not_saved_over(editing):
    path = editing.screen.document.file.path
    before = path.read_bytes()
    path.chmod(0o444)
    tap(editing, "O", "Ctrl+S")
    assert ("read-only" in notice(editing), editing.screen.document.is_saved) == (True, False)
    assert path.read_bytes() == before


def test_a_web_page_is_named_after_the_pack_s_file(editing):
    tap(editing, "Ctrl+E", "Enter")
    assert editing.screen.document.file.path.with_suffix(".html").exists()


@pytest.mark.parametrize("key", ["Ctrl+E", "Ctrl+Shift+S"])
def test_a_web_page_is_an_export_and_never_the_pack_s_file(editing, tmp_path, key):
    file = editing.screen.document.file
    tap(editing, "N", key, "Ctrl+A")
    editing.typed_into(str(tmp_path / "game.html"))
    tap(editing, "Enter")
    assert "Left out 1 level" in editing.services.notices.shown.text
    assert 'id="board"' in (tmp_path / "game.html").read_text("utf-8")
    assert (editing.screen.document.file, editing.screen.history.is_saved) == (file, False)

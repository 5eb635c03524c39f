import pytest

from tests.app.harness import board, drag, tap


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


@pytest.mark.parametrize(
    ("key", "cells", "drawn"),
    [
        ("L", [(0, 0), (5, 5), (2, 2)], "#  | # |  #"),
        ("L", [(4, 1), (1, 1)], "####"),
        ("L", [(3, 3)], "#"),
        ("U", [(4, 3), (7, 7), (1, 1)], "####|#  #|####"),
        ("U", [(1, 1), (1, 3)], "#|#|#"),
    ],
)
def test_a_line_and_a_hollow_rectangle_depend_only_on_the_ends_of_the_drag(editing, key, cells, drawn):
    tap(editing, "N", key)
    drag(editing, *cells)
    tap(editing, "C")
    assert board(editing) == drawn
    assert [edit.label for edit in editing.screen.history.edits] == ["Add level", "Paint wall", "Crop"]


def test_spikes_are_laid_in_a_row_turned_with_f_and_turn_with_the_level(editing):
    tap(editing, "7")
    drag(editing, (3, 1), (5, 1))
    tap(editing, "F")
    drag(editing, (0, 1))
    tap(editing, "1", "7", "7")
    drag(editing, (6, 1))
    assert board(editing) == "#######|v@$>>><|#######"
    tap(editing, "M")
    assert board(editing) == "#######|><<<$@v|#######"
    tap(editing, "O")
    assert board(editing) == "#v#|#^#|#^#|#^#|#$#|#@#|#<#"


@pytest.mark.parametrize(("key", "symbol"), [("7", ">"), ("8", "!"), ("9", "="), ("B", "~")])
def test_a_tile_has_its_cell_to_itself_and_undo_restores_what_was_there(editing, key, symbol):
    seen = [board(editing)]
    for brush in (key, "3", key, "4", key, "1", key):
        tap(editing, brush)
        drag(editing, (2, 1))
        seen.append(board(editing))
    drag(editing, (2, 1), is_right=True)
    assert "".join(rows[10] for rows in [*seen, board(editing)]) == "$T.T$T#T-".replace("T", symbol)
    for rows in reversed(seen):
        tap(editing, "Ctrl+Z")
        assert board(editing) == rows

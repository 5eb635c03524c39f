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

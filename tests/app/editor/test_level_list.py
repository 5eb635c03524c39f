from puzzle.app.editor.level_list import click
from tests.app.harness import tap, titles


def test_clicks_with_ctrl_and_shift_select_and_a_plain_one_lets_go(five_levels):
    editor = five_levels.screen
    for index, is_ctrl_down, is_shift_down, selected in [
        (2, True, False, [0, 2]),
        (4, False, True, [2, 3, 4]),
        (1, False, True, [1, 2]),
        (2, True, False, [1]),
        (3, False, False, []),
    ]:
        click(editor, index, is_ctrl_down, is_shift_down)
        assert (editor.selected_indexes, editor.index) == (selected, index)


def test_keys_select_levels_and_one_undo_brings_back_all_that_were_removed(five_levels):
    tap(five_levels, "Space", "PgDn", "PgDn", "Space", "Delete")
    assert (titles(five_levels), five_levels.screen.selected_indexes) == ("B [D] E", [])
    tap(five_levels, "Ctrl+Z")
    assert titles(five_levels) == "[A] B C D E"


def test_delete_removes_no_level_that_is_not_selected(five_levels):
    tap(five_levels, "Ctrl+Shift+A", "Esc", "Delete")
    assert five_levels.screen.history.edits == []


def test_removing_every_level_leaves_an_empty_one(five_levels):
    tap(five_levels, "Ctrl+Shift+A", "Delete")
    assert titles(five_levels) == "[]"
    assert [edit.label for edit in five_levels.screen.history.edits] == ["Remove 5 levels"]


def test_a_duplicate_follows_its_original_and_can_be_moved(five_levels):
    tap(five_levels, "D", "Shift+PgDn")
    assert titles(five_levels) == "A B [A (copy)] C D E"

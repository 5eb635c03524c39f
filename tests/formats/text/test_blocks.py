import pytest

from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES
from tests.formats.harness import read, titles


def test_a_banner_is_not_a_board_and_a_game_may_be_a_note():
    assert [
        entry.level
        for entry in read(f"#########\n# My pack. #\n#########\n\n{CORRIDOR}\nGame: my first").entries
    ] == [CORRIDOR]


def test_a_comment_block_may_hold_a_diagram():
    (entry,) = read(f"{CORRIDOR}\nComment:\nNot this:\n{TWO_BOXES}\nComment-End:").entries
    assert entry.notes == f"Not this:\n{TWO_BOXES}"


def test_a_comment_without_an_end_swallows_nothing():
    assert titles(f"{CORRIDOR}\nComment: short\n\n{TWO_BOXES}\nComment:\nlong\nComment-End:") == ["1", "2"]
    assert titles(f"{CORRIDOR}\nComment:\nhello\n\n{TWO_BOXES}\nTitle: b\nComment-End:") == ["1", "b"]


def test_an_empty_row_inside_a_board():
    assert read(f" #\n-\n{CORRIDOR}\n----").entries[0].board == [" #", "", *CORRIDOR.rows]


@pytest.mark.parametrize("ruler", ["-----", "_", "* * * *", "........."])
def test_a_ruler_parts_two_boards(ruler):
    assert [
        entry.level for entry in read(f"{CORRIDOR}\n{ruler}\n{TWO_BOXES}\n{ruler}\n{PLAYER_ON_GOAL}").entries
    ] == [CORRIDOR, TWO_BOXES, PLAYER_ON_GOAL]


def test_a_merge_conflict_is_a_fault_and_its_markers_are_no_titles():
    pack = read(f"<<<<<<< HEAD\n{CORRIDOR}\n=======\n{TWO_BOXES}\n>>>>>>> theirs\n\n{PLAYER_ON_GOAL}")
    assert [(warning.line, warning.is_fault) for warning in pack.warnings] == [(1, True)]
    assert [entry.title for entry in pack.entries] == ["1", "2", "3"]


def test_a_merge_conflict_in_a_comment_is_a_fault():
    text = f"{CORRIDOR}\nComment:\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\nComment-End:"
    assert [warning.line for warning in read(text).warnings] == [5]

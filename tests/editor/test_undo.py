import pytest

from puzzle import PuzzleError
from puzzle.editor import commands
from puzzle.editor.painting import Brush
from tests.boards import CORRIDOR
from tests.editor.harness import board, history_of


def test_a_column_added_and_painted_is_undone_in_two_steps():
    history = history_of(CORRIDOR)
    before = board(history)
    history.execute(commands.resize(0, (1, 0, 0, 0)))
    history.execute(commands.paint(0, Brush.WALL, [(-1, 0), (-1, 1), (-1, 2)]))
    assert board(history) == "########|##@$-.-#|########"
    history.seek(0)
    assert (board(history), [edit.label for edit in history.edits]) == (before, ["Resize", "Paint wall"])


def test_what_is_invalid_or_changes_nothing_is_not_recorded():
    history = history_of(CORRIDOR)
    history.execute(commands.paint(0, Brush.WALL, [(0, 0)]))
    history.execute(commands.paint(0, Brush.ERASER, [(50, 50)]))
    with pytest.raises(PuzzleError):
        history.execute(commands.paint(0, Brush.WALL, [(300, 0)]))
    assert (history.edits, history.document) == ([], history_of(CORRIDOR).document)


def test_saved_is_a_position_that_a_new_edit_can_cut_off():
    history = history_of(CORRIDOR)
    history.execute(commands.rotate(0))
    history.set_saved(True)
    history.seek(0)
    assert not history.is_saved
    history.seek(1)
    assert history.is_saved
    history.seek(0)
    history.execute(commands.mirror(0))
    assert not history.is_saved

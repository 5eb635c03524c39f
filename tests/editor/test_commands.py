from puzzle.editor import commands
from puzzle.editor.painting import Brush
from tests.boards import CORRIDOR
from tests.editor.harness import board, history_of


def test_growing_the_canvas_is_part_of_the_stroke_and_its_entry_is_small():
    history = history_of(CORRIDOR)
    history.execute(commands.paint(0, Brush.GOAL, [(2, 1), (-2, 1)]))
    assert (board(history), len(history.edits)) == ("  #######|. #@*-.-#|  #######", 1)
    history.execute(commands.paint(0, Brush.PLAYER, [(5, 1)]))
    assert history.edits[1].forward == [
        [["levels", 0, "rows", 1], 3, 1, "-"],
        [["levels", 0, "rows", 1], 7, 1, "@"],
    ]

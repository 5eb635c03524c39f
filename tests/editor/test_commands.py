from puzzle.editor import commands
from puzzle.editor.delta import Paint
from puzzle.editor.painting import Brush
from tests.boards import CORRIDOR
from tests.editor.harness import board, history_of


def test_growing_the_canvas_is_part_of_the_stroke_and_its_entry_is_small():
    history = history_of(CORRIDOR)
    history.execute(commands.paint(0, Brush.GOAL, [(2, 1), (-2, 1)]))
    assert (board(history), len(history.edits)) == ("  #######|. #@*-.-#|  #######", 1)
    history.execute(commands.paint(0, Brush.PLAYER, [(5, 1)]))
    assert history.ledger.unstored[1] == (Paint(history.edits[1].level, ((1, 1, "-"), (5, 1, "@")), {}),)

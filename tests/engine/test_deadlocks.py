import pytest

from puzzle import Level, Replay
from puzzle.engine.deadlocks import live_cells, stuck_boxes
from tests.boards import B
from tests.corpus import solved_boards


def test_cells_along_a_wall_with_no_goal_are_dead():
    assert live_cells(B) == {(x, y) for x in (2, 3, 4) for y in (2, 3)}


@pytest.mark.corpus
def test_no_box_is_called_stuck_along_a_real_solution():
    for entry in solved_boards():
        if entry["moves"] < 300:
            level = Level(entry["board"])
            game, live = Replay(level, entry["lurd"]).game, live_cells(level)
            for boxes in {game.boxes, *(game.boxes for _ in iter(game.redo, False))}:
                assert not stuck_boxes(level, boxes, live)

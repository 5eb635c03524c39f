"""Walling off is held to a search that knows nothing but the rules."""

from puzzle import Level, PuzzleError, verify
from puzzle.solver.analysis.analyze import analyze
from puzzle.solver.analysis.questions import cells_of
from puzzle.solver.analysis.walls import spare_walls
from puzzle.solver.budget import SearchBudget
from tests.sampling import sample_sizes
from tests.solver.analysis.test_analyze import by_pushes, least
from tests.solver.brute_force import small_boards, with_each_kind_of_tile


def essence(level, walls):
    try:
        walled = level.with_symbols(dict.fromkeys(walls, "#"))
    except PuzzleError:
        return None
    return walled.boxes, walled.goals, walled.tiles, least(walled, by_pushes)


@sample_sizes(25, 600)
@with_each_kind_of_tile
def test_the_walls_leave_the_level_the_same_and_no_further_wall_would(count, kinds):
    built = 0
    for level in small_boards(count, 27, kinds):
        if shortest := analyze(level, SearchBudget()).score:
            walls, before = list(spare_walls(shortest, (), SearchBudget())), essence(level, ())
            assert essence(level, walls) == before, level.rows
            left = [(x, y) for x, y in level.floor.difference(walls) if level.rows[y][x] == " "]
            assert all(essence(level, [*walls, cell]) != before for cell in left), level.rows
            built += len(walls)
    assert built


def test_of_two_ways_round_that_are_each_spare_one_stays():
    level = Level.from_text("7#|#---###|#@#-$.#|#---###|7#")
    found = analyze(level, SearchBudget())
    assert len(found.spare_floor) == 6
    lower = cells_of(verify(level, "drruR"))
    assert sorted(spare_walls(found.score, lower, SearchBudget())) == [(1, 1), (2, 1), (3, 1)]
    assert len(list(spare_walls(found.score, (), SearchBudget()))) == 3

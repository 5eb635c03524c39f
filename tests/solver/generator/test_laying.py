from random import Random

import pytest

from puzzle import Level
from puzzle.engine.solutions.score import Metric
from puzzle.solver.budget import SearchBudget
from puzzle.solver.generator.laying import TileKinds, with_tiles
from puzzle.solver.solve import solve
from tests.boards import CORRIDOR
from tests.solver.brute_force import best_counts

ROOM = Level.from_text("7#|#-----#|#-#-#-#|#-$@$.#|#-#--.#|#-----#|7#")


def laid(level, kinds):
    score = solve(level, SearchBudget(), Metric.MOVES).score
    return with_tiles(score, kinds, Random(1), 30_000)


@pytest.mark.parametrize("kinds", TileKinds)
def test_tiles_of_the_kinds_asked_for_lengthen_a_level_and_its_par_is_true(kinds):
    score = laid(ROOM, kinds)
    level = score.level
    assert best_counts(level, Metric.MOVES)[0] == score.moves > best_counts(ROOM, Metric.MOVES)[0]
    assert bool(level.cells_with("^v<>")) == (kinds is not TileKinds.DRAWBRIDGES)
    assert (bool(level.switches), level.warnings) == (kinds is not TileKinds.SPIKES, [])


@pytest.mark.parametrize("kinds", TileKinds)
def test_a_level_that_tiles_cannot_lengthen_gets_none(kinds):
    assert laid(CORRIDOR, kinds) is None

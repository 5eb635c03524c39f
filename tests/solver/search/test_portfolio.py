import math

import pytest

from puzzle import Level
from puzzle.engine.solutions.score import Metric
from puzzle.solver.budget import SearchBudget
from puzzle.solver.search.strategies import Search, strategies_for
from puzzle.solver.solve import solve
from tests.sampling import sample_sizes
from tests.solver.brute_force import best_counts, small_boards

FEW = Level.from_text("5#|#@$.#|5#")
MANY = Level.from_text("9#|#@6-#|12(#-$-.3-#|)9#")
STRATEGIES = [*strategies_for(FEW), *strategies_for(MANY)]
SEARCHES = list(dict.fromkeys(Search(each.style, each.pulls) for strategy in STRATEGIES for each in strategy))
IDLE = Search(None, wait=math.inf)


@pytest.mark.parametrize("index", range(len(SEARCHES)))
@sample_sizes(25, 250)
def test_each_search_alone_agrees_with_brute_force(index, count):
    for level in small_boards(count, seed=index):
        answer = solve(level, SearchBudget(), strategy=(IDLE, SEARCHES[index]))
        assert bool(answer.score) == bool(best_counts(level, Metric.MOVES)), str(level)


@pytest.mark.parametrize("level", [FEW, MANY])
def test_each_core_gets_a_strategy_of_its_own_and_each_can_win(level):
    strategies = strategies_for(level)
    assert len(set(strategies)) == len(strategies) > 1
    for strategy in strategies:
        assert not all(search.pulls for search in strategy)
        assert solve(level, SearchBudget(), strategy=strategy).score

import math
from itertools import count as ticks
from types import SimpleNamespace

import pytest

from puzzle import Level
from puzzle.engine.solutions.score import Metric
from puzzle.solver import budget
from puzzle.solver.bitboard import deadlocks
from puzzle.solver.budget import SearchBudget
from puzzle.solver.search.feature_space import Style
from puzzle.solver.search.strategies import Search, strategies_for
from puzzle.solver.solve import Solver, Status, solve
from tests.sampling import sample_sizes
from tests.solver.brute_force import best_counts, small_boards
from tests.solver.harness import CROWDED

FEW = Level.from_text("5#|#@$.#|5#")
MANY = Level.from_text("9#|#@6-#|12(#-$-.3-#|)9#")
STRATEGIES = [*strategies_for(FEW), *strategies_for(MANY)]
SEARCHES = list(dict.fromkeys(Search(each.style, each.pulls) for strategy in STRATEGIES for each in strategy))
IDLE = Search(SEARCHES[0].style, wait=math.inf)


@pytest.mark.parametrize("index", range(len(SEARCHES)))
@sample_sizes(25, 250)
def test_each_search_alone_agrees_with_brute_force(index, count, monkeypatch):
    monkeypatch.setattr(deadlocks, "_FIRST_STUDY", 1)  # small boards would seldom get as far as a pattern
    kinds = "" if SEARCHES[index].pulls else "^v<>!!!===~~~"
    for level in [*small_boards(count, seed=index), *small_boards(count if kinds else 0, index, kinds)]:
        answer = solve(level, SearchBudget(), strategy=(IDLE, SEARCHES[index]))
        assert bool(answer.score) == bool(best_counts(level, Metric.MOVES)), str(level)


@pytest.mark.parametrize("level", [FEW, MANY])
def test_each_core_gets_a_strategy_of_its_own_and_each_can_win(level):
    strategies = strategies_for(level)
    assert len(set(strategies)) == len(strategies) > 1
    for strategy in strategies:
        assert not all(search.pulls for search in strategy)
        assert solve(level, SearchBudget(), strategy=strategy).score


def test_a_large_level_with_tiles_gets_the_feature_search():
    level = Level.from_text("14#|#@11-#|10(#-$-4->2-.-#|)#12-#|14#")
    [searches, *_] = strategies_for(level)
    by_features = tuple(each for each in searches if isinstance(each.style, Style))
    assert solve(level, SearchBudget(work=100_000), strategy=by_features).score


def test_a_search_that_ran_out_of_time_goes_on_where_it_stopped(monkeypatch):
    def work_to_find(seconds):
        solver, work = Solver(CROWDED, SearchBudget()), 0
        clock = SimpleNamespace(monotonic=lambda: (work + solver.budget.work) / 1000)
        monkeypatch.setattr(budget, "time", clock)
        monkeypatch.setattr("puzzle.solver.solve.POLISH", 0)
        for stops in range(50):
            work, solver.budget.work = work + solver.budget.work, 0
            solver.budget.renew(seconds)
            solver.budget._deadline = (
                math.inf
            )  # so that it stops only between turns, as it nearly always does
            if score := solver.solve().score:
                return stops, score.solution, work + solver.budget.work

    _, solution, work = work_to_find(math.inf)
    stops, resumed_solution, resumed_work = work_to_find(work / 1000 / 8)
    assert stops >= 3
    assert resumed_solution == solution
    assert resumed_work < work + 100


@sample_sizes(40, 400)
def test_a_search_cut_off_anywhere_never_gives_a_false_verdict_when_it_goes_on(count, monkeypatch):
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=ticks().__next__))
    cut_off = 0
    for level in small_boards(count, seed=31):
        solver = Solver(level, SearchBudget(0))
        for seconds in ticks(1):
            if (answer := solver.solve()).status is not Status.GAVE_UP:
                break
            solver.budget.renew(seconds)
        cut_off += seconds > 5
        assert bool(answer.score) == bool(best_counts(level, Metric.MOVES)), str(level)
    assert cut_off > count / 20

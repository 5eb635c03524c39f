import pytest

from puzzle import Level, read_pack, verify
from puzzle.engine.move import mark_pushes
from puzzle.engine.solutions.score import Metric
from puzzle.solver.budget import SearchBudget
from puzzle.solver.optimize import optimize_solution
from puzzle.solver.solve import solve
from tests.boards import TWO_BOXES


def test_the_optimiser_is_never_worse_however_early_it_stops():
    roundabout = verify(TWO_BOXES, "udududRurrdLulldRRlldRR")
    results = [
        optimize_solution(roundabout, Metric.MOVES, SearchBudget(work=work))
        for work in (0, 30, 100, 300, 10_000)
    ]
    assert all(score.moves <= roundabout.moves for score, _ in results)
    assert (results[0].is_optimal, results[-1].is_optimal, results[-1].score.moves) == (False, True, 7)


@pytest.mark.parametrize("metric", Metric)
def test_the_optimiser_is_never_worse_even_if_its_search_is(metric, monkeypatch):
    given, worse = verify(TWO_BOXES, "RRlldRR"), verify(TWO_BOXES, "RurrdLulldRRlldRR")
    pushes = [move for move, is_push in mark_pushes(TWO_BOXES.player, worse.records) if is_push]
    monkeypatch.setattr("puzzle.solver.optimize.shortened", lambda *_: (pushes, False))
    assert optimize_solution(given, metric, SearchBudget()).score.solution == given.solution


@pytest.mark.parametrize("text", ["rdRR", "drRR"])
def test_a_solution_that_cannot_be_bettered_keeps_its_own_walks(text):
    given = verify(Level.from_text("7#|#@4-#|#--$-.#|7#"), text)
    score, is_optimal = optimize_solution(given, Metric.MOVES, SearchBudget())
    assert (score.solution, is_optimal) == (given.solution, True)


@pytest.mark.parametrize("number", [20, 24, 28])
def test_asking_for_fewer_moves_saves_no_fewer_than_asking_for_fewer_pushes(number, monkeypatch):
    monkeypatch.setattr("puzzle.solver.solve.POLISH", 0)
    roundabout = solve(read_pack("stockroom").entries[number - 1].level, SearchBudget()).score
    for work in (300, 1000, 3000):
        by = {each: optimize_solution(roundabout, each, SearchBudget(work=work)).moves for each in Metric}
        assert by[Metric.MOVES] <= by[Metric.PUSHES]

from puzzle import verify
from puzzle.engine.solutions.score import Metric
from puzzle.solver.budget import SearchBudget
from puzzle.solver.optimize import optimize_solution
from tests.boards import TWO_BOXES


def test_the_optimiser_is_never_worse_however_early_it_stops():
    roundabout = verify(TWO_BOXES, "udududRurrdLulldRRlldRR")
    results = [
        optimize_solution(roundabout, Metric.MOVES, SearchBudget(work=work))
        for work in (0, 30, 100, 300, 10_000)
    ]
    assert all(score.moves <= roundabout.moves for score, _ in results)
    assert (results[0].is_optimal, results[-1].is_optimal, results[-1].score.moves) == (False, True, 7)

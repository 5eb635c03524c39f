import pytest

from puzzle.engine.solutions.score import Metric
from puzzle.solver.budget import SearchBudget
from puzzle.solver.search import portfolio
from puzzle.solver.solve import solve
from tests.sampling import sample_sizes
from tests.solver.brute_force import best_counts, small_boards


@pytest.mark.parametrize("member", range(5))
@sample_sizes(25, 250)
def test_each_search_alone_agrees_with_brute_force(member, monkeypatch, count):
    all_runners = portfolio.Portfolio._members

    def only_one(*arguments):
        members = all_runners(*arguments)
        for other in members:
            other.work = 0 if other is members[member] else float("inf")
        return members

    monkeypatch.setattr(portfolio.Portfolio, "_members", only_one)
    for level in small_boards(count, seed=member):
        assert bool(solve(level, SearchBudget()).score) == bool(best_counts(level, Metric.MOVES)), str(level)

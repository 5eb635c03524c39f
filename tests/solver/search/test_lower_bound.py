import random
from itertools import permutations

from puzzle.solver.budget import SearchBudget
from puzzle.solver.search.lower_bound import _least_total


def test_the_assignment_is_the_cheapest():
    rng = random.Random(3)
    for _ in range(300):
        costs = [[rng.choice([*range(9), float("inf")]) for _ in range(4)] for _ in range(4)]
        totals = (sum(map(list.__getitem__, costs, order)) for order in permutations(range(4)))
        assert _least_total(costs, SearchBudget()) == min(totals)

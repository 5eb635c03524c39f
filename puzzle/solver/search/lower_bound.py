"""A lower bound on the pushes left: the cheapest way to give each box a goal of its own."""

import math

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Mask, bits
from puzzle.solver.budget import SearchBudget


class MatchingLowerBound:
    """Called with the boxes, returns at most the pushes still needed, or infinity if they are lost."""

    def __init__(self, box_moves: BoxMoves, deadlocks: Deadlocks) -> None:
        self._box_moves, self._deadlocks = box_moves, deadlocks
        self._distances: dict[Mask, list[float]] = {}

    def __call__(self, boxes: Mask) -> float:
        if self._deadlocks.frozen_or_unmatched(boxes):
            return math.inf
        return _least_total([self._distances_from(box) for box in bits(boxes)], self._box_moves.grid.budget)

    def _distances_from(self, box: Mask) -> list[float]:
        if box not in self._distances:
            grid, table = self._box_moves.grid, self._box_moves.rings_by_target
            grid.budget.spend()
            grid.budget.spend_memory(grid.mask_bytes + 8 * len(table) + 150)
            self._distances[box] = [
                next((steps for steps, ring in enumerate(rings) if ring & box), math.inf) for rings in table
            ]
        return self._distances[box]


def _least_total(costs: list[list[float]], budget: SearchBudget) -> float:
    """Returns the cost of the cheapest matching of rows to columns, by the Hungarian method.

    Each row joins by a shortest path, measured net of the columns' prices.
    """
    size = len(costs)
    prices = [0.0] * size
    owners = [-1] * size
    for row, own_costs in enumerate(costs):
        budget.spend()
        distances = [cost - price for cost, price in zip(own_costs, prices, strict=True)]
        came_by = [-1] * size
        unseen = list(range(size))
        seen = []
        while owners[column := min(unseen, key=distances.__getitem__)] >= 0:
            unseen.remove(column)
            seen.append(column)
            owners_costs = costs[owners[column]]
            base = distances[column] - owners_costs[column] + prices[column]
            for other in unseen:
                if (distance := base + owners_costs[other] - prices[other]) < distances[other]:
                    distances[other], came_by[other] = distance, column
        if distances[column] == math.inf:
            return math.inf
        for other in seen:
            prices[other] += distances[other] - distances[column]
        while came_by[column] >= 0:
            owners[column], column = owners[came_by[column]], came_by[column]
        owners[column] = row
    return sum(costs[row][column] for column, row in enumerate(owners))

"""A lower bound on the pushes left: the cheapest way to give each box a goal of its own."""

import math

from puzzle.solver.bitboard.box_moves import Course
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Mask, each
from puzzle.solver.budget import Meter


class Assignment:
    def __init__(self, course: Course, deadlocks: Deadlocks) -> None:
        self._course, self._deadlocks = course, deadlocks
        self._distances: dict[Mask, list[float]] = {}

    def __call__(self, boxes: Mask) -> float:
        if self._deadlocks.stuck(boxes):
            return math.inf
        return _least_total([self._distances_from(box) for box in each(boxes)], self._course.grid.meter)

    def _distances_from(self, box: Mask) -> list[float]:
        if box not in self._distances:
            grid, table = self._course.grid, self._course.rings_by_target
            grid.meter.spend()
            grid.meter.keep(grid.mask_bytes + 8 * len(table) + 150)
            self._distances[box] = [
                next((steps for steps, ring in enumerate(rings) if ring & box), math.inf) for rings in table
            ]
        return self._distances[box]


def _least_total(costs: list[list[float]], meter: Meter) -> float:
    """The Hungarian method: each row joins by a shortest path, measured net of the columns' prices."""
    size = len(costs)
    prices, owners = [0.0] * size, [-1] * size
    for row, own_costs in enumerate(costs):
        meter.spend()
        distances = [cost - price for cost, price in zip(own_costs, prices, strict=True)]
        came_by, unseen, seen = [-1] * size, list(range(size)), []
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

"""The cheapest way from one position to another, by A*. It proves minimums and improves solutions."""

import math
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.grid import Mask, Position, Push

Estimate = Callable[[Mask], float]
"""Gives a lower bound on the pushes that these boxes still need. Infinity rules them out."""


class Costs(NamedTuple):
    """What one walking move and one push add to a solution's cost."""

    walk: int
    push: int


def a_star(
    box_moves: BoxMoves,
    start: tuple[Mask, Mask],
    estimate: Estimate,
    costs: Costs,
    *,
    last_player: Mask = -1,
    fixed: Mask = 0,
    below: float = math.inf,
    reached: dict[Position, int] | None = None,
) -> list[Push] | None:
    """Returns the cheapest pushes, at least one, from `start` to the targets. None if none is `below`.

    Where walking is free, `reached` is given the cost of each position that the search goes on from.
    """
    grid = box_moves.grid
    order = count()
    estimates: dict[Mask, float] = {}
    best: dict[tuple[Mask, Mask], int] = {}
    reached = {} if reached is None else reached
    queue: list[tuple[float, float, int, int, tuple[Mask, Mask], Any]] = [(0, 0, next(order), 0, start, None)]
    while queue:
        _, _, _, cost, (boxes, player), trail = heappop(queue)
        if trail and best[boxes, player] < cost:
            continue
        if trail and boxes == box_moves.targets and player & last_player:
            return unwound(trail)
        region, rings = grid.walks(player, grid.floor & ~(boxes | fixed))
        if trail and not costs.walk:
            if (boxes, region) in reached:
                continue
            reached[boxes, region] = cost
        for box, to, _ in box_moves.steps(boxes, region):
            if to & fixed:
                continue
            moved = boxes ^ box ^ to
            if (left := estimates.get(moved)) is None:
                left = estimates[moved] = estimate(moved) * costs.push
                grid.budget.spend_memory(grid.mask_bytes + 110)
            total = cost + costs.walk * steps_to(rings, behind((box, to))) + costs.push
            if total + left < below and total < best.get((moved, box), below):
                best[moved, box] = total
                grid.budget.spend_memory(4 * grid.mask_bytes + 420)
                heappush(queue, (total + left, left, next(order), total, (moved, box), ((box, to), trail)))
    return None


def behind(push: Push) -> Mask:
    """Returns where the player stands to make this push."""
    return 1 << 2 * push[0].bit_length() - push[1].bit_length() - 1


def steps_to(rings: list[Mask], cell: Mask) -> int:
    """Returns the number of the ring that has this cell, or 0 if none has."""
    for steps, ring in enumerate(rings):
        if ring & cell:
            return steps
    return 0


def unwound(trail: Any) -> list[Any]:
    """Returns the steps of a trail, oldest first. A trail is its last step, and the trail before that."""
    steps = []
    while trail:
        step, trail = trail
        steps.append(step)
    return steps[::-1]

"""All the solutions that have the fewest pushes, found only as far as a question needs them.

A wall only takes solutions away. So whether a cell could be a wall is a question about these few positions,
and what one such question learns about them serves the next.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.grid import Mask, Position, Push
from puzzle.solver.search.a_star import Costs, Estimate, a_star, behind, unwound


class ShortestSolutions:
    """Made by proving that nothing beats a known solution's pushes, or by finding what does."""

    def __init__(
        self, pushes: BoxMoves, estimate: Estimate, start: tuple[Mask, Mask], known: Sequence[Push]
    ) -> None:
        self._pushes, self._estimate, self._start = pushes, estimate, start
        reached: dict[Position, int] = {}
        self.first = a_star(pushes, start, estimate, Costs(0, 1), below=len(known), reached=reached) or known
        # For each position, a number of pushes that it is known to need at least.
        self._needs = {position: len(self.first) - made for position, made in reached.items()}
        self._on_the_way: set[Position] = set()
        self._children: dict[Position, list[tuple[Push, Position]]] = {}

    def cheapest(self, walls: Mask = 0, cost: Callable[[Push], int] = lambda _: 0) -> list[Push] | None:
        """Returns the one whose pushes cost least, among those that keep off `walls`. None if none does."""
        grid, order, seen = self._pushes.grid, count(), set()
        queue: list[tuple[int, int, int, Position, Mask, Any]] = [
            (0, len(self.first), 0, grid.position(*self._start), self._start[1], None)
        ]
        while queue:
            total, left, _, position, player, trail = heappop(queue)
            if not left:
                return unwound(trail)
            if trail and not self._is_won_in(position, left):
                continue
            _, region = grid.position(position[0] | walls, player)
            if (position, region) in seen:
                continue
            seen.add((position, region))
            grid.budget.spend_memory(grid.mask_bytes + 400)
            for push, child in self._onward(position, left):
                if behind(push) & region and not push[1] & walls:
                    heappush(
                        queue, (total + cost(push), left - 1, next(order), child, push[0], (push, trail))
                    )
        return None

    def _is_won_in(self, position: Position, left: int) -> bool:
        """Whether a position can be won in the pushes that a shortest solution has left on reaching it."""
        if self._needs.get(position, 0) > left:
            return False
        path = [(position, self._onward(position, left))]
        while path:
            last, onward = path[-1]
            if last in self._on_the_way or len(path) > left:
                self._on_the_way.update(each for each, _ in path)
                self._needs.update((each, left - made) for made, (each, _) in enumerate(path))
                return True
            if step := next(onward, None):
                path.append((step[1], self._onward(step[1], left - len(path))))
            else:
                path.pop()
                self._needs[last] = left - len(path) + 1
        return False

    def _onward(self, position: Position, left: int) -> Iterator[tuple[Push, Position]]:
        """Yields each push, with its result, that is not known to need more than the pushes then left."""
        pushes, grid = self._pushes, self._pushes.grid
        if position not in self._children:
            steps = pushes.steps(*position)
            hopeful = [
                step for step in steps if self._estimate(position[0] ^ step[0] ^ step[1]) < len(self.first)
            ]
            grid.budget.spend_memory((1 + len(hopeful)) * (4 * grid.mask_bytes + 300))
            self._children[position] = [(step[:2], pushes.after(position, step)) for step in hopeful]
        grid.budget.spend()
        for push, child in self._children[position]:
            if self._estimate(child[0]) < left and self._needs.get(child, 0) < left:
                yield push, child

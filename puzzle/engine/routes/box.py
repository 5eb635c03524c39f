"""Everywhere that one box can be pushed while the others stay put."""

import heapq
from collections.abc import Iterator

from puzzle.engine.game import Game
from puzzle.engine.move import STEPS, Cell, Move
from puzzle.engine.routes.closed_tiles import closed_tiles

_State = tuple[int, int]  # the box's cell and the player's, each as y * width + x


class BoxRoutes:
    """The route of one box to each cell that it can reach: by fewest pushes, then fewest moves.

    The search runs as `search` is iterated, nearest cells first, so a caller can spread it over many frames.
    """

    def __init__(self, game: Game, box: Cell) -> None:
        self.box = box
        self.reached: dict[Cell, _State] = {}
        self._width = width = game.level.width
        self._offsets = {dy * width + dx: (dx, dy) for dx, dy in STEPS}
        self._blocked = game.blocked_cells()
        self._blocked[box[1] * width + box[0]] = 0
        self._level = game.level
        self._is_pressed_by_others = game.pressed_switches > (box in game.level.switches)
        self._came_from: dict[_State, _State | None] = {}
        self.search = self._search((box[1] * width + box[0], game.player[1] * width + game.player[0]))

    def pushes_to(self, target: Cell) -> list[Move]:
        pushes = []
        state = self.reached[target]
        while before := self._came_from[state]:
            y, x = divmod(before[0], self._width)
            pushes.append((x, y, *self._offsets[state[0] - before[0]]))
            state = before
        return pushes[::-1]

    def _search(self, start: _State) -> Iterator[None]:
        queue: list[tuple[int, int, _State, _State | None]] = [(0, 0, start, None)]
        while queue:
            pushes, moves, state, before = heapq.heappop(queue)
            if state in self._came_from:
                continue
            self._came_from[state] = before
            box, player = state
            cell = box % self._width, box // self._width
            self.reached.setdefault(cell, state)
            is_pressed = self._is_pressed_by_others or cell in self._level.switches
            closed = closed_tiles(self._level, is_pressed=is_pressed)
            closed_under_box = closed_tiles(self._level, is_pressed=is_pressed, has_box=True)
            sides = {
                box - offset
                for offset in self._offsets
                if not (self._blocked[box - offset] or self._blocked[box + offset])
                and not (box in closed_under_box[offset] or box + offset in closed[offset])
                and (box + offset, box) not in self._came_from
            }
            for side, walk in self._walks(player, box, sides, closed):
                heapq.heappush(queue, (pushes + 1, moves + walk + 1, (2 * box - side, box), state))
            yield

    def _walks(
        self, player: int, box: int, sides: set[int], closed: dict[int, frozenset[int]]
    ) -> Iterator[tuple[int, int]]:
        """Yields each of `sides` that the player can get to, and in how many steps."""
        seen = {player, box}
        ring = {player}
        steps = 0
        while ring and sides:
            yield from ((side, steps) for side in sorted(sides & ring))
            sides = sides - ring
            around = {cell + step for step in closed for cell in ring if cell + step not in closed[step]}
            ring = {cell for cell in around - seen if not self._blocked[cell]}
            seen |= ring
            steps += 1

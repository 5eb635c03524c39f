"""Everywhere that one box can be pushed, or pulled, while the others stay put."""

import heapq
from collections.abc import Iterator

from puzzle.engine.game import Game
from puzzle.engine.move import STEPS, Cell, Move
from puzzle.engine.routes.closed_tiles import closed_tiles
from puzzle.engine.routes.walk import walk_to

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
        self._switches = {y * width + x for x, y in game.level.switches}
        self._is_pressed_by_others = game.pressed_switches > (box in game.level.switches)
        self._came_from: dict[_State, _State | None] = {}
        self.search = self._search((box[1] * width + box[0], game.player[1] * width + game.player[0]))

    def pushes_to(self, target: Cell) -> list[Move]:
        pushes = []
        state = self.reached[target]
        while before := self._came_from[state]:
            pushes.append(self._record(before[0], state[0]))
            state = before
        return pushes[::-1]

    def _search(self, start: _State) -> Iterator[None]:
        queue: list[tuple[int, int, _State, _State | None]] = [(0, 0, start, None)]
        while queue:
            pushes, moves, state, before = heapq.heappop(queue)
            if state in self._came_from:
                continue
            self._came_from[state] = before
            box = state[0]
            self.reached.setdefault((box % self._width, box // self._width), state)
            exits = {side: after for side, after in self._exits(box) if after not in self._came_from}
            for side, walk in self._walks(state, set(exits)):
                heapq.heappush(queue, (pushes + 1, moves + walk + 1, exits[side], state))
            yield

    def _exits(self, box: int) -> Iterator[tuple[int, _State]]:
        """Yields each cell from which the player can move the box, and the state that follows."""
        for offset in self._offsets:
            if self._can_push(box, offset):
                yield box - offset, (box + offset, box)

    def _can_push(self, box: int, offset: int) -> bool:
        return not (
            self._blocked[box - offset]
            or self._blocked[box + offset]
            or box in self._closed(box, has_box=True)[offset]
            or box + offset in self._closed(box)[offset]
        )

    def _closed(self, box: int, *, has_box: bool = False) -> dict[int, frozenset[int]]:
        """Returns the cells that refuse each step, while the box is at this cell."""
        is_pressed = self._is_pressed_by_others or box in self._switches
        return closed_tiles(self._level, is_pressed=is_pressed, has_box=has_box)

    def _around(self, ring: set[int], closed: dict[int, frozenset[int]]) -> set[int]:
        return {cell + step for step in closed for cell in ring if cell + step not in closed[step]}

    def _walks(self, state: _State, sides: set[int]) -> Iterator[tuple[int, int]]:
        """Yields each of `sides` that the player can get to, and in how many steps."""
        box, player = state
        closed = self._closed(box)
        seen = {player, box}
        ring = {player}
        steps = 0
        while ring and sides:
            yield from ((side, steps) for side in sorted(sides & ring))
            sides = sides - ring
            ring = {cell for cell in self._around(ring, closed) - seen if not self._blocked[cell]}
            seen |= ring
            steps += 1

    def _record(self, box: int, to: int) -> Move:
        y, x = divmod(box, self._width)
        return x, y, *self._offsets[to - box]


class _PullRoutes(BoxRoutes):
    """The same routes backwards. Each pull is given as the push that it takes back."""

    def __init__(self, game: Game, box: Cell) -> None:
        super().__init__(game, box)
        self._may_jump = not game.pushes

    def _exits(self, box: int) -> Iterator[tuple[int, _State]]:
        for offset in self._offsets:
            if not self._blocked[box + offset] and self._can_push(box + offset, -offset):
                yield box + offset, (box + offset, box + 2 * offset)

    def _around(self, ring: set[int], closed: dict[int, frozenset[int]]) -> set[int]:
        return {cell - step for step in closed for cell in ring if cell not in closed[step]}

    def _walks(self, state: _State, sides: set[int]) -> Iterator[tuple[int, int]]:
        if self._may_jump and not self._came_from[state]:
            return ((side, 0) for side in sorted(sides))
        return super()._walks(state, sides)

    def _record(self, box: int, to: int) -> Move:
        return super()._record(to, box)


def routes_of(game: Game, box: Cell) -> BoxRoutes:
    """Returns a box's routes, in a game of either direction."""
    return (_PullRoutes if game.is_backward else BoxRoutes)(game, box)


def with_walks(game: Game, pushes: list[Move]) -> Iterator[Move]:
    """Yields a route's pushes or pulls, each after the walk to it. The game must make them as they come."""
    for x, y, dx, dy in pushes:
        yield from walk_to(game, (x, y) if game.is_backward else (x - dx, y - dy)) or []
        yield x, y, dx, dy

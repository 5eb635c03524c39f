"""Shortest walks."""

from puzzle.engine.backward import BackwardGame, game_at
from puzzle.engine.game import Game
from puzzle.engine.move import STEPS, Cell, Move
from puzzle.engine.routes.closed_tiles import closed_tiles

# In the search's grid 0 is free and 1 is blocked. A visited cell holds the step that led to it.
_ARRIVED_BY = dict(enumerate(STEPS, 2))


def shortest_walk(game: Game, target: Cell) -> tuple[list[Move] | None, int]:
    """The moves that take the player to `target`, or None, and the number of cells searched.

    Directions are tried in a fixed order, so equal input gives an equal walk.
    """
    if target == game.player:
        return [], 0
    if target not in game.level.floor or game.has_box(*target):
        return None, 0
    grid = game.blocked_cells()
    width = game.level.width
    start, end = (y * width + x for x, y in (game.player, target))
    closed_by_offset = closed_tiles(game.level, is_pressed=game.pressed_switches > 0)
    steps = list(zip(_ARRIVED_BY, closed_by_offset, closed_by_offset.values(), strict=True))
    grid[start] = 1
    queue = [start]
    for searched, cell in enumerate(queue, 1):
        for mark, offset, closed in steps:
            if not grid[cell + offset] and cell + offset not in closed:
                grid[cell + offset] = mark
                queue.append(cell + offset)
        if grid[end]:
            return _retrace(grid, width, target), searched
    return None, len(queue)


def walk_to(game: Game, target: Cell) -> list[Move] | None:
    """Returns the moves that take the player to `target`, in a game of either direction, or None."""
    if not isinstance(game, BackwardGame):
        return shortest_walk(game, target)[0]
    if not game.is_free(target):
        return None
    if not game.pushes:
        return _jump(game.player, target)
    walk, _ = shortest_walk(game_at(game.level, target, game.boxes), game.player)
    return walk and walk[::-1]


def _jump(start: Cell, end: Cell) -> list[Move]:
    (x, y), (end_x, end_y) = start, end
    dx, dy = 1 if end_x > x else -1, 1 if end_y > y else -1
    along = [(at + dx, y, -dx, 0) for at in range(x, end_x, dx)]
    return along + [(end_x, at + dy, 0, -dy) for at in range(y, end_y, dy)]


def _retrace(grid: bytearray, width: int, target: Cell) -> list[Move]:
    walk = []
    x, y = target
    while step := _ARRIVED_BY.get(grid[y * width + x]):
        x, y = x - step[0], y - step[1]
        walk.append((x, y, *step))
    return walk[::-1]

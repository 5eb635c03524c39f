"""Shortest walks."""

from puzzle.engine.game import Game
from puzzle.engine.move import STEPS, Cell, Move


def shortest_walk(game: Game, target: Cell) -> tuple[list[Move] | None, int]:
    """The moves that take the player to `target`, or None, and the number of cells searched.

    Directions are tried in a fixed order, so equal input gives an equal walk.
    """
    start, is_free = game.player, game.is_free
    came_from = {start: start}
    queue = [start]
    searched = 0
    for cell in queue:
        if target in came_from:
            return _retrace(came_from, start, target), searched
        searched += 1
        x, y = cell
        for dx, dy in STEPS:
            neighbour = x + dx, y + dy
            if neighbour not in came_from and is_free(x + dx, y + dy):
                came_from[neighbour] = cell
                queue.append(neighbour)
    return None, searched


def _retrace(came_from: dict[Cell, Cell], start: Cell, cell: Cell) -> list[Move]:
    walk = []
    while cell != start:
        x, y = came_from[cell]
        walk.append((x, y, cell[0] - x, cell[1] - y))
        cell = x, y
    return walk[::-1]

"""How far each drawbridge is drawn up. It follows from where the pieces are drawn, in undo too."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from math import floor

from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.engine.symbols import BRIDGE_DOWN, BRIDGE_UP
from puzzle.render.drawing import Point

RAISED = 8
"""The lift of a bridge that is fully up. One that is down has 0, and there is a picture for each between."""


def lift_at_start(symbol: str) -> int:
    return RAISED if symbol == BRIDGE_UP else 0


def bridge_lifts(
    level: Level, player: Point, boxes: Set[Cell], sliding_boxes: Iterable[Point] = ()
) -> dict[Cell, int]:
    """Returns the lift of every bridge. `boxes` are those at rest."""
    load: defaultdict[Cell, float] = defaultdict(float, dict.fromkeys(level.tiles.keys() & boxes, 1))
    for cell, share in _shares(sliding_boxes):
        load[cell] += share
    pressure = min(1, sum(share for cell, share in load.items() if cell in level.switches))
    for cell, share in _shares([player]):
        load[cell] += share
    pull = {BRIDGE_DOWN: pressure, BRIDGE_UP: 1 - pressure}
    return {
        cell: round(RAISED * max(0, pull[tile] - load.get(cell, 0)))
        for cell, tile in level.tiles.items()
        if tile in pull
    }


def _shares(pieces: Iterable[Point]) -> Iterator[tuple[Cell, float]]:
    """Yields the two cells that each piece is between, with how much of it is on each."""
    for x, y in pieces:
        left, top = floor(x), floor(y)
        past = x - left + y - top
        yield (left, top), 1 - past
        yield (left + (x > left), top + (y > top)), past

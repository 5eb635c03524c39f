"""Where the cable runs that joins switches to the drawbridges that they work. It is only a picture."""

from collections import defaultdict
from functools import lru_cache

from puzzle.engine.move import STEPS, Cell
from puzzle.engine.symbols import BRIDGES, SWITCH, WALL

Cables = frozenset[tuple[Cell, frozenset[Cell]]]
"""Each cell that has cable, and the ways in which it leaves the cell."""

# The editor lays cable again after every stroke. On a larger board the shared colour has to do.
_MOST_CELLS = 2500


@lru_cache(maxsize=64)
def cables(rows: tuple[str, ...]) -> Cables:
    """Joins each switch and bridge to the first switch by a shortest way, or to cable that is on that way."""
    text = "".join(rows) if sum(map(len, rows)) <= _MOST_CELLS else ""
    if SWITCH not in text or not set(BRIDGES) & set(text):
        return frozenset()
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != WALL}
    queue = [next(cell for cell, symbol in cells.items() if symbol == SWITCH)]
    way_back: dict[Cell, Cell | None] = {queue[0]: None}
    for x, y in queue:
        for dx, dy in STEPS:
            if (cell := (x + dx, y + dy)) in cells and cell not in way_back:
                way_back[cell] = -dx, -dy
                queue.append(cell)
    ways: defaultdict[Cell, set[Cell]] = defaultdict(set)
    for cell in (cell for cell in queue if cells[cell] in SWITCH + BRIDGES):
        while back := way_back.pop(cell, None):
            ways[cell].add(back)
            cell = cell[0] + back[0], cell[1] + back[1]
            ways[cell].add((-back[0], -back[1]))
    return frozenset((cell, frozenset(leaving)) for cell, leaving in ways.items())

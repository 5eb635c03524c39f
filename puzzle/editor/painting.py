"""Cells and rows: what each tool does to a draft."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from functools import lru_cache
from itertools import product

from puzzle.editor.document import LevelDraft
from puzzle.engine.errors import LimitError
from puzzle.engine.limits import MAX_SIDE
from puzzle.engine.move import STEPS, Cell
from puzzle.engine.symbols import (
    BOX,
    BOX_ON_GOAL,
    BOXES,
    BRIDGE_DOWN,
    BRIDGE_UP,
    GOAL,
    GOALS,
    PAINTED_FLOOR,
    PLAYER,
    PLAYER_ON_GOAL,
    PLAYERS,
    SWITCH,
    TILES,
    VOID,
    WALL,
    symbol_for,
)

Rows = tuple[str, ...]
Bounds = tuple[int, int, int, int]
"""Left, top, right and bottom, the last two just outside."""

_WITHOUT_PLAYER = str.maketrans(PLAYER + PLAYER_ON_GOAL, PAINTED_FLOOR + GOAL)
_WITH_GOAL = {
    symbol: symbol_for(is_goal=True, has_box=symbol in BOXES, has_player=symbol in PLAYERS)
    for symbol in BOXES + PLAYERS
}
_BENEATH = {
    BOX_ON_GOAL: GOAL,
    PLAYER_ON_GOAL: GOAL,
    **dict.fromkeys(GOAL + BOX + PLAYER + TILES, PAINTED_FLOOR),
}


class Brush(Enum):
    """What a stroke puts in a cell. Each value is its label."""

    WALL = "Wall"
    FLOOR = "Floor"
    GOAL = "Goal"
    BOX = "Box"
    PLAYER = "Player"
    SPIKES_UP = "Spikes up"
    SPIKES_RIGHT = "Spikes right"
    SPIKES_DOWN = "Spikes down"
    SPIKES_LEFT = "Spikes left"
    SWITCH = "Switch"
    BRIDGE_DOWN = "Bridge down"
    BRIDGE_UP = "Bridge up"
    ERASER = "Erase"

    def over(self, symbol: str) -> str:
        """Returns what this brush makes of a symbol.

        A goal and what stands on it are separate layers, and the eraser takes the top one. A tile has its
        cell to itself.
        """
        is_goal = symbol in GOALS
        return {
            Brush.WALL: WALL,
            Brush.FLOOR: PAINTED_FLOOR,
            Brush.GOAL: _WITH_GOAL.get(symbol, GOAL),
            Brush.BOX: symbol_for(is_goal=is_goal, has_box=True),
            Brush.PLAYER: symbol_for(is_goal=is_goal, has_player=True),
            **dict(zip(SPIKE_BRUSHES, "^>v<", strict=True)),
            Brush.SWITCH: SWITCH,
            Brush.BRIDGE_DOWN: BRIDGE_DOWN,
            Brush.BRIDGE_UP: BRIDGE_UP,
            Brush.ERASER: _BENEATH.get(symbol, VOID),
        }[self]


SPIKE_BRUSHES = Brush.SPIKES_UP, Brush.SPIKES_RIGHT, Brush.SPIKES_DOWN, Brush.SPIKES_LEFT
"""In clockwise order."""


def bounds(draft: LevelDraft) -> Bounds:
    return draft.left, draft.top, draft.left + draft.width, draft.top + draft.height


def bounds_of(cells: Collection[Cell]) -> Bounds:
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def corners(area: Bounds) -> list[Cell]:
    return [area[:2], (area[2] - 1, area[3] - 1)]


def cells_in(area: Bounds) -> list[Cell]:
    return list(product(range(area[0], area[2]), range(area[1], area[3])))


def border_of(area: Bounds) -> list[Cell]:
    left, top, right, bottom = area
    sides = product((left, right - 1), range(top, bottom)), product(range(left, right), (top, bottom - 1))
    return list(dict.fromkeys(cell for side in sides for cell in side))


def content_bounds(draft: LevelDraft) -> Bounds | None:
    filled = [(y, row) for y, row in enumerate(draft.rows, draft.top) if row.strip()]
    if not filled:
        return None
    left, right = (
        min(len(row) - len(row.lstrip()) for _, row in filled),
        max(len(row.rstrip()) for _, row in filled),
    )
    return draft.left + left, filled[0][0], draft.left + right, filled[-1][0] + 1


def content_or_canvas_bounds(draft: LevelDraft) -> Bounds:
    """Returns the bounds of what is drawn, or of the whole canvas if nothing is."""
    return content_bounds(draft) or bounds(draft)


def rows_in(draft: LevelDraft, area: Bounds) -> Rows:
    start, end, width = area[0] - draft.left, area[2] - draft.left, area[2] - area[0]
    rows = (
        draft.rows[y] if 0 <= y < draft.height else ""
        for y in range(area[1] - draft.top, area[3] - draft.top)
    )
    return tuple((VOID * min(-start, width) + row[max(0, start) : max(0, end)]).ljust(width) for row in rows)


def resized(draft: LevelDraft, area: Bounds) -> LevelDraft:
    if not (0 < area[2] - area[0] <= MAX_SIDE and 0 < area[3] - area[1] <= MAX_SIDE):
        raise LimitError(f"a board is from 1 to {MAX_SIDE} cells each way")
    return (
        draft
        if area == bounds(draft)
        else replace(draft, rows=rows_in(draft, area), left=area[0], top=area[1])
    )


def with_symbols(draft: LevelDraft, symbols: Mapping[Cell, str]) -> LevelDraft:
    """Returns the draft with these cells set. The canvas grows to fit, and a new player replaces the old."""
    solid = [cell for cell, symbol in symbols.items() if symbol != VOID]
    draft = resized(draft, bounds_of([*corners(bounds(draft)), *solid]))
    rows = list(draft.rows)
    by_row = defaultdict(list)
    if not set(PLAYERS).isdisjoint(symbols.values()):
        rows = [
            row.translate(_WITHOUT_PLAYER) if PLAYER in row or PLAYER_ON_GOAL in row else row for row in rows
        ]
    for (x, y), symbol in symbols.items():
        if 0 <= x - draft.left < draft.width and 0 <= y - draft.top < draft.height:
            by_row[y - draft.top].append((x - draft.left, symbol))
    for y, changes in by_row.items():
        row = list(rows[y])
        for x, symbol in changes:
            row[x] = symbol
        rows[y] = "".join(row)
    return replace(draft, rows=tuple(rows))


def painted(draft: LevelDraft, brush: Brush, cells: Sequence[Cell]) -> LevelDraft:
    """Returns the draft with the brush applied to the cells. The player goes to the last cell only."""
    before = {cell: draft.symbol(*cell) for cell in (cells[-1:] if brush is Brush.PLAYER else cells)}
    after = {symbol: brush.over(symbol) for symbol in set(before.values())}
    return with_symbols(draft, {cell: after[symbol] for cell, symbol in before.items()})


def stamped(draft: LevelDraft, rows: Rows, at: Cell) -> LevelDraft:
    """Returns the draft with `rows` laid over it. It shows through their void cells."""
    cells = ((x, y, symbol) for y, row in enumerate(rows, at[1]) for x, symbol in enumerate(row, at[0]))
    return with_symbols(draft, {(x, y): symbol for x, y, symbol in cells if symbol != VOID})


def cleared(draft: LevelDraft, area: Bounds) -> LevelDraft:
    return with_symbols(draft, dict.fromkeys(cells_in(area), VOID))


def fill_region(draft: LevelDraft, start: Cell) -> list[Cell]:
    """The cells of the canvas that are joined to this one and like it. The first is `start`."""
    symbol = draft.symbol(*start)
    return _flood([start], bounds(draft), lambda cell: draft.symbol(*cell) == symbol)


def without_floor(draft: LevelDraft) -> LevelDraft:
    return replace(draft, rows=tuple(row.replace(PAINTED_FLOOR, VOID) for row in draft.rows))


@lru_cache(maxsize=1)  # one drag of a selection asks several times
def with_enclosed_floor(draft: LevelDraft) -> LevelDraft:
    """Turns the void cells that walls enclose into floor, as the game sees them."""
    left, top, right, bottom = bounds(draft)
    margin = left - 1, top - 1, right + 1, bottom + 1
    outside = set(_flood([margin[:2]], margin, lambda cell: draft.symbol(*cell) != WALL))
    inside = (cell for cell in cells_in(bounds(draft)) if cell not in outside and draft.symbol(*cell) == VOID)
    return with_symbols(draft, dict.fromkeys(inside, PAINTED_FLOOR))


def copy_rows(draft: LevelDraft, area: Bounds) -> Rows:
    """Returns an area's rows with enclosed floor filled in, so that it stays floor away from its walls."""
    return rows_in(with_enclosed_floor(draft), area)


def walled_in(draft: LevelDraft) -> LevelDraft:
    seen = with_enclosed_floor(draft)
    open_cells = (cell for cell in cells_in(bounds(draft)) if draft.symbol(*cell) not in VOID + WALL)
    nearby = {cell for x, y in open_cells for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1))}
    return with_symbols(draft, {cell: WALL for cell in nearby if seen.symbol(*cell) == VOID})


def line(start: Cell, end: Cell) -> list[Cell]:
    """Returns the cells after `start` and up to `end`, so that a fast pointer leaves no gaps."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    return [
        (
            start[0] + round((end[0] - start[0]) * step / steps),
            start[1] + round((end[1] - start[1]) * step / steps),
        )
        for step in range(1, steps + 1)
    ]


def _flood(queue: list[Cell], area: Bounds, is_open: Callable[[Cell], bool]) -> list[Cell]:
    seen = set(queue)
    for x, y in queue:
        for cell in ((x + dx, y + dy) for dx, dy in STEPS):
            if (
                cell not in seen
                and area[0] <= cell[0] < area[2]
                and area[1] <= cell[1] < area[3]
                and is_open(cell)
            ):
                seen.add(cell)
                queue.append(cell)
    return queue

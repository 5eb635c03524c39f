"""Saying why a position is lost, where that can be seen without a search."""

from collections.abc import Callable, Set
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.grid import Grid, bits
from puzzle.solver.budget import OutOfBudgetError, SearchBudget
from puzzle.solver.tiles import TileGrid, deadlocks_of, grid_of, pushes_toward

_CORRAL_EFFORT = 2000


class Cause(Enum):
    """Why a box is lost. Each value completes "the box ..."."""

    DEAD_SQUARE = "can never reach a goal"
    FROZEN = "is frozen in place"
    CORRAL = "fences off cells that can never be opened"
    UNMATCHED = "has no goal left for it"
    OUT_OF_REACH = "is out of the player's reach for good"


class Deadlock(NamedTuple):
    """A proof that a position is lost, and the boxes to blame."""

    cause: Cause
    boxes: list[Cell]

    def sentences(self) -> list[str]:
        return [f"the box at {x},{y} {self.cause.value}" for x, y in self.boxes]


def diagnose(level: Level, boxes: Set[Cell], player: Cell, budget: SearchBudget) -> Deadlock | None:
    """Returns a deadlock, or None, which proves nothing. Cheap tests come first, so any board gets those."""
    try:
        grid = grid_of(level, budget)
        box_moves = pushes_toward(grid, grid.goals)
        deadlocks = deadlocks_of(box_moves)
        position = grid.position(grid.mask(boxes), grid.mask([player]))
        all_boxes = position[0]
        frozen = deadlocks.frozen(position[0])
        if dead := all_boxes & ~box_moves.live:
            return Deadlock(Cause.DEAD_SQUARE, grid.cells(dead))
        if frozen & ~grid.goals:
            return Deadlock(Cause.FROZEN, grid.cells(frozen & ~grid.goals))
        if left_over := deadlocks.unmatched(all_boxes, frozen):
            return Deadlock(Cause.UNMATCHED, grid.cells(left_over))
        if isinstance(grid, TileGrid) and (cut_off := grid.out_of_reach(position)):
            return Deadlock(Cause.OUT_OF_REACH, grid.cells(cut_off))
        for box in bits(all_boxes & grid.beside(position[1])):
            if fence := deadlocks.closed_corral(position, box, _CORRAL_EFFORT):
                return Deadlock(Cause.CORRAL, grid.cells(fence & ~grid.goals))
    except OutOfBudgetError:
        pass
    return None


@lru_cache(maxsize=2)
def stuck_test(level: Level, *, pulls: bool) -> Callable[[Set[Cell]], bool]:
    """Returns a quick test, for many positions, of whether a box is on a dead square or frozen.

    With `pulls` the boxes must get back to where they start, and tiles count as floor, which only helps.
    """
    if pulls:
        grid = Grid(level, SearchBudget())
        box_moves = BoxMoves(grid, grid.mask(level.boxes), pulls=True)
    else:
        grid = grid_of(level, SearchBudget())
        box_moves = pushes_toward(grid, grid.goals)
    deadlocks = deadlocks_of(box_moves)

    def is_stuck(boxes: Set[Cell]) -> bool:
        mask = grid.mask(boxes)
        return bool(mask & ~box_moves.live or deadlocks.frozen(mask) & ~box_moves.targets)

    return is_stuck


def dead_squares(level: Level) -> list[Cell]:
    """The cells from which even a lone box can never reach a goal."""
    grid = grid_of(level, SearchBudget())
    return grid.cells(grid.floor & ~pushes_toward(grid, grid.goals).live)

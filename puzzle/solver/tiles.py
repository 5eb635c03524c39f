"""Spikes and drawbridges, on top of the classic bitboards.

Tiles only ever forbid moves. So whatever is lost with floor in their place is lost with them, and the classic
proofs and bounds still hold. What changes is that walking is one-way: a **region** here is everywhere that
the player can walk to, and they may not be able to walk back.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_

from puzzle.engine.level import Level
from puzzle.engine.move import STEPS
from puzzle.engine.rules import is_closed
from puzzle.solver.bitboard.box_moves import BoxMoves, Step
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import UNRESTRICTED, Grid, Mask, Position, Push, Restriction, Sides
from puzzle.solver.budget import SearchBudget

Ways = tuple[Mask, Mask, Mask, Mask]
"""The cells that can be entered by a step up, down, left and right."""


def grid_of(level: Level, budget: SearchBudget, without: Restriction = UNRESTRICTED) -> Grid:
    return (TileGrid if level.tiles else Grid)(level, budget, without)


def pushes_toward(grid: Grid, targets: Mask, fixed: Mask = 0) -> BoxMoves:
    """Returns the grid's pushes. `fixed` are boxes that stay put, and are left out of its positions."""
    return TilePushes(grid, targets, fixed) if isinstance(grid, TileGrid) else BoxMoves(grid, targets)


def deadlocks_of(pushes: BoxMoves) -> Deadlocks:
    return TileDeadlocks(pushes) if isinstance(pushes, TilePushes) else Deadlocks(pushes)


def tiles_allow(grid: Grid, boxes: Mask, pushes: Iterable[Push]) -> bool:
    """Whether no tile refuses these pushes, made one after another."""
    if isinstance(grid, TileGrid):
        for box, to in pushes:
            if not grid.allows(boxes, box, to):
                return False
            boxes ^= box | to
    return True


class TileGrid(Grid):
    """A grid whose positions and walks obey its tiles. Its `flood` still takes them for floor."""

    def __init__(self, level: Level, budget: SearchBudget, without: Restriction = UNRESTRICTED) -> None:
        super().__init__(level, budget, without)
        self._without = without
        self.switches, self.tiles = self.mask(level.switches), self.mask(level.tiles)
        self._ways = self._open_ways(is_pressed=False), self._open_ways(is_pressed=True)
        self.ways_under_box = self._open_ways(is_pressed=False, has_box=True)
        """The ways that only spikes close, since a box holds a bridge down."""
        self.ways_at_best = self.ways_under_box if self.switches else self._ways[False]

    @property
    def without_tiles(self) -> Grid:
        return Grid(self.level, self.budget, self._without)

    def ways(self, boxes: Mask) -> Ways:
        return self._ways[bool(boxes & self.switches)]

    def allows(self, boxes: Mask, box: Mask, to: Mask) -> bool:
        way = (box >> self.width, box << self.width, box >> 1, box << 1).index(to)
        return bool(to & self.ways(boxes)[way] and box & self.ways_under_box[way])

    def position(self, boxes: Mask, player: Mask) -> Position:
        return boxes, self.reach(player, self.floor ^ boxes, self.ways(boxes))

    def reach(self, seed: Mask, free: Mask, ways: Ways) -> Mask:
        """Returns the free cells that can be walked to from `seed`."""
        self.budget.spend()
        width = self.width
        up, down, left, right = [way & free for way in ways]
        while (
            grown := seed | seed >> width & up | seed << width & down | seed >> 1 & left | seed << 1 & right
        ) != seed:
            seed = grown
        return seed

    def walks(self, player: Mask, free: Mask, until: Mask = 0) -> tuple[Mask, list[Mask]]:
        self.budget.spend(2)
        up, down, left, right = self.ways(self.floor ^ free)
        rings, ring, unseen, width = [], player, free ^ player, self.width
        while ring:
            rings.append(ring)
            if ring & until:
                break
            ring = (ring >> width & up | ring << width & down | ring >> 1 & left | ring << 1 & right) & unseen
            unseen ^= ring
        return free ^ unseen, rings

    def out_of_reach(self, position: Position) -> Mask:
        """Returns the boxes off their goals that the player can never touch again, whatever is pushed."""
        boxes, region = position
        up, down, left, right = (
            way | held & boxes for way, held in zip(self.ways(boxes), self.ways_under_box, strict=True)
        )
        reach = self.reach(region, self.floor, (up, down, left, right))
        if self.beside(reach) & self.switches:  # only then can any bridge swing down
            reach = self.reach(reach, self.floor, self.ways_at_best)
        return boxes & ~(self.goals | reach)

    def _open_ways(self, *, is_pressed: bool, has_box: bool = False) -> Ways:
        up, down, left, right = (
            self.floor
            & ~self.mask(
                cell
                for cell, tile in self.level.tiles.items()
                if is_closed(tile, step, is_pressed=is_pressed, has_box=has_box)
            )
            for step in STEPS
        )
        return up, down, left, right


class TilePushes(BoxMoves):
    """The pushes that the tiles allow."""

    grid: TileGrid

    def __init__(self, grid: TileGrid, targets: Mask, fixed: Mask) -> None:
        super().__init__(grid, targets)
        self._fixed = fixed
        self.live &= reduce(or_, self.rings, 0)
        self._hauls = lru_cache(maxsize=32)(self.hauls_by_steps)

    def steps(self, boxes: Mask, region: Mask) -> list[Step]:
        steps = super().steps(boxes, region)
        return [step for step in steps if self.grid.allows(boxes | self._fixed, step[0], step[1])]

    def after(self, position: Position, step: Step) -> Position:
        box, to, player = step
        return self.grid.position(position[0] ^ box ^ to, player)

    def after_haul(self, position: Position, box: Mask, to: Mask, sides: Sides) -> list[Position]:
        """The `destinations` take tiles for floor, so here single steps must bear them out."""
        with self.grid.budget.freeing_memory():
            return [child for child in self._hauls(position, box) if child[0] == position[0] ^ box ^ to]

    def _rings_round(self, targets: Mask) -> Iterator[Mask]:
        grid = self.grid
        (up, down, left, right), floor, width = grid.ways_at_best, grid.floor, grid.width
        seen = ring = targets
        while ring:
            grid.budget.spend(0)
            grid.budget.spend_memory(grid.mask_bytes)
            yield ring
            ring = ~seen & (
                (ring & up) << width & up & floor >> width
                | (ring & down) >> width & down & floor << width
                | (ring & left) << 1 & left & floor >> 1
                | (ring & right) >> 1 & right & floor << 1
            )
            seen |= ring


class TileDeadlocks(Deadlocks):
    """The classic tests, with the dead squares that spikes add."""

    def __init__(self, pushes: TilePushes) -> None:
        super().__init__(pushes)
        self._tile_grid = pushes.grid
        # The tests for corrals take boxes off the board, which would work switches.
        self._fence_moves = BoxMoves(pushes.grid, pushes.targets)

    def closed_corral(self, position: Position, near: Mask, effort: int) -> Mask:
        cut_off = self._tile_grid.out_of_reach(position)
        return cut_off or super().closed_corral(self._alone(*position), near, effort)

    def stubborn_corral(self, position: Position) -> Mask:
        return super().stubborn_corral(self._alone(*position))

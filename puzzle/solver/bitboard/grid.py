"""A board as bits.

A **mask** is a set of cells in one integer, with cell x,y at bit `y * width + x`, so one shift moves a whole
set by a step. The outer wall keeps shifts from wrapping. A **position** is the boxes and the player's
**region**, which is everywhere they can walk. Where in it they stand matters only when moves are counted.
"""

from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from itertools import product
from typing import NamedTuple

from puzzle.engine.level import Level
from puzzle.engine.move import Cell, Move
from puzzle.solver.budget import SearchBudget

Mask = int
Position = tuple[Mask, Mask]
Push = tuple[Mask, Mask]
"""The box's cell before and after."""
Sides = tuple[Mask, Mask, Mask, Mask]
"""The cells of a box with the player to its north, east, south and west."""
Tree = dict[Position, Position | None]
"""Each position that a search has reached, and the one that it came from."""


class Restriction(NamedTuple):
    """What a search must do without: some pushes, and cells that count as walls, whatever stands on them."""

    walls: Set[Cell] = frozenset()
    pushes: Set[Move] = frozenset()


UNRESTRICTED = Restriction()


def bits(mask: Mask) -> Iterator[Mask]:
    while mask:
        yield (cell := mask & -mask)
        mask ^= cell


def to_root(tree: Tree, position: Position) -> list[Position]:
    path = [position]
    while parent := tree[path[-1]]:
        path.append(parent)
    return path


class Grid:
    """A level's floor and goals as masks, with the floods over them, which are charged to `budget`."""

    def __init__(self, level: Level, budget: SearchBudget, without: Restriction = UNRESTRICTED) -> None:
        self.level, self.budget, self.width = level, budget, level.width
        self.floor, self.goals = (
            self.mask(level.floor - without.walls),
            self.mask(level.goals - without.walls),
        )
        self.barred = set(map(self.push, without.pushes))
        self.barred_ends = [
            [
                self.mask(
                    (x, y) if pulls else (x + dx, y + dy)
                    for x, y, dx, dy in without.pushes
                    if (dx, dy) == way
                )
                for way in ((0, 1), (-1, 0), (0, -1), (1, 0))
            ]
            for pulls in (False, True)
        ]
        """For pushes and then pulls, where no box may arrive with the player on each of its `Sides`."""
        self.everything = (1 << level.width * level.height) - 1
        self.mask_bytes = 48 + level.width * level.height // 7
        # `cut_points` for each way that the eight cells round one can be free, since a lookup is quicker.
        self._ring = self.halo(centre := 2 << self.width) ^ centre
        rings = map(sum, product(*((0, cell) for cell in bits(self._ring))))
        self._rings_that_part = {ring for ring in rings if self.cut_points(ring) & centre}

    @property
    def without_tiles(self) -> "Grid":
        return self

    def mask(self, cells: Iterable[Cell]) -> Mask:
        bits = bytearray(self.width * self.level.height // 8 + 1)
        for x, y in cells:
            byte, bit = divmod(y * self.width + x, 8)
            bits[byte] |= 1 << bit
        return int.from_bytes(bits, "little")

    def cell(self, bit: Mask) -> Cell:
        y, x = divmod(bit.bit_length() - 1, self.width)
        return x, y

    def cells(self, mask: Mask) -> list[Cell]:
        width = self.width
        return [(at % width, at // width) for at, bit in enumerate(f"{mask:b}"[::-1]) if bit == "1"]

    def record(self, push: Push) -> Move:
        (x, y), (to_x, to_y) = map(self.cell, push)
        return x, y, to_x - x, to_y - y

    def push(self, record: Move) -> Push:
        x, y, dx, dy = record
        return 1 << y * self.width + x, 1 << (y + dy) * self.width + x + dx

    def players(self, sides: Sides, box: Mask) -> list[Mask]:
        """Where the player stands, for each of the sides that holds this cell."""
        around = box >> self.width, box << 1, box << self.width, box >> 1
        return [player for player, side in zip(around, sides, strict=True) if side & box]

    def position(self, boxes: Mask, player: Mask) -> Position:
        return boxes, self.flood(player, self.floor ^ boxes)

    def beside(self, mask: Mask) -> Mask:
        return mask << 1 | mask >> 1 | mask << self.width | mask >> self.width

    def halo(self, mask: Mask) -> Mask:
        """The cells, and all that touch them even by a corner."""
        mask |= mask << 1 | mask >> 1
        return mask | mask << self.width | mask >> self.width

    def flood(self, seed: Mask, free: Mask) -> Mask:
        self.budget.spend()
        width = self.width
        # The addition's carry runs to the end of a row of free cells in one go.
        while (
            grown := (seed | (free + seed) ^ free | seed >> 1 | seed << width | seed >> width) & free
        ) != seed:
            seed = grown
        return seed

    def walks(self, player: Mask, free: Mask, until: Mask = 0) -> tuple[Mask, list[Mask]]:
        """The region, and its cells by the number of steps to them. Both stop short on reaching `until`."""
        self.budget.spend(2)
        rings = []
        ring = player
        unseen = free ^ player
        width = self.width
        while ring:
            rings.append(ring)
            if ring & until:
                break
            ring = (ring << 1 | ring >> 1 | ring << width | ring >> width) & unseen
            unseen ^= ring
        return free ^ unseen, rings

    def region_after(self, region: Mask, boxes: Mask, box: Mask, player: Mask) -> Mask:
        """Returns the player's region after a box's step. The old one is grown, unless it may be cut."""
        free = self.floor ^ boxes
        if box & region and (free >> box.bit_length() - 2 - self.width) & self._ring in self._rings_that_part:
            return self.flood(player, free)
        region = (region | player) & free
        return self.flood(region, free) if self.beside(region) & free & ~region else region

    def cut_points(self, free: Mask) -> Mask:
        """The cells with two free sides that no walk just round the cell joins."""
        north, east, south, west = free << self.width, free >> 1, free >> self.width, free << 1
        n, e = north & ~(west & north << 1), east & ~(north & north >> 1)
        s, w = south & ~(east & south >> 1), west & ~(south & south << 1)
        return n & e | s & w | (n | e) & (s | w)

    def regions(self, free: Mask) -> Iterator[Mask]:
        while free:
            yield (region := self.flood(free & -free, free))
            free ^= region

    def islands(self, free: Mask) -> Iterator[Mask]:
        """The groups of cells that are not free, joined even by corners. The outer wall's comes first."""
        solid = self.everything ^ free
        island = self._outer_wall
        width = self.width
        while solid:
            self.budget.spend(0)
            while True:
                row = island | island << 1 | island >> 1
                if (grown := (row | row << width | row >> width) & solid) == island:
                    break
                island = grown
            yield island
            solid ^= island
            island = solid & -solid

    @cached_property
    def _outer_wall(self) -> Mask:
        island = 1
        walls = self.everything ^ self.floor
        while (grown := self.halo(island) & walls) != island:
            island = grown
        return island

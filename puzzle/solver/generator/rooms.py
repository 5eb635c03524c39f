"""Rooms with goals but no boxes yet: building them, varying them, and judging their looks."""

from __future__ import annotations

from collections.abc import Iterable, Set
from enum import StrEnum
from itertools import product
from random import Random
from typing import NamedTuple

from puzzle.engine.level import Level
from puzzle.engine.move import STEPS, Cell
from puzzle.engine.symbols import (
    FLOOR,
    WALL,
    symbol_for,
)

_LONGEST_CORRIDOR = 4
_AROUND = list(product((-1, 0, 1), repeat=2))


class Style(StrEnum):
    """The kind of room to build."""

    YARD = "yard"  # one room with pillars, and goals in a line or a cluster
    CHAMBERS = "chambers"  # small rooms joined by doors
    MIRROR = "mirror"  # symmetric walls and goals
    STORE = "store"  # a solid block of goals, to be filled in the right order


class Room(NamedTuple):
    """Floor and goals.

    `symmetry` has the matrices, and `span` the doubled centre, that map it on to itself.
    """

    floor: frozenset[Cell]
    goals: frozenset[Cell]
    symmetry: tuple[tuple[int, int, int, int], ...] = ()
    span: Cell = (0, 0)

    def images(self, cells: Iterable[Cell]) -> frozenset[Cell]:
        across, down = self.span
        found = set(cells)
        for (x, y), (a, b, c, d) in product(list(found), self.symmetry):
            u, v = 2 * x - across, 2 * y - down
            found.add(((a * u + b * v + across) // 2, (c * u + d * v + down) // 2))
        return frozenset(found)

    @property
    def offset(self) -> Cell:
        """Where the top left corner of its level lies."""
        return min(x for x, _ in self.floor) - 1, min(y for _, y in self.floor) - 1

    def level(self, boxes: Set[Cell], player: Cell) -> Level:
        def symbol(cell: Cell) -> str:
            if cell not in self.floor:
                touches_floor = any((cell[0] + dx, cell[1] + dy) in self.floor for dx, dy in _AROUND)
                return WALL if touches_floor else FLOOR
            return symbol_for(is_goal=cell in self.goals, has_box=cell in boxes, has_player=cell == player)

        left, top = self.offset
        xs, ys = zip(*self.floor, strict=True)
        return Level(
            "".join(symbol((x, y)) for x in range(left, max(xs) + 2)) for y in range(top, max(ys) + 2)
        )

    @property
    def raggedness(self) -> int:
        """The number of corners of walls. Two that meet only at a point count extra."""
        floor = self.floor
        total = 0
        for x, y in {(x - dx, y - dy) for x, y in floor for dx in (0, 1) for dy in (0, 1)}:
            a, b, c, d = ((x + dx, y + dy) in floor for dx in (0, 1) for dy in (0, 1))
            if a ^ b ^ c ^ d:  # one or three of the four cells are floor
                total += 1
            elif a == d and b == c and a != b:
                total += 4
        return total // 2 if self.symmetry else total

    @property
    def is_sound(self) -> bool:
        """Whether it is in one piece, with no useless dead end, long corridor or wide empty space."""
        floor = self.floor
        if not self.goals < floor or len(floor) < 2 * len(self.goals) + 6 or _piece(floor) != floor:
            return False
        exits = {cell: len(_beside([cell]) & floor) for cell in floor}
        narrow = floor - {cell for x, y in floor if (block := _block(x, y, 2, 2)) <= floor for cell in block}
        empty = floor - self.goals
        return not (
            any(exits[cell] < 2 for cell in empty)
            or any(len(_piece(narrow, cell)) > _LONGEST_CORRIDOR for cell in narrow)
            or any(_block(x, y, 4, 3) <= empty or _block(x, y, 3, 4) <= empty for x, y in empty)
        )


def new_room(style: Style, boxes: int, rng: Random) -> Room:
    """Returns a random room, which may not be sound."""
    if style is Style.MIRROR:
        return _mirrored(boxes, rng)
    floor = _chambers(boxes, rng) if style is Style.CHAMBERS else _yard(boxes, rng)
    x, y = rng.choice(sorted(floor))
    if style is Style.STORE:
        width = 3 if boxes % 3 == 0 else 2
        goals = {(x + index % width, y + index // width) for index in range(boxes)}
    else:
        dx, dy = rng.choice([(1, 0), (0, 1), (1, 1), (1, -1), (2, 0), (0, 2), (0, 0)])
        goals = {(x, y)}
        while len(goals) < boxes:
            in_line = x + dx * len(goals), y + dy * len(goals)
            goals.add(in_line if dx or dy else rng.choice(sorted(_beside(goals))))
    return Room(frozenset(floor | goals), frozenset(goals))


def varied(room: Room, rng: Random) -> Room:
    """Returns the room with a wall or two moved, or all the goals. It may not be sound."""
    if not room.symmetry and rng.randrange(6) == 0:
        dx, dy = rng.choice(STEPS)
        return room._replace(goals=frozenset((x + dx, y + dy) for x, y in room.goals))
    floor = room.floor
    cell = rng.choice(sorted(room.floor | _beside(room.floor)))
    for _ in range(rng.choice([1, 1, 2, 2, 3])):
        floor ^= room.images([cell])
        cell = rng.choice(sorted(_beside([cell])))
    return room._replace(floor=floor)


def _yard(boxes: int, rng: Random) -> set[Cell]:
    floor: set[Cell] = set()
    while len(floor) < 13 + 4 * boxes:
        x, y = rng.choice(sorted(floor)) if floor else (0, 0)
        floor |= _block(x - rng.randrange(3), y - rng.randrange(2), rng.randint(3, 5), rng.randint(2, 4))
    inner = sorted(cell for cell in floor if _beside([cell]) <= floor)
    return floor - set(rng.sample(inner, min(len(inner), rng.randint(1, 1 + boxes // 2))))


def _chambers(boxes: int, rng: Random) -> set[Cell]:
    floor = _block(0, 0, rng.randint(3, 4), rng.randint(2, 4))
    while len(floor) < 18 + 4 * boxes:
        chamber = _block(rng.randint(-5, 6), rng.randint(-4, 4), rng.randint(2, 4), rng.randint(2, 3))
        doors = sorted(_beside(chamber) & _beside(floor))
        if doors and not _beside(chamber) & floor and not chamber & floor:
            floor |= chamber | set(rng.sample(doors, min(len(doors), rng.randint(1, 2))))
    return floor


def _mirrored(boxes: int, rng: Random) -> Room:
    flip = (-1, 0, 0, 1)
    half_turn = (-1, 0, 0, -1)
    quarter_turns = ((0, -1, 1, 0), (0, 1, -1, 0))
    symmetry = rng.choice([(flip,), (flip,), (flip,), (half_turn,), (half_turn, *quarter_turns)])
    width = rng.randint(5, 9)
    height = width if symmetry[-1][1] else rng.randint(5, 7)
    room = Room(frozenset(_block(0, 0, width, height)), frozenset(), symmetry, (width - 1, height - 1))
    floor, goals = room.floor, room.goals
    while len(floor) > 18 + 4 * boxes:
        floor -= room.images([rng.choice([min(floor), rng.choice(sorted(floor))])])
    for cell in rng.sample(sorted(floor), len(floor)):
        goals = more if len(more := goals | room.images([cell])) <= boxes else goals
    return room._replace(floor=floor if len(goals) == boxes else frozenset(), goals=goals)


def _block(x: int, y: int, width: int, height: int) -> set[Cell]:
    return set(product(range(x, x + width), range(y, y + height)))


def _beside(cells: Iterable[Cell]) -> set[Cell]:
    return {(x + dx, y + dy) for x, y in cells for dx, dy in STEPS}


def _piece(cells: Set[Cell], start: Cell | None = None) -> set[Cell]:
    piece = {start or min(cells)}
    while more := (_beside(piece) & cells) - piece:
        piece |= more
    return piece

"""Hauls in groups, so that a search can weigh hundreds of them at once and make only those that come up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from puzzle.solver.bitboard.grid import Mask, Sides

Marks = tuple[int, ...]
"""Counts that describe a position. Lower is better."""
Effect = tuple[int, Mask, int]
"""The index of a mark, the cells where an arriving box changes it, and by how much."""


class Hauls(NamedTuple):
    """The hauls of one box that change the marks alike. They end on `cells`."""

    change: Marks
    box: Mask
    cells: Mask
    sides: Sides

    def split_first(self, rings: Iterable[Mask]) -> tuple[Mask, Hauls | None]:
        """Returns a cell in the first ring that has one, and the hauls that are left."""
        cells = in_first_ring(self.cells, rings) or self.cells
        first = cells & -cells
        rest = self.cells ^ first
        return first, Hauls(self.change, self.box, rest, self.sides) if rest else None


def in_first_ring(cells: Mask, rings: Iterable[Mask]) -> Mask:
    return next((ring & cells for ring in rings if ring & cells), 0)


def grouped(box: Mask, sides: Sides, leaving: Marks, arriving: Sequence[Effect]) -> Iterator[Hauls]:
    """Groups a box's hauls by their effects. `leaving` is the change that lifting the box makes."""
    cells = sides[0] | sides[1] | sides[2] | sides[3]
    groups = [(cells, leaving)] if cells else []
    for mark, where, step in arriving:
        if cells & where:
            groups = [(part & ~where, marks) for part, marks in groups if part & ~where] + [
                (part & where, (*marks[:mark], marks[mark] + step, *marks[mark + 1 :]))
                for part, marks in groups
                if part & where
            ]
    return (Hauls(change, box, part, sides) for part, change in groups)

"""Rotating and mirroring: rows of one length, whose spikes turn with them, and the view of a board."""

from collections.abc import Sequence
from typing import NamedTuple, Self, TypeVar

Number = TypeVar("Number", int, float)

_ROTATED_SPIKES, _MIRRORED_SPIKES = str.maketrans("^>v<", ">v<^"), str.maketrans("<>", "><")


def rotated(rows: Sequence[str]) -> tuple[str, ...]:
    """Returns the rows turned a quarter clockwise."""
    return tuple("".join(column).translate(_ROTATED_SPIKES) for column in zip(*reversed(rows), strict=True))


def mirrored(rows: Sequence[str]) -> tuple[str, ...]:
    """Returns the rows with left and right swapped."""
    return tuple(row[::-1].translate(_MIRRORED_SPIKES) for row in rows)


class Turn(NamedTuple):
    """One of the eight ways to show a board: mirrored or not, and then turned so many quarters clockwise."""

    quarters: int = 0
    is_mirrored: bool = False

    def then_rotated(self) -> Self:
        return self._replace(quarters=(self.quarters + 1) % 4)

    def then_mirrored(self) -> Self:
        """Returns the turn that swaps the left and right of what this one shows."""
        return self._replace(quarters=-self.quarters % 4, is_mirrored=not self.is_mirrored)

    @property
    def inverse(self) -> Self:
        return self if self.is_mirrored else self._replace(quarters=-self.quarters % 4)

    def size(self, size: tuple[int, int]) -> tuple[int, int]:
        """Returns the width and height that a board of this size is shown with."""
        return (size[1], size[0]) if self.quarters % 2 else size

    def cell(self, cell: tuple[Number, Number], size: tuple[int, int]) -> tuple[Number, Number]:
        """Returns where a cell of a board of this size is shown. It may be part of the way to the next."""
        (x, y), (width, height) = cell, size
        if self.is_mirrored:
            x = width - 1 - x
        for _ in range(self.quarters):
            x, y, width, height = height - 1 - y, x, height, width
        return x, y

    def step(self, step: tuple[int, int]) -> tuple[int, int]:
        """Returns the way that a step, or any offset, is shown to go."""
        return self.cell(step, (1, 1))


UPRIGHT = Turn()

"""A stack as callers see it, and moving many records between two."""

from collections.abc import Iterator, Sequence
from typing import overload

from puzzle.engine.move import Move

_SLICE = 16_384


def transfer(source: list[Move], target: list[Move], count: int) -> None:
    """Does `count` pops and appends. It works in slices, so that no second copy of a stack is held."""
    for left in range(count, 0, -_SLICE):
        size = min(left, _SLICE)
        target += source[: -size - 1 : -1]
        del source[-size:]


class StackView(Sequence[Move]):
    """A live, read-only view, top last. It equals any sequence of the same moves."""

    def __init__(self, moves: list[Move]) -> None:
        self._moves = moves

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        return self._moves[index]

    def __len__(self) -> int:
        return len(self._moves)

    def __iter__(self) -> Iterator[Move]:
        return iter(self._moves)

    def __reversed__(self) -> Iterator[Move]:
        return reversed(self._moves)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._moves == list(other)

    def __repr__(self) -> str:
        return repr(self._moves)

"""The move record: `(x, y, dx, dy)`, the cell of the thing that moves, and its direction.

For a walk that is the player's cell, for a push the box's. No flag tells them apart, because the
position does:

                                   walk                push
    before, the player is at       (x, y)              (x - dx, y - dy)
    after, the player is at        (x + dx, y + dy)    (x, y)
"""

from collections.abc import Iterable, Iterator
from enum import Enum

from puzzle.engine.errors import NotationError
from puzzle.engine.limits import MAX_SIDE

Cell = tuple[int, int]
Move = tuple[int, int, int, int]


class Direction(Enum):
    """One of the four ways to step. Its value is `(dx, dy)`."""

    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)

    @classmethod
    def _missing_(cls, value: object) -> "Direction":
        """Lets `Direction("r")`, `Direction("right")` and `Direction([1, 0])` work too."""
        for each in cls:
            if value == list(each.value) or str(value).upper() in (each.name, each.name[0]):
                return each
        raise NotationError(
            f"a direction is one of u, d, l and r, or a step such as (1, 0), and not {value!r:.40}"
        )


STEPS: tuple[Cell, ...] = tuple(direction.value for direction in Direction)


def fits_a_board(move: Move) -> bool:
    return 0 <= move[0] < MAX_SIDE and 0 <= move[1] < MAX_SIDE


class _SharedMoves(dict[Move, Move]):
    """One shared tuple for each record. Looking up a new record checks its direction."""

    def __missing__(self, move: Move) -> Move:
        if move[2:] not in STEPS:
            raise NotationError("the direction must be one step: 0,-1 or 0,1 or -1,0 or 1,0")
        # Keeping only records that a board can use bounds the table, whatever it is fed.
        if fits_a_board(move):
            self[move] = move
        return move


intern_move = _SharedMoves().__getitem__
"""The one tuple object for this record, so that a stack costs only a pointer a move."""


class InternedMoves(list[Move]):
    """Records that have all come from `intern_move`, so that a game need not look at them again."""


def is_push(move: Move, player_before: Cell) -> bool:
    """Whether a move that is about to be made is a push."""
    return move[:2] != player_before


def was_push(move: Move, player_after: Cell) -> bool:
    """Whether the move that was just made is a push."""
    return move[:2] == player_after


def mark_pushes(player: Cell, moves: Iterable[Move]) -> Iterator[tuple[Move, bool]]:
    """Yields each move of a legal line, and whether it is a push. `player` is where the line starts."""
    for move in moves:
        x, y, dx, dy = move
        pushes = (x, y) != player  # `is_push`, without the cost of a call for each move
        player = (x, y) if pushes else (x + dx, y + dy)
        yield move, pushes


def only_pushes(player: Cell, moves: Iterable[Move]) -> list[Move]:
    return [move for move, is_push in mark_pushes(player, moves) if is_push]

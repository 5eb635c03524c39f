"""Everything that bad input can raise."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class UserError(Exception):
    """Something went wrong that is no fault of the program's. The message is fit to show."""


class StorageError(UserError):
    """Something in the user's data folder cannot be read or written."""


class PuzzleError(UserError, ValueError):
    """A level, a solution or a file is not acceptable.

    `code` names the kind of error for programs, and `move` is the faulty move's number in the text.
    Where a replay got under way, `game` is its `Game`, which stands where it stopped,
    and `cell` is what stopped it.
    """

    code = "error"

    def __init__(
        self,
        message: str,
        *,
        move: int | None = None,
        game: Any = None,
        cell: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(message)
        self.move = move
        self.game = game
        self.cell = cell


class NotationError(PuzzleError):
    """The text cannot be read as moves."""

    code = "notation"


class IllegalMoveError(PuzzleError):
    """A move breaks the rules."""

    code = "illegal_move"


class NotSolvedError(PuzzleError):
    """Every move is legal, but the level is not solved."""

    code = "not_solved"


class LimitError(PuzzleError):
    """The input is larger than one of the limits."""

    code = "limit"


class Problem(NamedTuple):
    """One reason why a board is not playable. `detail` says in words what marking `cells` would show."""

    summary: str
    cells: list[tuple[int, int]]
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.summary}: {self.detail}" if self.detail else self.summary


class LevelError(PuzzleError):
    """A board is not playable, or a file holds none. `problems` lists every reason.

    Where their cells are known, `details` has each as a `Problem`.
    """

    code = "level"

    def __init__(self, message: str, details: Sequence[Problem] = ()) -> None:
        super().__init__(message)
        self.problems = list(map(str, details)) or [message]
        self.details = list(details)


def too_many_moves(limit: int) -> LimitError:
    return LimitError(f"there are more moves than the limit of {limit:,}")

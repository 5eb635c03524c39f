"""Everything that bad input can raise."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from puzzle.engine.game import Game


class PuzzleError(ValueError):
    """`code` names the kind of error for programs, and `move` is the faulty move's number in the text.

    Where a replay got under way, `game` stands where it stopped and `cell` is what stopped it.
    """

    code = "error"

    def __init__(
        self,
        message: str,
        *,
        move: int | None = None,
        game: Game | None = None,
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


class LevelError(PuzzleError):
    """A board is not playable, or a file holds none. `problems` lists every reason.

    `places` gives the cells that each is about, where that is known.
    """

    code = "level"

    def __init__(
        self, message: str, problems: Sequence[str] | Mapping[str, list[tuple[int, int]]] = ()
    ) -> None:
        super().__init__(message)
        self.problems = list(problems) or [message]
        self.places = problems if isinstance(problems, Mapping) else {}


def too_many_moves(limit: int) -> LimitError:
    return LimitError(f"there are more moves than the limit of {limit:,}")

"""All that a game knows about checkpoints. They only make `seek` quicker: the stacks stay the truth."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

from puzzle.engine.move import Cell

if TYPE_CHECKING:
    from puzzle.engine.game import Game


class Position(NamedTuple):
    moves: int
    pushes: int
    player: Cell
    boxes: set[Cell]
    blocked: list[bytearray]


class Checkpoints(Protocol):
    def approach(self, game: Game, moves: int) -> None:
        """Bring the game near this move, if that is quicker than undoing or redoing all the way."""

    def future_changed(self, game: Game) -> None:
        """The last move, or the redo stack, is no longer what it was."""

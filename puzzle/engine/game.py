"""The two stacks.

A game's history is an undo stack and a redo stack of move records (see `move.py`), and nothing else.
Undo moves the top record to the redo stack and reverses it. Redo moves it back and applies it.
Redo is the only way to apply a move, and the rules (see `rules.py`) check each one. So a step, a replay
and a verification all put their records on the redo stack and redo them.
"""

from collections.abc import Sequence, Set
from itertools import islice
from typing import NamedTuple, Self

from puzzle.engine.errors import LimitError, PuzzleError, too_many_moves
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.move import Cell, Direction, InternedMoves, Move, intern_move
from puzzle.engine.rules import Position
from puzzle.engine.solution_string import format_lurd, format_records
from puzzle.engine.stack import StackView, transfer


class Checkpoint(NamedTuple):
    """The position after so many moves."""

    moves: int
    pushes: int
    player: Cell
    boxes: Set[Cell]


class Game:
    """A level being played."""

    is_backward = False

    def __init__(self, level: Level) -> None:
        self.level = level
        self._undo: list[Move] = []
        self._redo: list[Move] = []
        self._position = Position(level, level.player, level.boxes)

    def step(self, direction: Direction | Cell | str) -> bool:
        return self.make(
            self.move_for(direction if isinstance(direction, Direction) else Direction(direction))
        )

    def make(self, move: Move) -> bool:
        """Makes a new move, which empties the redo stack. A refused step changes nothing."""
        if len(self._undo) >= MAX_MOVES:
            raise LimitError(f"the history is at its limit of {MAX_MOVES:,} moves")
        self._redo.append(intern_move(move))
        if not self._redo_many(1):
            self._redo.pop()
            return False
        self._redo.clear()
        return True

    def undo(self) -> bool:
        if not self._undo:
            return False
        move = self._undo.pop()
        self._position.take_back(move)
        self._redo.append(move)
        return True

    def redo(self) -> bool:
        return self._redo_many(1) == 1

    def seek(self, moves: int) -> None:
        """Goes to the position after so many moves, or as near as the stacks reach. Restart is `seek(0)`."""
        moves = max(0, min(moves, len(self._undo) + len(self._redo)))
        while len(self._undo) > moves:
            self.undo()
        self._redo_many(moves - len(self._undo))

    def _redo_many(self, count: int) -> int:
        """Redoes up to `count` moves, stopping at a win or before an illegal record. Returns how many."""
        before = len(self._undo)
        self._position.play(islice(reversed(self._redo), count), self._undo.append)
        done = len(self._undo) - before
        del self._redo[len(self._redo) - done :]
        return done

    def solution(self) -> str:
        """Returns the undo stack as a solution string."""
        return format_records(self._undo)

    def feed(self, moves: Sequence[Move]) -> None:
        """Puts moves on top of the redo stack, the first of them next."""
        if len(self._undo) + len(self._redo) + len(moves) > MAX_MOVES:
            raise too_many_moves(MAX_MOVES)
        self._redo += (
            moves[::-1] if isinstance(moves, InternedMoves) else [*map(intern_move, reversed(moves))]
        )

    def clear_redo(self) -> None:
        self._redo.clear()

    def restore(self, position: Checkpoint) -> None:
        """Jumps along the stacks to a position that redo has reached before."""
        transfer(self._undo, self._redo, len(self._undo) - position.moves)
        transfer(self._redo, self._undo, position.moves - len(self._undo))
        self._position = Position(self.level, position.player, position.boxes, position.pushes)

    @classmethod
    def after(cls, level: Level, moves: Sequence[Move]) -> Self:
        """Returns a new game in which these moves have been made."""
        game = cls(level)
        game.feed(moves)
        game.seek(len(moves))
        return game

    # The rest only looks at the game.

    def move_for(self, direction: Direction) -> Move:
        """Returns the record that a step this way would make, legal or not."""
        (x, y), (dx, dy) = self._position.player, direction._value_  # `value` is several times slower
        is_push = (x + dx, y + dy) in self._position.boxes
        return intern_move((x + dx, y + dy, dx, dy) if is_push else (x, y, dx, dy))

    def legal_directions(self) -> list[Direction]:
        """Returns the ways in which a step would be accepted."""
        legal = []
        for direction in Direction:
            made: list[Move] = []
            self._position.play([self.move_for(direction)], made.append)
            if made:
                self._position.take_back(made[0])
                legal.append(direction)
        return legal

    def copy(self) -> Self:
        """Returns a game with the same stacks, which shares nothing that changes."""
        twin = type(self)(self.level)
        twin._undo, twin._redo = self._undo.copy(), self._redo.copy()
        twin.restore(Checkpoint(self.moves, self.pushes, self.player, self.boxes))
        return twin

    __copy__ = copy

    def lurd(self) -> str:
        """Returns the undo stack in the community's notation."""
        if self.is_backward:
            raise PuzzleError("only a game that is played forward has a line in plain LURD")
        return format_lurd(self.level.player, self._undo)

    def _repr_png_(self) -> bytes:
        return self.level.picture(self.player, self.boxes)

    def blocked_cells(self) -> bytearray:
        """Returns a new grid, indexed `y * width + x`, that is 1 wherever a wall or a box stands."""
        return self._position.blocked_cells()

    def has_box(self, x: int, y: int) -> bool:
        return (x, y) in self._position.boxes

    @property
    def undo_stack(self) -> Sequence[Move]:
        return StackView(self._undo)

    @property
    def redo_stack(self) -> Sequence[Move]:
        return StackView(self._redo)

    @property
    def player(self) -> Cell:
        return self._position.player

    @property
    def boxes(self) -> frozenset[Cell]:
        return frozenset(self._position.boxes)

    @property
    def boxes_left(self) -> int:
        """How many boxes are not on a goal."""
        return self._position.boxes_left

    @property
    def pressed_switches(self) -> int:
        """How many switches have a box on them."""
        return self._position.pressed_switches

    @property
    def moves(self) -> int:
        return len(self._undo)

    @property
    def pushes(self) -> int:
        return self._position.pushes

    @property
    def solved(self) -> bool:
        return self._position.is_solved

"""The two stacks.

A game's history is an undo stack and a redo stack of move records (see `move.py`), and nothing else.
Undo moves the top record to the redo stack and reverses it. Redo moves it back and applies it.
Redo is the only code that applies a move, and it checks each one, so a step, a replay and a
verification all put their records on the redo stack and redo them.
"""

from collections.abc import Sequence, Set
from itertools import islice
from typing import Self

from puzzle.engine.checkpoint import Checkpoints, Position
from puzzle.engine.errors import LimitError, too_many_moves
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.move import Cell, Direction, Move, intern_move
from puzzle.engine.solution_string import format_records
from puzzle.engine.stack import StackView, transfer


class Game:
    _player: Cell
    _pushes: int

    def __init__(self, level: Level, checkpoints: Checkpoints | None = None) -> None:
        self.level = level
        self._undo: list[Move] = []
        self._redo: list[Move] = []
        self._checkpoints = checkpoints
        self._set_position(level.player, level.boxes, 0, level.blocked_cells())

    @classmethod
    def after(cls, level: Level, moves: Sequence[Move]) -> Self:
        game = cls(level)
        game.feed(moves)
        game.seek(len(moves))
        return game

    def step(self, direction: Direction) -> bool:
        """Make a new move, which empties the redo stack. A refused step changes nothing."""
        if len(self._undo) >= MAX_MOVES:
            raise LimitError(f"the history is at its limit of {MAX_MOVES:,} moves")
        self._redo.append(self.move_for(direction))
        if not self.redo():
            self._redo.pop()
            return False
        self.clear_redo()
        return True

    def undo(self) -> bool:
        if not self._undo:
            return False
        x, y, dx, dy = move = self._undo.pop()
        self._redo.append(move)
        if self._player == (x, y):
            self._move_box(x + dx, y + dy, x, y)
            self._pushes -= 1
            self._player = x - dx, y - dy
        else:
            self._player = x, y
        return True

    def redo(self) -> bool:
        return self._redo_many(1) == 1

    def seek(self, moves: int) -> None:
        """Go to the position after this many moves, or as near as the stacks reach. Restart is `seek(0)`."""
        moves = max(0, min(moves, len(self._undo) + len(self._redo)))
        if self._checkpoints:
            self._checkpoints.approach(self, moves)
        while len(self._undo) > moves:
            self.undo()
        self._redo_many(moves - len(self._undo))

    def _redo_many(self, count: int) -> int:
        """Redo until `count` moves are done, the level is solved or a record is illegal. Returns how many."""
        if self.solved:
            return 0
        blocked, record, before = self._blocked, self._undo.append, len(self._undo)
        player_x, player_y = self._player
        for move in islice(reversed(self._redo), count):
            x, y, dx, dy = move
            if x == player_x and y == player_y:
                if blocked[y + dy][x + dx]:
                    break
                player_x, player_y = x + dx, y + dy
                record(move)
            else:
                is_behind_box = x - dx == player_x and y - dy == player_y and (x, y) in self._boxes
                if not is_behind_box or blocked[y + dy][x + dx]:
                    break
                self._move_box(x, y, x + dx, y + dy)
                self._pushes += 1
                player_x, player_y = x, y
                record(move)
                if not self._boxes_left:
                    break
        self._player = player_x, player_y
        done = len(self._undo) - before
        del self._redo[len(self._redo) - done :]
        return done

    def _move_box(self, x: int, y: int, to_x: int, to_y: int) -> None:
        source, target, goals = (x, y), (to_x, to_y), self.level.goals
        self._boxes.remove(source)
        self._boxes.add(target)
        self._blocked[y][x] = 0
        self._blocked[to_y][to_x] = 1
        self._boxes_left += (source in goals) - (target in goals)

    def feed(self, moves: Sequence[Move]) -> None:
        """Put moves on top of the redo stack, the first of them next. Redo stops before an illegal one."""
        if len(self._undo) + len(self._redo) + len(moves) > MAX_MOVES:
            raise too_many_moves(MAX_MOVES)
        self._redo += list(map(intern_move, reversed(moves)))
        if self._checkpoints:
            self._checkpoints.future_changed(self)

    def clear_redo(self) -> None:
        self._redo.clear()
        if self._checkpoints:
            self._checkpoints.future_changed(self)

    def restore(self, position: Position) -> None:
        """For checkpoints: jump to a position that redo has reached before on this line."""
        transfer(self._undo, self._redo, len(self._undo) - position.moves)
        transfer(self._redo, self._undo, position.moves - len(self._undo))
        self._set_position(position.player, position.boxes, position.pushes, position.blocked)

    def _set_position(self, player: Cell, boxes: Set[Cell], pushes: int, blocked: list[bytearray]) -> None:
        self._player, self._boxes, self._pushes, self._blocked = player, set(boxes), pushes, blocked
        self._boxes_left = len(self._boxes - self.level.goals)

    def move_for(self, direction: Direction) -> Move:
        """The record that a step this way would make, legal or not."""
        (x, y), (dx, dy) = self._player, direction.value
        return intern_move((x + dx, y + dy, dx, dy) if (x + dx, y + dy) in self._boxes else (x, y, dx, dy))

    def solution(self) -> str:
        """The undo stack as a solution string."""
        return format_records(self._undo)

    def blocked_cells(self) -> bytearray:
        """A new grid, indexed `y * width + x`, that is 1 wherever a wall or a box stands."""
        return bytearray().join(self._blocked)

    def has_box(self, x: int, y: int) -> bool:
        return (x, y) in self._boxes

    @property
    def undo_stack(self) -> Sequence[Move]:
        return StackView(self._undo)

    @property
    def redo_stack(self) -> Sequence[Move]:
        return StackView(self._redo)

    @property
    def player(self) -> Cell:
        return self._player

    @property
    def boxes(self) -> frozenset[Cell]:
        return frozenset(self._boxes)

    @property
    def boxes_left(self) -> int:
        """How many boxes are not on a goal."""
        return self._boxes_left

    @property
    def moves(self) -> int:
        return len(self._undo)

    @property
    def pushes(self) -> int:
        return self._pushes

    @property
    def solved(self) -> bool:
        # Some real levels start with every box on a goal.
        return self._boxes_left == 0 and self._pushes > 0

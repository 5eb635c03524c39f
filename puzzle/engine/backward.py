"""Playing backwards: from every box on a goal, taking back moves that were never made.

The stacks hold the records of the forward moves that were taken back. So a **pull** is the undo of a push,
and the undo stack, as it stands, is a forward game's redo stack.

Until the first pull the player **jumps**: a walk goes over walls and boxes, and is no part of a solution.
"""

from collections.abc import Callable, Iterable, Iterator, Set
from itertools import dropwhile

from puzzle.engine.game import Checkpoint, Game
from puzzle.engine.level import Level
from puzzle.engine.move import Cell, Direction, Move, intern_move, is_push, was_push
from puzzle.engine.rules import Position


class _BackwardPosition(Position):
    """A position with time reversed. Its `pushes` count down from 0, so it is never solved."""

    def __init__(self, level: Level, player: Cell, boxes: Set[Cell], pulls: int = 0) -> None:
        super().__init__(level, player, boxes, -pulls)
        self._level = level

    def play(self, moves: Iterable[Move], record: Callable[[Move], None]) -> None:
        """Takes the moves back and records each, until one could not have been made."""
        for move in moves:
            if not (self._is_jump(move) or self.could_follow(move)):
                break
            super().take_back(move)
            record(move)

    def take_back(self, move: Move) -> None:
        """Makes the move that was taken back last."""
        x, y, dx, dy = move
        if is_push(move, self.player):
            self._move_box(x, y, x + dx, y + dy)
            self.pushes += 1
            self.player = x, y
        else:
            self.player = x + dx, y + dy

    def is_free(self, cell: Cell) -> bool:
        return cell in self._level.floor and cell not in self.boxes

    def could_follow(self, move: Move) -> bool:
        """Whether the move leads here from some position. The rules judge it, by making it from there."""
        x, y, dx, dy = move
        if was_push(move, self.player):
            fits = (x + dx, y + dy) in self.boxes and self.is_free((x - dx, y - dy))
        else:
            fits = (x + dx, y + dy) == self.player
        if not (fits and self.is_free((x, y))):
            return False
        made: list[Move] = []
        super().take_back(move)
        super().play([move], made.append)
        if not made:
            self.take_back(move)
        return bool(made)

    def _is_jump(self, move: Move) -> bool:
        x, y, dx, dy = move
        is_on_board = 0 <= x < self._level.width and 0 <= y < self._level.height
        return not self.pushes and (x + dx, y + dy) == self.player and is_on_board


class BackwardGame(Game):
    """A level being played backwards. A direction is the way that the player goes."""

    is_backward = True
    _position: _BackwardPosition

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._position = _BackwardPosition(level, level.player, level.goals)

    def restore(self, position: Checkpoint) -> None:
        super().restore(position)
        self._position = _BackwardPosition(self.level, position.player, position.boxes, position.pushes)

    def move_for(self, direction: Direction, *, pulls: bool = True) -> Move:
        """Returns the record that a step this way would take back. It pulls if a box has room to follow."""
        (x, y), (dx, dy) = self.player, direction.value
        has_room = self.is_free((x, y)) and self.is_free((x + dx, y + dy))
        is_pull = pulls and has_room and self.has_box(x - dx, y - dy)
        return intern_move((x, y, -dx, -dy) if is_pull else (x + dx, y + dy, -dx, -dy))

    def moves_to_win(self) -> list[Move]:
        """Returns the forward moves from here to the goals, which leave out the jump."""
        marked = mark_pulls(self.level.player, self._undo)
        return [move for move, _ in dropwhile(lambda each: not each[1], marked)][::-1]

    def is_free(self, cell: Cell) -> bool:
        return self._position.is_free(cell)

    def could_follow(self, move: Move) -> bool:
        """Whether the move can be taken back without a jump."""
        return self._position.could_follow(move)

    def before(self, move: Move) -> Game:
        """Returns a forward game at the position from which the move would have come to this one."""
        x, y, dx, dy = move
        if was_push(move, self.player):
            return game_at(self.level, (x - dx, y - dy), self.boxes - {(x + dx, y + dy)} | {(x, y)})
        return game_at(self.level, (x, y), self.boxes)

    @property
    def pushes(self) -> int:
        """How many pulls have been made."""
        return -self._position.pushes

    @property
    def boxes_left(self) -> int:
        """How many boxes are not on a cell where one starts."""
        return len(self._position.boxes - self.level.boxes)


def game_at(level: Level, player: Cell, boxes: Set[Cell]) -> Game:
    """Returns a forward game with no moves, at any position."""
    game = Game(level)
    game.restore(Checkpoint(0, 0, player, boxes))
    return game


def new_game(level: Level, *, is_backward: bool) -> Game:
    return BackwardGame(level) if is_backward else Game(level)


def mark_pulls(player: Cell, moves: Iterable[Move]) -> Iterator[tuple[Move, bool]]:
    """Yields each move of a legal backward line, and whether it is a pull. `player` is where it starts."""
    for move in moves:
        yield move, was_push(move, player)
        player = player[0] - move[2], player[1] - move[3]

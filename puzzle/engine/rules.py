"""The rules: which moves are legal, what a move does, and when a level is solved.

`Position.play` is the only code that decides whether a move is legal, and the only code that makes one.
"""

from collections.abc import Callable, Iterable, Set
from typing import NamedTuple, Protocol

from puzzle.engine.level import Level
from puzzle.engine.move import Cell, Move, is_push, was_push


class Position:
    """Where the player and the boxes are. It knows nothing of how they got there."""

    def __init__(self, level: Level, player: Cell, boxes: Set[Cell], pushes: int = 0) -> None:
        self.player = player
        self.boxes = set(boxes)
        self.pushes = pushes
        self.boxes_left = len(self.boxes - level.goals)
        self.blocked = level.blocked_cells()
        """Indexed `[y][x]`, and 1 wherever nothing may enter."""
        for x, y in level.boxes ^ self.boxes:
            self.blocked[y][x] = (x, y) in self.boxes
        self._goals = level.goals

    @property
    def is_solved(self) -> bool:
        # Some real levels start with every box on a goal.
        return self.boxes_left == 0 and self.pushes > 0

    def play(self, moves: Iterable[Move], record: Callable[[Move], None]) -> None:
        """Makes the moves and records each, until one is illegal or the level is solved."""
        if self.is_solved:
            return
        blocked = self.blocked
        player_x, player_y = self.player
        for move in moves:
            x, y, dx, dy = move
            if x == player_x and y == player_y:  # a walk
                if blocked[y + dy][x + dx]:
                    break
                player_x, player_y = x + dx, y + dy
                record(move)
            else:
                is_behind_box = x - dx == player_x and y - dy == player_y and (x, y) in self.boxes
                if not is_behind_box or blocked[y + dy][x + dx]:
                    break
                self._move_box(x, y, x + dx, y + dy)
                self.pushes += 1
                player_x, player_y = x, y
                record(move)
                if not self.boxes_left:
                    break
        self.player = player_x, player_y

    def take_back(self, move: Move) -> None:
        """Reverses the move that was made last."""
        x, y, dx, dy = move
        if was_push(move, self.player):
            self._move_box(x + dx, y + dy, x, y)
            self.pushes -= 1
            self.player = x - dx, y - dy
        else:
            self.player = x, y

    def _move_box(self, x: int, y: int, to_x: int, to_y: int) -> None:
        source, target, goals = (x, y), (to_x, to_y), self._goals
        self.boxes.remove(source)
        self.boxes.add(target)
        self.blocked[y][x] = 0
        self.blocked[to_y][to_x] = 1
        if source in goals:
            self.boxes_left += 1
        if target in goals:
            self.boxes_left -= 1


class Board(Protocol):
    """What is needed to put a refusal into words. A `Game` has it."""

    @property
    def level(self) -> Level: ...
    @property
    def player(self) -> Cell: ...
    def has_box(self, x: int, y: int) -> bool: ...


class Refusal(NamedTuple):
    """Why a move was not made, and the cell to mark."""

    cause: str
    cell: Cell | None


UNEXPLAINED = Refusal("the rules do not allow it", None)
"""For a move that `Position.play` refuses and `explain_refusal` has no words for."""


def explain_refusal(board: Board, move: Move) -> Refusal | None:
    """Says what stands in a move's way. None if nothing does, though the player may not be behind the box."""
    x, y, dx, dy = move
    level = board.level
    target = (x + dx, y + dy)
    if not (0 <= x < level.width and 0 <= y < level.height):
        return Refusal(f"{x},{y} is outside the {level.width} by {level.height} board", None)
    if is_push(move, board.player) and not board.has_box(x, y):
        player = "{},{}".format(*board.player)
        return Refusal(f"there is no box to push at {x},{y}, and the player is at {player}", (x, y))
    if target not in level.walls and not board.has_box(*target):
        return None
    if is_push(move, board.player):
        obstacle = "another box" if board.has_box(*target) else "a wall"
        return Refusal(f"the box at {x},{y} would hit {obstacle}", target)
    if board.has_box(*target):
        hint = f"a push names the box's cell, {x + dx},{y + dy}"
        return Refusal(f"the player at {x},{y} would walk into a box ({hint})", target)
    return Refusal(f"the player at {x},{y} would walk into a wall", target)

"""The rules: which moves are legal, what a move does, and when a level is solved.

`Position.play` is the only code that decides whether a move is legal, and the only code that makes one.
The state of every drawbridge follows from where the boxes are, so taking a move back takes back all that it
set off.
"""

from collections.abc import Callable, Iterable, Set

from puzzle.engine.level import Level
from puzzle.engine.move import Cell, Move, was_push
from puzzle.engine.symbols import BOXES, BRIDGE_DOWN, BRIDGE_UP, SPIKES, TILES, WALL

# The bits of a cell. Plain floor is 0, so a classic move is judged by one look.
_WALL, _BOX, _TILE = 1, 2, 4
_BITS = {WALL: _WALL} | dict.fromkeys(BOXES, _BOX) | dict.fromkeys(TILES, _TILE)
_TO_BITS = bytes(_BITS.get(chr(code), 0) for code in range(256))
_TO_BLOCKED = bytes(bool(bits & (_WALL | _BOX)) for bits in range(256))

TILE_RULES = (
    "Nothing moves on to spikes against their points, but they can be crossed sideways and left any way. "
    "A box on a switch swings every drawbridge: those that were down rise, and those that were up come down. "
    "You are too light to press a switch. A bridge stays down while you or a box stand on it."
)
"""For a player, where a level has tiles."""


def is_closed(tile: str, step: Cell, *, is_pressed: bool, has_box: bool = False) -> bool:
    """Whether a tile refuses what steps on to it. `is_pressed` says that a box stands on some switch."""
    if tile in SPIKES:
        return SPIKES[tile] == (-step[0], -step[1])
    return tile == (BRIDGE_DOWN if is_pressed else BRIDGE_UP) and not has_box


def may_be_one_way(level: Level, walk: Move) -> bool:
    """Whether a walk may be impossible to walk back. Only leaving a tile can be."""
    return walk[:2] in level.tiles


class Position:
    """Where the player and the boxes are. It knows nothing of how they got there."""

    def __init__(self, level: Level, player: Cell, boxes: Set[Cell], pushes: int = 0) -> None:
        self.player = player
        self.boxes = set(boxes)
        self.pushes = pushes
        self.boxes_left = len(self.boxes - level.goals)
        self.pressed_switches = len(self.boxes & level.switches)
        self._cells = level.grid(_TO_BITS)
        for x, y in level.boxes ^ self.boxes:
            self._cells[y][x] ^= _BOX
        self._goals, self._tiles, self._switches = level.goals, level.tiles, level.switches

    @property
    def is_solved(self) -> bool:
        # Some real levels start with every box on a goal.
        return self.boxes_left == 0 and self.pushes > 0

    def play(self, moves: Iterable[Move], record: Callable[[Move], None]) -> None:
        """Makes the moves and records each, until one is illegal or the level is solved."""
        if self.is_solved:
            return
        cells, move_box = self._cells, self._move_box
        player_x, player_y = self.player
        for move in moves:
            x, y, dx, dy = move
            if x == player_x and y == player_y:  # a walk
                if cells[y + dy][x + dx] and not self._can_enter(x + dx, y + dy, dx, dy):
                    break
                player_x, player_y = x + dx, y + dy
                record(move)
            else:
                if x - dx != player_x or y - dy != player_y:
                    break
                if (cells[y][x] != _BOX or cells[y + dy][x + dx]) and not self._can_push(x, y, dx, dy):
                    break
                move_box(x, y, x + dx, y + dy)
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

    def blocked_cells(self) -> bytearray:
        return bytearray().join(self._cells).translate(_TO_BLOCKED)

    def _can_enter(self, x: int, y: int, dx: int, dy: int) -> bool:
        return not (self._cells[y][x] & (_WALL | _BOX) or self._is_closed(x, y, dx, dy))

    def _can_push(self, x: int, y: int, dx: int, dy: int) -> bool:
        can_reach_box = (x, y) in self.boxes and not self._is_closed(x, y, dx, dy)
        return can_reach_box and self._can_enter(x + dx, y + dy, dx, dy)

    def _is_closed(self, x: int, y: int, dx: int, dy: int) -> bool:
        tile, is_pressed = self._tiles.get((x, y), ""), self.pressed_switches > 0
        return is_closed(tile, (dx, dy), is_pressed=is_pressed, has_box=(x, y) in self.boxes)

    def _move_box(self, x: int, y: int, to_x: int, to_y: int) -> None:
        source, target, goals = (x, y), (to_x, to_y), self._goals
        self.boxes.remove(source)
        self.boxes.add(target)
        self._cells[y][x] -= _BOX
        self._cells[to_y][to_x] += _BOX
        if source in goals:
            self.boxes_left += 1
        if target in goals:
            self.boxes_left -= 1
        if self._switches:
            self.pressed_switches += (target in self._switches) - (source in self._switches)

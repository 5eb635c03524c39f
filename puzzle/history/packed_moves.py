"""A line of moves at one byte each: the form in which lines are searched, kept as branches and saved.

The two lowest bits are the direction (up, down, left, right). `PUSH` marks a push. `SAME_SCOPE` marks a move
that shares its undo scope with the one before it. Players' files hold these bytes, so their meaning
never changes. A backward line holds the codes of the forward moves that it takes back.
"""

import re
from collections.abc import Iterable, Iterator

from puzzle.engine.backward import mark_pulls
from puzzle.engine.level import Level
from puzzle.engine.move import STEPS, Cell, Move, mark_pushes
from puzzle.engine.solutions.score import Score

PUSH = 4
SAME_SCOPE = 8

PackedMoves = bytes | bytearray

_GLANCE = 64  # most lines part within so many moves, and the rest then need not be read
_DIRECTION_BITS = {step: bits for bits, step in enumerate(STEPS)}
_ANY_PUSH = re.compile(rb"[\x04-\x07\x0c-\x0f]")
_PUSH_CODES = bytes(code for code in range(16) if code & PUSH)
_WITHOUT_SCOPES = bytes(code & ~SAME_SCOPE for code in range(256))


def code_of(move: Move, is_push: bool) -> int:
    bits = _DIRECTION_BITS[move[2:]]
    return bits | PUSH if is_push else bits


def encode(player: Cell, moves: Iterable[Move], *, is_backward: bool = False) -> bytes:
    marked = (mark_pulls if is_backward else mark_pushes)(player, moves)
    return bytes(code_of(move, is_push) for move, is_push in marked)


def decode(player: Cell, codes: PackedMoves, *, is_backward: bool = False) -> Iterator[Move]:
    x, y = player
    for code in codes:
        dx, dy = STEPS[code & 3]
        if is_backward:
            x, y = x - dx, y - dy
        yield (x + dx, y + dy, dx, dy) if code & PUSH else (x, y, dx, dy)
        if not is_backward:
            x, y = x + dx, y + dy


def score_of(level: Level, codes: PackedMoves) -> Score:
    """Returns the score of a line that is known to win."""
    return Score(level, tuple(decode(level.player, codes)), count_pushes(codes))


def next_push(codes: PackedMoves, start: int, end: int) -> int | None:
    match = _ANY_PUSH.search(codes, start, end)
    return match.start() if match else None


def push_indexes(codes: PackedMoves) -> Iterator[int]:
    return map(re.Match.start, _ANY_PUSH.finditer(codes))


def last_push(codes: PackedMoves, end: int) -> int | None:
    index = max(codes.rfind(code, 0, end) for code in _PUSH_CODES)
    return index if index >= 0 else None


def count_pushes(codes: PackedMoves) -> int:
    return len(codes) - len(codes.translate(None, _PUSH_CODES))


def without_scopes(codes: PackedMoves) -> PackedMoves:
    return codes.translate(_WITHOUT_SCOPES)


def common_length(first: PackedMoves, second: PackedMoves) -> int:
    """Returns how many moves the two lines share at their start."""
    length = min(len(first), len(second))
    if first[:_GLANCE] != second[:_GLANCE]:
        length = min(length, _GLANCE)
    difference = int.from_bytes(first[:length]) ^ int.from_bytes(second[:length])
    return length - (difference.bit_length() + 7) // 8

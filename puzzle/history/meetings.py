"""The index that finds where a position meets kept lines.

Two positions **meet** when their boxes are the same, and the player can walk from the first to the second.
A **stay** is the part of a line between two pushes, where the boxes stand still. Whoever can walk to any of
it can walk to its end, and its start can walk to wherever any of it can. So one entry a push is enough.

Boxes are compared by a hash, the sum of a random number for each cell. It only proposes a meeting: whoever
joins two lines puts the result through redo.

Lines are indexed in **pieces** of a fixed length, so that those which begin alike share their entries.
"""

import random
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from puzzle.engine.backward import game_at
from puzzle.engine.level import Level
from puzzle.engine.move import STEPS, Cell
from puzzle.engine.routes.walk import shortest_walk
from puzzle.history.packed_moves import encode, next_push, push_indexes

_PIECE = 512
_BUCKETS = 1024
_ROW = 256  # a cell is numbered y * _ROW + x
_OFFSETS = [dy * _ROW + dx for dx, dy in STEPS] * 64  # by packed move
# A stay's hash, piece, first move and cell. A dict of these would take ten times the room.
_ENTRY = struct.Struct("<QIIi")
_HASH = struct.Struct("<Q")


class Line(NamedTuple):
    """Packed moves, and the position that they start from. `name` is what the player is told it is."""

    player: Cell
    boxes: frozenset[Cell]
    codes: bytes
    is_assisted: bool = False
    name: str = ""
    last_used: int = 0


class Place(NamedTuple):
    """Where the player is after `move` moves of a line."""

    line: Line
    move: int
    player: Cell
    wins: bool
    """Whether the line ends with every box on a goal."""


class Meeting(NamedTuple):
    """A line's position after `move` moves, and the shortest walk from it to the one asked about."""

    line: Line
    move: int
    walk: bytes
    wins: bool


class _Piece(NamedTuple):
    """The lines that have this piece, each with whether it wins, and the hash and the cell at its end."""

    users: list[tuple[Line, bool]]
    boxes_hash: int
    cell: int


class MeetingIndex:
    """A level's kept lines, in named groups. It answers for those that `work` or `finish` has reached."""

    def __init__(self, level: Level) -> None:
        self._level = level
        # 48 bits, so that the sum for the largest board fits in an entry.
        self._numbers: defaultdict[int, int] = defaultdict(partial(random.getrandbits, 48))
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._pieces: list[_Piece] = []
        self._piece_by_hash: dict[int, _Piece] = {}
        self._groups: defaultdict[str, dict[Line, tuple[bool, list[_Piece]]]] = defaultdict(dict)
        self._jobs: dict[str, Iterator[bool]] = {}
        self.revision = 0
        """Goes up whenever a line comes or goes."""

    def keep(self, group: str, lines: Iterable[Line]) -> None:
        """Makes these the group's lines. They are read only as they are indexed, and none twice."""
        self._jobs[group] = self._index_group(self._groups[group], lines)

    @property
    def is_complete(self) -> bool:
        return not self._jobs

    def work(self) -> bool:
        """Indexes about one piece, and returns whether there is more to do."""
        if self._jobs:
            group, job = next(iter(self._jobs.items()))
            if not next(job, False):
                del self._jobs[group]
        return bool(self._jobs)

    def finish(self) -> None:
        while self.work():
            pass

    def ends(self, boxes: Set[Cell]) -> list[Place]:
        """Returns the end of each stay that has these boxes. A position meets those that it can walk to."""
        places = []
        for line, wins, move, cell in self._stays(boxes):
            push = next_push(line.codes, move, len(line.codes))
            end = len(line.codes) if push is None else push
            cell += sum(map(_OFFSETS.__getitem__, line.codes[move:end]))
            places.append(Place(line, end, _cell_at(cell), wins))
        return places

    def behind(self, player: Cell, boxes: Set[Cell]) -> list[Meeting]:
        """Returns the kept positions from which the player can walk here, each the first of its stay."""
        meetings, walks = [], {}
        for line, wins, move, cell in self._stays(boxes):
            if cell not in walks:
                walks[cell] = self._walk(boxes, _cell_at(cell), player)
            if (walk := walks[cell]) is not None:
                meetings.append(Meeting(line, move, walk, wins))
        return meetings

    def _stays(self, boxes: Set[Cell]) -> Iterator[tuple[Line, bool, int, int]]:
        """Yields each stay whose boxes hash as these do: its line, whether that wins, its move and cell."""
        if not self._buckets:
            return
        boxes_hash = self._hash(boxes)
        bucket, wanted, at = self._buckets[boxes_hash % _BUCKETS], _HASH.pack(boxes_hash), -1
        while (at := bucket.find(wanted, at + 1)) >= 0:
            if not at % _ENTRY.size:
                _, piece, move, cell = _ENTRY.unpack_from(bucket, at)
                yield from ((line, wins, move, cell) for line, wins in self._pieces[piece].users)

    def _hash(self, boxes: Set[Cell]) -> int:
        numbers = self._numbers
        return sum([numbers[y * _ROW + x] for x, y in boxes])

    def _walk(self, boxes: Set[Cell], start: Cell, end: Cell) -> bytes | None:
        if start not in self._level.floor:  # a damaged line may lead anywhere
            return None
        walk, _ = shortest_walk(game_at(self._level, start, boxes), end)
        return None if walk is None else encode(start, walk)

    def _index_group(
        self, kept: dict[Line, tuple[bool, list[_Piece]]], lines: Iterable[Line]
    ) -> Iterator[bool]:
        gone = set(kept)
        for line in lines:
            gone.discard(line)
            if line not in kept:
                pieces, (x, y) = [], line.player
                piece = _Piece([], self._hash(line.boxes), y * _ROW + x)
                for start in range(0, len(line.codes) or 1, _PIECE):
                    piece = self._piece_after(piece, start, line.codes[start : start + _PIECE])
                    pieces.append(piece)
                    yield True
                user = line, piece.boxes_hash == self._hash(self._level.goals)
                for piece in pieces:
                    piece.users.append(user)
                kept[line] = user[1], pieces
                self.revision += 1
            yield True
        for line in gone:
            wins, pieces = kept.pop(line)
            for piece in pieces:
                piece.users.remove((line, wins))
            self.revision += 1

    def _piece_after(self, before: _Piece, start: int, codes: bytes) -> _Piece:
        """Returns the piece that has these moves from move `start` on, and indexes it if it is new."""
        _, boxes_hash, cell = before
        key = hash((start, boxes_hash, cell, codes))
        if key not in self._piece_by_hash:
            numbers, buckets, number, pack = self._numbers, self._buckets, len(self._pieces), _ENTRY.pack
            cells = list(accumulate(map(_OFFSETS.__getitem__, codes), initial=cell))
            if not start:
                buckets[boxes_hash % _BUCKETS] += pack(boxes_hash, number, 0, cell)
            for index in push_indexes(codes):
                box = cells[index + 1]
                boxes_hash = (boxes_hash + numbers[2 * box - cells[index]] - numbers[box]) % 2**64
                buckets[boxes_hash % _BUCKETS] += pack(boxes_hash, number, start + index + 1, box)
            self._pieces.append(_Piece([], boxes_hash, cells[-1]))
            self._piece_by_hash[key] = self._pieces[-1]
        return self._piece_by_hash[key]


def _cell_at(number: int) -> Cell:
    return number % _ROW, number // _ROW

"""Periodic copies of the whole position, which let a seek skip most of a long history."""

import re
import struct
from collections import Counter

import zstandard

from puzzle.engine.game import Checkpoint, Game

INTERVAL = 1024
_PLAYER = struct.Struct("BB")
_BOX = re.compile(b"\x01")


class Checkpoints:
    """The positions after every `INTERVAL` moves of a line, from move 0 up with no gaps.

    Each is compressed with the starting position as dictionary, so it costs only what has moved since. Equal
    positions share one copy, which goes when the last checkpoint that refers to it does.
    """

    def __init__(self, game: Game) -> None:
        """The game must be at move 0."""
        self._level = game.level
        start = _position_bytes(game)
        self._dictionary = zstandard.ZstdCompressionDict(start, zstandard.DICT_TYPE_RAWCONTENT)
        self._kept: list[tuple[bytes, int]] = []
        self._copies: dict[bytes, bytes] = {}
        self._references: Counter[bytes] = Counter()
        self._keep(game)

    def seek(self, game: Game, moves: int) -> None:
        """Does what `game.seek` does, from the nearest checkpoint, and keeps those that it passes."""
        moves = max(0, min(moves, game.moves + len(game.redo_stack)))
        index = min(moves // INTERVAL, len(self._kept) - 1)
        is_past_the_last = game.moves > len(self._kept) * INTERVAL
        # Single redos can leave the last checkpoint behind. A long seek goes back for the missing ones.
        if abs(moves - game.moves) > INTERVAL + (0 if is_past_the_last else moves - index * INTERVAL):
            game.restore(self._checkpoint(index))
        while game.moves <= (stop := len(self._kept) * INTERVAL) <= moves:
            game.seek(stop)
            if game.moves != stop:  # redo refused a record
                break
            self._keep(game)
        game.seek(moves)

    def drop_after(self, game: Game) -> None:
        """Forgets the checkpoints from the present move on. Call it when the line changes there."""
        while len(self._kept) > 1 and (len(self._kept) - 1) * INTERVAL >= game.moves:
            data, _ = self._kept.pop()
            self._references[data] -= 1
            if not self._references[data]:
                del self._references[data], self._copies[data]
        if game.moves == len(self._kept) * INTERVAL:
            self._keep(game)

    def _keep(self, game: Game) -> None:
        compressed = zstandard.ZstdCompressor(dict_data=self._dictionary).compress(_position_bytes(game))
        data = bytes(memoryview(compressed))  # compress() returns an oversized buffer
        data = self._copies.setdefault(data, data)
        self._references[data] += 1
        self._kept.append((data, game.pushes))

    def _checkpoint(self, index: int) -> Checkpoint:
        data, pushes = self._kept[index]
        plain = zstandard.ZstdDecompressor(dict_data=self._dictionary).decompress(data)
        width = self._level.width
        cells = self._level.width * self._level.height
        boxes = {divmod(box.start(), width)[::-1] for box in _BOX.finditer(plain, 0, cells)}
        return Checkpoint(index * INTERVAL, pushes, _PLAYER.unpack_from(plain, cells), boxes)


def _position_bytes(game: Game) -> bytes:
    """Returns a byte for each cell, which is 1 for a box, and then the player's cell."""
    width = game.level.width
    cells = bytearray(width * game.level.height)
    for x, y in game.boxes:
        cells[y * width + x] = 1
    return bytes(cells) + _PLAYER.pack(*game.player)

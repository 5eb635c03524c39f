"""A game with all that surrounds its two stacks.

The **line** is every move on both stacks, oldest first. A **scope** is a run of moves that undo takes back
together, such as one mouse gesture. A **branch** is a line that left the stacks and was put on the shelf.
A line is **assisted** when it continues moves that are not the player's own.

`codes` mirrors the line at a byte a move, and holds the scope marks. Change the game only through this class,
so that the two stay alike.
"""

import struct
import sys
from collections.abc import Iterable

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Direction, Move, shared
from puzzle.history import packed_moves as line
from puzzle.history.branches import Shelf
from puzzle.history.checkpoints import CompressedCheckpoints
from puzzle.history.packed_moves import JOINED, Codes

_POINTER_BYTES = struct.calcsize("P")


class History:
    def __init__(self, level: Level) -> None:
        self._checkpoints = CompressedCheckpoints(level)
        self.game = Game(level, self._checkpoints)
        self.codes = bytearray()
        self.shelf = Shelf()
        self.is_assisted = False
        self._is_hinted = False
        self.revision = 0
        """Goes up with every change to the line, the position or the shelf."""
        self.unchanged_moves = 0
        """Whoever saves the line sets this to its length, and a change lowers it."""

    def step(self, direction: Direction, *, is_joined: bool = False) -> bool:
        """A step that retraces the redo stack is a redo, so the rest of the line is kept."""
        game, index, pushes = self.game, self.game.moves, self.game.pushes
        move = game.move_for(direction)
        # At move 0 the player starts afresh, even where there is only one way to begin.
        starts_clean_line = index == 0 and self.is_assisted and not self._is_hinted
        if game.redo_stack and game.redo_stack[-1] == move and not starts_clean_line:
            game.redo()
        elif game.step(direction):
            self._discard_from(index)
            self.is_assisted &= not starts_clean_line
        else:
            return False
        self._is_hinted = False
        code = line.code_of(move, game.pushes > pushes) | JOINED * is_joined
        if self.codes[index : index + 1] != bytes([code]):
            self.codes[index : index + 1] = [code]
            self.unchanged_moves = min(self.unchanged_moves, index)
        self.revision += 1
        return True

    def gesture(self, moves: Iterable[Move]) -> None:
        """Make the moves as one scope. `moves` may look at the game as it goes."""
        for index, move in enumerate(moves):
            if not self.step(Direction(move[2:]), is_joined=index > 0):
                break

    def seek(self, moves: int) -> None:
        before = self.game.moves
        self.game.seek(moves)
        self.revision += self.game.moves != before

    def scope_start(self) -> int:
        """Where undo leads."""
        index = max(0, self.game.moves - 1)
        while index and self.codes[index] & JOINED:
            index -= 1
        return index

    def scope_end(self) -> int:
        """Where redo leads."""
        index = self.game.moves + 1
        while index < len(self.codes) and self.codes[index] & JOINED:
            index += 1
        return index

    def before_last_push(self) -> int:
        return line.last_push(self.codes, self.game.moves) or 0

    def after_next_push(self) -> int:
        index = line.next_push(self.codes, self.game.moves, len(self.codes))
        return len(self.codes) if index is None else index + 1

    def take_line(self, codes: Codes, position: int, *, is_assisted: bool) -> bool:
        """Put another line on the stacks. Returns False, and keeps the legal part, if redo refuses a move."""
        game, fork = self.game, line.common_length(self.codes, codes)
        self._discard_from(0 if is_assisted != self.is_assisted else fork)
        game.seek(fork)
        game.clear_redo()
        game.feed(list(map(shared, line.decode(game.player, codes[fork:]))))
        game.seek(len(codes))
        game.clear_redo()
        self.codes[:] = codes[: game.moves]
        self.is_assisted = is_assisted
        game.seek(position)
        self.revision += 1
        return len(self.codes) == len(codes)

    def mark_assisted(self, *, next_move_too: bool = False) -> None:
        """After a hint at the start, not even a move from there begins a clean line."""
        self._is_hinted = next_move_too and not self.game.moves
        self.revision += not self.is_assisted
        self.is_assisted = True

    def switch_to(self, branch_id: int) -> None:
        branch = self.shelf.branches[branch_id]
        codes = self.shelf.line(branch_id)
        self.shelf.rename(branch_id, branch.name)  # which makes it the latest used
        self.take_line(codes, branch.position, is_assisted=branch.is_assisted)

    def name_line(self, name: str, branch_id: int | None = None) -> None:
        """Bookmark a branch, or with none the present line and position."""
        if branch_id is not None:
            self.shelf.rename(branch_id, name)
        elif name:
            self.shelf.add(self.codes, self.is_assisted, name, self.game.moves)
        self.revision += 1

    def is_own_work(self, codes: Codes) -> bool:
        """Whether the player has made these very moves without help."""
        known = [
            self.shelf.line(branch.id) for branch in self.shelf.branches.values() if not branch.is_assisted
        ]
        known += [] if self.is_assisted else [bytes(self.codes)]
        return any(line.without_scopes(own).startswith(line.without_scopes(codes)) for own in known)

    def footprint(self) -> int:
        """The bytes held by the stacks' entries, the codes, the checkpoints and the shelf."""
        stacks = _POINTER_BYTES * len(self.codes)
        return stacks + sys.getsizeof(self.codes) + self._checkpoints.footprint() + self.shelf.footprint()

    def _discard_from(self, index: int) -> None:
        """Walking alone is not worth keeping."""
        if line.next_push(self.codes, index, len(self.codes)) is not None:
            self.shelf.add(self.codes, self.is_assisted)
        del self.codes[index:]
        self.unchanged_moves = min(self.unchanged_moves, index)

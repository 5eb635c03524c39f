"""A game with all that surrounds its two stacks.

The **line** is every move on both stacks, oldest first. A **scope** is a run of moves that undo takes back
together, such as one mouse gesture. A **branch** is a line that left the stacks and was kept.
A line is **assisted** when it continues moves that are not the player's own.
To **rejoin** is to put the rest of a kept line, which the end of this one meets, on the redo stack.
A backward game has a history like any other, in which a push is a pull.

Every decision about undo and redo is made here. The browser's `history.js` makes the same ones, and
`tests/cases/history.json` holds the two together. A history with no `kept_lines` does not rejoin.

`packed_moves` mirrors the line at a byte a move, and holds the scope marks. Change the game only through
`History`, so that the two stay alike.
"""

from collections.abc import Iterable

from puzzle.engine.backward import new_game
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Direction, Move, intern_move
from puzzle.engine.refusals import explain_tiles
from puzzle.history import packed_moves
from puzzle.history.branches import Branches, Restart
from puzzle.history.checkpoints import Checkpoints
from puzzle.history.packed_moves import PUSH, SAME_SCOPE, PackedMoves
from puzzle.history.rejoining import KeptLines, Rest


class History:
    """A game with its scopes, checkpoints and branches."""

    def __init__(self, level: Level, *, is_backward: bool = False) -> None:
        self.game = new_game(level, is_backward=is_backward)
        self._checkpoints = Checkpoints(self.game)
        self.packed_moves = bytearray()
        self.branches = Branches()
        self.is_assisted = False
        self._is_hinted = False
        self.kept_lines: KeptLines | None = None
        self._rest: tuple[int, Rest | None] | None = None  # with the index's revision that it is for
        self.revision = 0
        """Goes up with every change to the line, the position or the branches."""
        self.saved_prefix_length = 0
        """How many moves of the line are as they were at `mark_saved`."""

    def mark_saved(self) -> None:
        self.saved_prefix_length = len(self.packed_moves)

    def mark_unsaved(self) -> None:
        self.saved_prefix_length = 0

    @property
    def goes_on_assisted(self) -> bool:
        """Whether the next step would be on an assisted line."""
        return self.is_assisted and not self.starts_clean_line

    @property
    def starts_clean_line(self) -> bool:
        """Whether a step would leave an assisted line. At move 0 it does, even by the only way to begin."""
        return not self.game.moves and self.is_assisted and not self._is_hinted

    def step(self, direction: Direction, *, continues_scope: bool = False) -> bool:
        return self.make(self.game.move_for(direction), continues_scope=continues_scope)

    def make(self, move: Move, *, continues_scope: bool = False) -> bool:
        """Makes a move, and returns whether it was legal. One that retraces the redo stack is a redo."""
        game, index, pushes = self.game, self.game.moves, self.game.pushes
        starts_clean_line, offered = self.starts_clean_line, None if game.redo_stack else self._rest
        if game.redo_stack and game.redo_stack[-1] == move and not starts_clean_line:
            game.redo()
        elif game.make(move):
            self._checkpoints.drop_after(game)
            self._discard_from(index)
            if starts_clean_line:
                self.is_assisted = False
        else:
            return False
        self._is_hinted, self.branches.undone_restarts = False, []
        code = packed_moves.code_of(move, game.pushes > pushes)
        if offered and offered[1] and offered[1].codes[0] == code and not code & PUSH:
            self._rest = offered[0], offered[1].after_a_step()  # a walk along it finds nothing better
        if continues_scope:
            code |= SAME_SCOPE
        if self.packed_moves[index : index + 1] != bytes([code]):
            self.packed_moves[index : index + 1] = [code]
            self.saved_prefix_length = min(self.saved_prefix_length, index)
        self.revision += 1
        return True

    def make_or_undo(self, move: Move) -> bool:
        """Does what `make` does, except that a legal walk which reverses a walk undoes it."""
        game, (x, y, dx, dy) = self.game, move
        reverses = game.moves and game.undo_stack[-1] == (x + dx, y + dy, -dx, -dy)
        if not reverses or self.packed_moves[game.moves - 1] & PUSH:
            return self.make(move)
        if is_legal := not explain_tiles(game, move):
            self.seek(game.moves - 1)
        return is_legal

    def gesture(self, moves: Iterable[Move]) -> None:
        """Makes the moves as one scope. `moves` may look at the game as it goes."""
        for index, move in enumerate(moves):
            if not self.make(move, continues_scope=index > 0):
                break

    def seek(self, moves: int) -> None:
        before = self.game.moves
        self._checkpoints.seek(self.game, moves)
        if self.game.moves != before:
            self.revision += 1

    @property
    def can_restart(self) -> bool:
        """Whether a restart would change anything. At move 0 it gives up a hint."""
        return bool(self.game.moves) or self._is_hinted

    def restart(self) -> None:
        """Rewinds to move 0, and notes where from."""
        restart, restarts = Restart(None, self.game.moves), self.branches.restarts
        if restart.position and restarts[-1:] != [restart]:
            restarts.append(restart)
        self._is_hinted, self.branches.undone_restarts = False, []
        self.revision += 1
        self.seek(0)

    def undo(self, *, is_held: bool = False, by_scope: bool = True) -> None:
        """Takes back a scope, or at move 0 a restart. Only a fresh press does that, so a held key stops."""
        if self.can_undo_restart and not is_held:
            self._undo_restart()
        elif index := self.game.moves:
            while by_scope and index > 1 and self.packed_moves[index - 1] & SAME_SCOPE:
                index -= 1
            self.seek(index - 1)

    def redo(self, *, is_held: bool = False, by_scope: bool = True) -> None:
        """Makes a scope again, or else an undone restart, or else rejoins. A held key stops before those."""
        if not self.can_redo_restart:
            if not is_held:
                self._rejoin()
            index = self.game.moves + 1
            while by_scope and index < len(self.packed_moves) and self.packed_moves[index] & SAME_SCOPE:
                index += 1
            self.seek(index)
        elif not is_held:
            self._redo_restart()

    def undo_push(self) -> None:
        """Goes back to before the last push."""
        self.seek(packed_moves.last_push(self.packed_moves, self.game.moves) or 0)

    def redo_push(self, *, is_held: bool = False) -> None:
        """Goes on to after the next push. Only a fresh press rejoins."""
        if not is_held:
            self._rejoin()
        index = packed_moves.next_push(self.packed_moves, self.game.moves, len(self.packed_moves))
        self.seek(len(self.packed_moves) if index is None else index + 1)

    def redo_all(self) -> None:
        self._rejoin()
        self.seek(len(self.packed_moves))

    def seek_or_rejoin(self, moves: int) -> None:
        """Does what `seek` does, and past the end of the line goes on along its `rest`."""
        self.seek(moves)
        if moves > len(self.packed_moves):
            self._rejoin()
            self.seek(moves)

    def _rejoin(self) -> None:
        if rest := self.find_rest():
            self.rejoin(rest)

    def find_rest(self, *, own_only: bool = False) -> Rest | None:
        """With nothing to redo, returns what there is to rejoin once every kept line is indexed."""
        if not self.kept_lines or self.game.redo_stack:
            return None
        self.kept_lines.finish(self.branches)
        return self.kept_lines.rest_from(self.game, own_only=own_only)

    def rejoin(self, rest: Rest) -> None:
        """Puts a rest that `find_rest` gave on the redo stack."""
        codes, position = self.packed_moves + rest.codes, self.game.moves
        if rest.line.is_assisted:
            self.take_assisted_line(codes, position)
        else:
            self.replace_line(codes, position, is_assisted=self.goes_on_assisted)

    @property
    def rest(self) -> Rest | None:
        """What rejoining would add to the line. It is found at the line's end, and outlasts an undo."""
        if not (kept := self.kept_lines):
            return None
        if not self._rest or self._rest[0] != kept.index.revision:
            self._rest = None if self.game.redo_stack else (kept.index.revision, kept.rest_from(self.game))
        return self._rest[1] if self._rest else None

    @property
    def can_rejoin(self) -> bool:
        return not self.game.redo_stack and self.rest is not None

    @property
    def can_undo(self) -> bool:
        return bool(self.game.moves or self.branches.restarts)

    @property
    def can_redo(self) -> bool:
        return bool(self.game.redo_stack) or self.can_redo_restart or self.can_rejoin

    @property
    def can_undo_restart(self) -> bool:
        return not self.game.moves and bool(self.branches.restarts)

    @property
    def can_redo_restart(self) -> bool:
        return any(undone.position == self.game.moves for undone in self.branches.undone_restarts[-1:])

    def _undo_restart(self) -> None:
        """Returns to the line and the move from which the latest restart was made."""
        branch_id, position = self.branches.restarts.pop()
        self.revision += 1
        if branch_id is None:
            self.seek(position)
            return
        codes, undone = self.branches.line(branch_id), self.branches.undone_restarts
        if not codes.startswith(self.packed_moves):
            undone.append(Restart(self._keep_line(), position))
        self.replace_line(codes, position, is_assisted=self.branches.by_id[branch_id].is_assisted)
        self.branches.undone_restarts = undone

    def _redo_restart(self) -> None:
        """Restarts again, on the line that undoing the restart left."""
        *earlier, (branch_id, _) = self.branches.undone_restarts
        assert branch_id is not None
        self.restart()
        is_assisted = self.branches.by_id[branch_id].is_assisted
        self.replace_line(self.branches.line(branch_id), 0, is_assisted=is_assisted)
        self.branches.undone_restarts = earlier

    def replace_line(self, codes: PackedMoves, position: int, *, is_assisted: bool) -> bool:
        """Puts another line on the stacks, and keeps the old one even if it is a mere walk.

        Returns False, and keeps the legal part, if redo refuses a move.
        """
        game = self.game
        fork = packed_moves.common_length(self.packed_moves, codes)
        if fork < len(self.packed_moves):
            self._keep_line()
        self._discard_from(0 if is_assisted != self.is_assisted else fork)
        self._checkpoints.seek(game, fork)
        game.clear_redo()
        self._checkpoints.drop_after(game)
        moves = packed_moves.decode(game.player, codes[fork:], is_backward=game.is_backward)
        game.feed(list(map(intern_move, moves)))
        self._checkpoints.seek(game, len(codes))
        game.clear_redo()
        self.packed_moves[:] = codes[: game.moves]
        self.is_assisted, self._is_hinted, self.branches.undone_restarts = is_assisted, False, []
        self._checkpoints.seek(game, position)
        self.revision += 1
        return len(self.packed_moves) == len(codes)

    def take_assisted_line(self, codes: PackedMoves, position: int) -> None:
        """Puts an assisted line on the stacks. An unassisted one is kept, to reopen where it was left."""
        if not self.is_assisted:
            self._keep_line(self.game.moves or None)
        self.replace_line(codes, position, is_assisted=True)

    def mark_assisted(self, *, next_move_too: bool = False) -> None:
        """Marks the line assisted, and keeps it as it was in a branch.

        `next_move_too` stops the first move from clearing the mark.
        """
        self._is_hinted = next_move_too and not self.game.moves
        if not self.is_assisted:
            self._keep_line(self.game.moves or None)
            self.revision += 1
        self.is_assisted = True

    def switch_to(self, branch_id: int) -> None:
        branch = self.branches.by_id[branch_id]
        codes = self.branches.line(branch_id)
        self.branches.rename(branch_id, branch.name)  # which makes it the latest used
        if self.game.moves > packed_moves.common_length(self.packed_moves, codes):
            self._keep_line(self.game.moves)  # so that switching back returns to this move
        self.replace_line(codes, branch.position, is_assisted=branch.is_assisted)

    def delete_branch(self, branch_id: int) -> None:
        self.branches.remove(branch_id)
        self.revision += 1

    def name_line(self, name: str, branch_id: int | None = None) -> None:
        """Bookmarks a branch, or with no `branch_id` the present line and position."""
        if branch_id is not None:
            self.branches.rename(branch_id, name)
        elif name:
            self.branches.add(self.packed_moves, self.is_assisted, name, self.game.moves)
        self.revision += 1

    def game_after(self, codes: PackedMoves) -> Game:
        """Returns a new game of the same direction, in which these moves have been made."""
        game = self.game
        moves = packed_moves.decode(game.level.player, codes, is_backward=game.is_backward)
        return type(game).after(game.level, list(moves))

    def is_own_work(self, codes: PackedMoves) -> bool:
        """Whether the player has made these very moves without help."""
        known = [
            self.branches.line(branch.id) for branch in self.branches.by_id.values() if not branch.is_assisted
        ]
        known += [] if self.is_assisted else [bytes(self.packed_moves)]
        return any(
            packed_moves.without_scopes(own).startswith(packed_moves.without_scopes(codes)) for own in known
        )

    def _discard_from(self, index: int) -> None:
        """Cuts the line here, and keeps the old one as a branch if the cut part has a push or a restart."""
        has_push = packed_moves.next_push(self.packed_moves, index, len(self.packed_moves)) is not None
        if has_push or any(
            each.branch_id is None and each.position > index for each in self.branches.restarts
        ):
            self._keep_line()
        del self.packed_moves[index:]
        self._rest = None
        self.saved_prefix_length = min(self.saved_prefix_length, index)

    def _keep_line(self, position: int | None = None) -> int | None:
        """Keeps the line as a branch, to which its restarts then lead, and returns its id."""
        if not self.packed_moves:
            return None
        kept = self.branches.add(self.packed_moves, self.is_assisted, position=position)
        self.branches.restarts = [Restart(branch_id or kept, at) for branch_id, at in self.branches.restarts]
        return kept

"""A level's two histories, forward and backward, and the solution that they give where they meet."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.move import Cell
from puzzle.engine.routes.walk import walk_to
from puzzle.history.history import History
from puzzle.history.meetings import Line
from puzzle.history.packed_moves import PUSH, PackedMoves, decode, encode, next_push, without_scopes
from puzzle.history.rejoining import KeptLines

_BACKWARD_LINE = "your backward line"


class Join(NamedTuple):
    """The packed moves of a solution. Those from `forward_moves` on were played backwards."""

    codes: bytes
    forward_moves: int
    is_assisted: bool


class BothEnds:
    """Two histories, of which one is `present`. The other stands still, so its lines can be indexed."""

    def __init__(self, forward: History, backward: History, kept_lines: KeptLines) -> None:
        self.forward, self.backward, self._kept_lines = forward, backward, kept_lines
        self._level = forward.game.level
        self.play(is_backward=False)

    def play(self, *, is_backward: bool) -> None:
        """Makes this direction the present one."""
        self.present, self.other = self.of(is_backward), self.of(not is_backward)
        self._join: tuple[int, Join | None] = (-1, None)  # with the revision that it is for
        level, forward = self._level, self.forward
        line = Line(level.player, level.boxes, bytes(forward.packed_moves), forward.is_assisted)
        # The level's start is a position of the player's own, whatever line goes on from it.
        lines = [Line(level.player, level.boxes, b""), line] if is_backward else _lines_of(self.backward)
        self._kept_lines.index.keep("other direction", lines)

    def of(self, is_backward: bool) -> History:
        return self.backward if is_backward else self.forward

    @property
    def other_boxes(self) -> frozenset[Cell]:
        """Where the other direction has the boxes. A won game is nothing to aim at, so its start serves."""
        game = self.other.game
        return self._level.boxes if game.solved else game.boxes

    @property
    def join(self) -> Join | None:
        """What `find_join` returns, but None while lines are being indexed, so that no frame waits."""
        return self.find_join() if self._kept_lines.index.is_complete else None

    def find_join(self) -> Join | None:
        """Returns the shortest solution through here and the other direction. Own work comes first."""
        if self._join[0] != self.present.revision:
            joins = (each for each in self._joins() if len(each.codes) <= MAX_MOVES)
            best = min(joins, key=lambda each: (each.is_assisted, len(each.codes)), default=None)
            self._join = self.present.revision, best
        return self._join[1]

    def take(self, join: Join) -> bool:
        """Makes the solution the forward line, at its end. Returns False if redo does not win with it."""
        if is_won := self.forward.game_after(join.codes).solved:
            self.forward.replace_line(join.codes, len(join.codes), is_assisted=join.is_assisted)
            self.play(is_backward=False)
        return is_won

    def _joins(self) -> Iterator[Join]:
        game, index = self.present.game, self._kept_lines.index
        has_backward_line = self.backward.packed_moves or self.backward.branches.by_id
        if not has_backward_line or game.solved or (game.is_backward and not game.pushes):
            return
        self._kept_lines.finish(self.forward.branches)
        if game.is_backward:
            for line, move, walk, _ in index.behind(game.player, game.boxes):
                yield self._joined(line.codes[:move] + walk, _forwards(self._made), line)
            return
        for line, move, cell, _ in index.ends(game.boxes):
            if line.name == _BACKWARD_LINE and (steps := walk_to(game, cell)) is not None:
                yield self._joined(self._made + encode(game.player, steps), line.codes[move:], line)

    @property
    def _made(self) -> bytes:
        return bytes(self.present.packed_moves[: self.present.game.moves])

    def _joined(self, opening: bytes, ending: bytes, met: Line) -> Join:
        return Join(opening + ending, len(opening), self.present.is_assisted or met.is_assisted)


def _lines_of(backward: History) -> Iterator[Line]:
    """Yields each backward line that has a pull, as a forward line from where it ends."""
    level, branches = backward.game.level, backward.branches
    kept = ((branches.line(each.id), each.is_assisted) for each in list(branches.by_id.values()))
    for codes, is_assisted in chain([(bytes(backward.packed_moves), backward.is_assisted)], kept):
        if forwards := _forwards(codes):
            yield Line(*_end_of(level, codes), forwards, is_assisted, _BACKWARD_LINE)


def _forwards(codes: PackedMoves) -> bytes:
    """Returns the forward moves that a backward line took back, which leave out its jump."""
    first_pull = next_push(codes, 0, len(codes))
    return b"" if first_pull is None else bytes(without_scopes(codes[first_pull:])[::-1])


def _end_of(level: Level, codes: PackedMoves) -> tuple[Cell, frozenset[Cell]]:
    """Returns where a backward line leaves the player and the boxes. It is many times quicker than redo."""
    (player_x, player_y), boxes = level.player, set(level.goals)
    for code, (x, y, dx, dy) in zip(codes, decode(level.player, codes, is_backward=True), strict=True):
        player_x, player_y = player_x - dx, player_y - dy
        if code & PUSH:
            boxes ^= {(x + dx, y + dy), (x, y)}
    return (player_x, player_y), frozenset(boxes)

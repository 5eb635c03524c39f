"""A level's two histories, forward and backward, and the solution that they give where they meet."""

from collections.abc import Iterator
from itertools import islice

from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.move import Cell
from puzzle.engine.routes.walk import walk_to
from puzzle.history.backward_lines import BACKWARD_LINE, Join, all_lines, forward_lines, search_for_join
from puzzle.history.history import History
from puzzle.history.meetings import Line
from puzzle.history.packed_moves import count_pushes, encode
from puzzle.history.rejoining import KeptLines

_WORK_IN_A_SLICE = 64  # a few milliseconds


class BothEnds:
    """Two histories, of which one is `present`. The other stands still, so its lines can be indexed."""

    def __init__(self, forward: History, backward: History, kept_lines: KeptLines) -> None:
        self.forward, self.backward, self._kept_lines = forward, backward, kept_lines
        self._level = forward.game.level
        self._search: Iterator[Join | None] | None = None
        self.found: Join | None = None
        """What the last search of all the lines came to."""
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

    def start_search(self) -> None:
        """Starts to look for a meeting anywhere on the lines, and not only where the player stands."""
        self._search = search_for_join(self.forward, self.backward) if self._has_backward_line else None

    @property
    def is_searching(self) -> bool:
        return self._search is not None

    def search(self) -> None:
        """Does a slice of any search that fits between two frames."""
        if done := list(islice(self._search or (), _WORK_IN_A_SLICE)):
            self.found = done[-1]
        if len(done) < _WORK_IN_A_SLICE:
            self._search = None

    @property
    def _has_backward_line(self) -> bool:
        return bool(self.backward.packed_moves or self.backward.branches.by_id)

    def _joins(self) -> Iterator[Join]:
        game, index = self.present.game, self._kept_lines.index
        if not self._has_backward_line or game.solved or (game.is_backward and not game.pushes):
            return
        self._kept_lines.finish(self.forward.branches)
        if game.is_backward:
            ending = b""  # read only at a meeting, and then once
            for line, move, walk, _ in index.behind(game.player, game.boxes):
                if game.boxes != self._level.goals or not count_pushes(line.codes[:move]):  # or it has won
                    ending = ending or self._ending()
                    yield self._joined(line.codes[:move] + walk, ending, line)
            return
        for line, move, cell, _ in index.ends(game.boxes):
            if line.name == BACKWARD_LINE and (steps := walk_to(game, cell)) is not None:
                yield self._joined(self._made + encode(game.player, steps), line.codes[move:], line)

    @property
    def _made(self) -> bytes:
        return bytes(self.present.packed_moves[: self.present.game.moves])

    def _ending(self) -> bytes:
        *_, line = forward_lines(self._level, self._made, is_assisted=False)
        return line.codes

    def _joined(self, opening: bytes, ending: bytes, met: Line) -> Join:
        return Join(opening + ending, len(opening), self.present.is_assisted or met.is_assisted)


def _lines_of(backward: History) -> Iterator[Line]:
    for codes, is_assisted in all_lines(backward):
        yield from forward_lines(backward.game.level, codes, is_assisted)

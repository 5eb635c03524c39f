"""Backward lines read as forward ones, and the search for any that already meet a forward line."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_MOVES
from puzzle.history.branches import Branches
from puzzle.history.history import History
from puzzle.history.meetings import Line, MeetingIndex
from puzzle.history.packed_moves import PUSH, count_pushes, decode, without_scopes

BACKWARD_LINE = "your backward line"


class Join(NamedTuple):
    """The packed moves of a solution. Those from `forward_moves` on were played backwards."""

    codes: bytes
    forward_moves: int
    is_assisted: bool


def all_lines(history: History) -> Iterator[tuple[bytes, bool]]:
    """Yields the present line and every branch, each with whether it is assisted."""
    branches = Branches(history.branches.by_id.values())  # a copy, since play goes on between two lines
    yield bytes(history.packed_moves), history.is_assisted
    for branch in branches.by_id.values():
        yield branches.line(branch.id), branch.is_assisted


def forward_lines(level: Level, codes: bytes, is_assisted: bool) -> Iterator[Line]:
    """Yields the forward moves that a backward line took back, from where it ends to the win.

    The jump is left out. A line that puts every box back on a goal and pulls again gives a line each time,
    since forward play would have won there. This is many times quicker than redo.
    """
    (player_x, player_y), boxes, first_pull = level.player, set(level.goals), None

    def up_to(end: int) -> Iterator[Line]:
        if first_pull is not None:
            forwards = bytes(without_scopes(codes[first_pull:end])[::-1])
            yield Line((player_x, player_y), frozenset(boxes), forwards, is_assisted, BACKWARD_LINE)

    for index, (x, y, dx, dy) in enumerate(decode(level.player, codes, is_backward=True)):
        if codes[index] & PUSH:
            if boxes == level.goals:
                yield from up_to(index)
                first_pull = index
            boxes ^= {(x + dx, y + dy), (x, y)}
        player_x, player_y = player_x - dx, player_y - dy
    yield from up_to(len(codes))


def search_for_join(forward: History, backward: History) -> Iterator[Join | None]:
    """Yields None after each slice of work, and at last the shortest join of two unassisted lines, if any.

    Play notices a meeting as it is made. This finds those between lines that were imported or restored.
    It gives nothing if a forward line wins already.
    """
    level, best = forward.game.level, None
    index = MeetingIndex(level)
    own = (
        Line(level.player, level.boxes, codes) for codes, is_assisted in all_lines(forward) if not is_assisted
    )
    index.keep("forward", chain([Line(level.player, level.boxes, b"")], own))
    while index.work():
        yield None
    if any(place.wins and count_pushes(place.line.codes) for place in index.ends(level.goals)):
        return
    for codes, is_assisted in all_lines(backward):
        for line in () if is_assisted else forward_lines(level, codes, is_assisted):
            boxes = set(line.boxes)
            for move, (x, y, dx, dy) in enumerate(decode(line.player, line.codes)):
                if line.codes[move] & PUSH:
                    for met, at, walk, _ in index.behind((x - dx, y - dy), boxes):
                        length = at + len(walk) + len(line.codes) - move
                        if length < (len(best.codes) if best else MAX_MOVES + 1):
                            best = Join(met.codes[:at] + walk + line.codes[move:], at + len(walk), False)
                    boxes ^= {(x, y), (x + dx, y + dy)}
                    yield None
    yield best

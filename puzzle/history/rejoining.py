"""Choosing the kept line that goes on from a position, among a level's branches and solutions."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.move import STEPS
from puzzle.history.branches import Branch, Branches
from puzzle.history.meetings import Line, Meeting, MeetingIndex
from puzzle.history.packed_moves import SAME_SCOPE, last_push, next_push

_WORK_IN_A_SLICE = 32  # a few milliseconds


class Rest(NamedTuple):
    """The moves that would follow a kept line from here, the walk to it included."""

    line: Line
    codes: bytes
    wins: bool


class KeptLines:
    """The lines that can be rejoined. Branches are followed, and any others are given to `index`."""

    def __init__(self, level: Level) -> None:
        self.index = MeetingIndex(level)
        self._level = level
        self._branches: dict[int, Branch] = {}

    def work(self, branches: Branches) -> None:
        """Indexes a slice that fits between two frames."""
        self._follow(branches)
        for _ in range(_WORK_IN_A_SLICE):
            if not self.index.work():
                break

    def finish(self, branches: Branches) -> None:
        self._follow(branches)
        self.index.finish()

    def rest_from(self, game: Game) -> Rest | None:
        """Returns the rest that wins in the fewest moves, or else that of the latest used line."""
        if game.solved or not (meetings := self.index.ahead(game.player, game.boxes)):
            return None
        worthwhile = [each for each in _worthwhile(meetings) if game.moves + _length(each) <= MAX_MOVES]
        if not worthwhile:
            return None
        line, move, walk, wins = meeting = min(worthwhile, key=_rank)
        length = _length(meeting)
        if len(walk) <= move and _is_same_way(line.codes[move - len(walk) : move], walk):
            codes = line.codes[move - len(walk) :]  # so that following a line makes no variant of it
        else:
            codes = bytes(code | SAME_SCOPE for code in walk) + line.codes[move:]
        return Rest(line, bytes([codes[0] & ~SAME_SCOPE]) + codes[1:length], wins)

    def _follow(self, branches: Branches) -> None:
        if branches.by_id != self._branches:
            self._branches = dict(branches.by_id)
            self.index.keep("branches", self._lines_of(Branches(self._branches.values())))

    def _lines_of(self, branches: Branches) -> Iterator[Line]:
        """Yields the latest used first, since that is the likeliest to be met."""
        level = self._level
        for branch in sorted(branches.by_id.values(), key=lambda branch: -branch.last_used):
            name = f"“{branch.name}”" if branch.name else "a branch"
            codes = branches.line(branch.id)
            yield Line(level.player, level.boxes, codes, branch.is_assisted, name, branch.last_used)


def _worthwhile(meetings: list[Meeting]) -> Iterator[Meeting]:
    """Leaves out rests with no push, and those of unfinished lines that only come back here."""
    ends_here = {each.line for each in meetings if each.move == len(each.line.codes) and not each.wins}
    return (each for each in meetings if each.move < len(each.line.codes) and each.line not in ends_here)


def _length(meeting: Meeting) -> int:
    """How many moves the walk and the rest take. A backward line may walk on after its win."""
    codes = meeting.line.codes
    end = (last_push(codes, len(codes)) or 0) + 1 if meeting.wins else len(codes)
    return len(meeting.walk) + end - meeting.move


def _rank(meeting: Meeting) -> tuple[int, ...]:
    """The lowest is preferred. Solutions count as never used, so a win's own branch gives way to it."""
    line = meeting.line
    if meeting.wins:
        return 0, _length(meeting), line.is_assisted, line.last_used, len(line.codes)
    return 1, -line.last_used, _length(meeting)


def _is_same_way(codes: bytes, walk: bytes) -> bool:
    """Whether these moves are a walk too, and one that leads as far in the same direction."""
    ways = ([sum(STEPS[code & 3][axis] for code in each) for axis in (0, 1)] for each in (codes, walk))
    return next_push(codes, 0, len(codes)) is None and next(ways) == next(ways)

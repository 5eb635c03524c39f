"""Choosing the kept line that goes on from a position, among a level's branches and solutions."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.move import Cell, Move
from puzzle.engine.routes.walk import shortest_walk
from puzzle.history.branches import Branch, Branches
from puzzle.history.meetings import Line, MeetingIndex, Place
from puzzle.history.packed_moves import SAME_SCOPE, code_of, count_pushes, decode, last_push

_WORK_IN_A_SLICE = 32  # a few milliseconds


class Rest(NamedTuple):
    """The moves that would follow a kept line from here, the walk to it included."""

    line: Line
    codes: bytes
    wins: bool

    def after_a_step(self) -> "Rest":
        return Rest(self.line, _as_new_scope(self.codes[1:]), self.wins)


class KeptLines:
    """The lines that can be rejoined. Branches are followed, and any others are given to `index`."""

    def __init__(self, level: Level) -> None:
        self.index = MeetingIndex(level)
        self._level = level
        self._branches: dict[int, Branch] = {}
        self._places: list[tuple[int, Place]] = []
        self._places_key: tuple[frozenset[Cell], int] | None = None  # the boxes, and the index's revision

    def work(self, branches: Branches) -> None:
        """Indexes a slice that fits between two frames."""
        self._follow(branches)
        for _ in range(_WORK_IN_A_SLICE):
            if not self.index.work():
                break

    def finish(self, branches: Branches) -> None:
        self._follow(branches)
        self.index.finish()

    def rest_from(self, game: Game, *, own_only: bool = False) -> Rest | None:
        """Returns the rest that wins in the fewest moves, or else that of the latest used line."""
        if (key := (game.boxes, self.index.revision)) != self._places_key:
            self._places_key, self._places = key, _worthwhile(self.index.ends(key[0]))
        best: Rest | None = None
        walks: dict[Cell, list[Move] | None] = {}
        for length, place in () if game.solved else self._places:
            if best and (not place.wins or length > len(best.codes)):
                break
            if own_only and place.line.is_assisted:
                continue
            if place.player not in walks:
                walks[place.player], _ = shortest_walk(game, place.player)
            walk = walks[place.player]
            if walk is not None and game.moves + len(walk) + length <= MAX_MOVES:
                codes = _way_to(place, game.player, walk) + place.line.codes[place.move : place.move + length]
                rest = Rest(place.line, _as_new_scope(codes), place.wins)
                best = min(best, rest, key=_rank_of_win) if best else rest
        return best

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


def _worthwhile(places: list[Place]) -> list[tuple[int, Place]]:
    """Returns the places worth going to, each with the moves left after it: wins first, then the latest.

    A rest with no push is left out, and so is an unfinished line that only comes back to these boxes.
    """
    ends_here = {each.line for each in places if each.move == len(each.line.codes) and not each.wins}
    ranked = []
    for place in places:
        line, move, _, wins = place
        if move < len(line.codes) and line not in ends_here:
            # A backward line, read from its end, may walk on after its win.
            end = (last_push(line.codes, len(line.codes)) or 0) + 1 if wins else len(line.codes)
            ranked.append((not wins, 0 if wins else -line.last_used, end - move, place))
    return [each[2:] for each in sorted(ranked, key=lambda each: each[:3])]


def _as_new_scope(codes: bytes) -> bytes:
    return bytes([codes[0] & ~SAME_SCOPE]) + codes[1:] if codes[0] & SAME_SCOPE else codes


def _rank_of_win(rest: Rest) -> tuple[int, ...]:
    """The lowest is preferred. Solutions count as never used, so a win's own branch gives way to it."""
    return len(rest.codes), rest.line.is_assisted, rest.line.last_used, len(rest.line.codes)


def _way_to(place: Place, player: Cell, walk: list[Move]) -> bytes:
    """Returns the walk as one scope. The line's own is used if it will do, so that no variant is made."""
    own = place.line.codes[max(0, place.move - len(walk)) : place.move]
    if len(own) == len(walk) and not count_pushes(own):
        x, y, dx, dy = [(*player, 0, 0), *decode(player, own)][-1]
        if (x + dx, y + dy) == place.player:
            return own
    return bytes(code_of(move, is_push=False) | SAME_SCOPE for move in walk)

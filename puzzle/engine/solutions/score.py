"""The six metrics of a solution."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from puzzle.engine.errors import PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.move import Move, mark_pushes, only_pushes
from puzzle.engine.solution_string import format_lurd, format_records
from puzzle.engine.wording import counted


class Metric(StrEnum):
    """The count by which solutions are ranked. The other count breaks ties."""

    MOVES = "moves"
    PUSHES = "pushes"

    def key(self, moves: int, pushes: int) -> tuple[int, int]:
        """Returns the sort key, with this metric first. Given a key, it returns (moves, pushes)."""
        return (moves, pushes) if self is Metric.MOVES else (pushes, moves)


@dataclass(frozen=True)
class Score:
    """What a replay found. `extra_moves` came after the win, and `filled_moves` were not in the text."""

    level: Level = field(repr=False)
    records: tuple[Move, ...] = field(repr=False)
    pushes: int
    extra_moves: int = 0
    filled_moves: int = 0

    def __repr__(self) -> str:
        return f"<Score {self.moves} moves, {self.pushes} pushes>"

    @property
    def moves(self) -> int:
        return len(self.records)

    @property
    def push_records(self) -> list[Move]:
        return only_pushes(self.level.player, self.records)

    @property
    def counts(self) -> str:
        return f"{counted(self.moves, 'move')}, {counted(self.pushes, 'push')}"

    def check_exact(self) -> None:
        """Raises `PuzzleError` if the text had moves after the win, or left out walks."""
        if self.extra_moves:
            error = PuzzleError(f"strict: {counted(self.extra_moves, 'move')} after the win")
            error.code = "extra_moves"
        elif self.filled_moves:
            error = PuzzleError(
                f"strict: {counted(self.filled_moves, 'move')} of walking had to be filled in"
            )
            error.code = "filled_walks"
        else:
            return
        raise error

    @cached_property
    def solution(self) -> str:
        """The complete string, in its one canonical spelling."""
        return format_records(self.records)

    @property
    def lurd(self) -> str:
        return format_lurd(self.level.player, self.records)

    @cached_property
    def box_lines(self) -> int:
        """Unbroken runs of pushes in one direction."""
        return _runs((walks, move[2:]) for walks, move in self._pushes)

    @cached_property
    def box_changes(self) -> int:
        """Pushes of a different box from the one pushed last. The first push counts."""
        changes = 0
        last_box = None
        for _, (x, y, dx, dy) in self._pushes:
            if (x, y) != last_box:
                changes += 1
            last_box = x + dx, y + dy
        return changes

    @cached_property
    def pushing_sessions(self) -> int:
        """Unbroken runs of pushes."""
        return _runs(walks for walks, _ in self._pushes)

    @cached_property
    def player_lines(self) -> int:
        """Unbroken runs of steps in one direction."""
        return _runs(map(itemgetter(2, 3), self.records))

    @cached_property
    def _pushes(self) -> list[tuple[int, Move]]:
        """Each push, after the number of walks before it."""
        marked = enumerate(mark_pushes(self.level.player, self.records))
        pushes = [(index, move) for index, (move, is_push) in marked if is_push]
        return [(index - earlier, move) for earlier, (index, move) in enumerate(pushes)]


def _runs(items: Iterable[object]) -> int:
    return sum(1 for _ in groupby(items))

"""Two solutions side by side, and where they part."""

from collections.abc import Callable, Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.play.level.preview import Preview
from puzzle.app.play.solution_row import SolutionRow
from puzzle.engine.game import Game
from puzzle.engine.move import Move, mark_pushes
from puzzle.engine.solutions.replay import verify
from puzzle.engine.turning import Turn
from puzzle.engine.wording import counted

WATCH_KEYS = ("1", "2")


class Side(NamedTuple):
    """One of the two, with its position just after they have parted."""

    row: SolutionRow
    preview: Preview
    caption: str


class Comparison(Dialog):
    """Two different solutions. They share their first `start` moves, and their last `ending`."""

    def __init__(
        self, rows: Sequence[SolutionRow], turn: Turn, look: str, watch: Callable[[SolutionRow, int], None]
    ) -> None:
        level, self.look, self._watch = rows[0].level, look, watch
        first, second = lines = [verify(level, row.stored.solution).records for row in rows]
        self.start = _shared(first, second)
        self.ending = _shared(first[self.start :][::-1], second[self.start :][::-1])
        # A walk says little, so each is shown after the first push that the other does not make.
        numbers = [
            [at for at, (_, is_push) in enumerate(mark_pushes(level.player, line), 1) if is_push]
            for line in lines
        ]
        pushes = [[line[at - 1] for at in each] for line, each in zip(lines, numbers, strict=True)]
        self._alike, self._only_walks_differ = _shared(*pushes), pushes[0] == pushes[1]
        shown = [self.start + 1 if self._only_walks_differ else each[self._alike] for each in numbers]
        before = Game.after(level, first[: shown[0] - 1]).boxes  # the same in both
        self.sides = [
            Side(row, Preview.of(Game.after(level, line[:at]), before, turn), f"After move {at:,}")
            for row, line, at in zip(rows, lines, shown, strict=True)
        ]

    @property
    def parting(self) -> str:
        """Says in a few sentences where they differ."""
        said = [f"They part after move {self.start:,}." if self.start else "They part at the first move."]
        if self._only_walks_differ:
            said.append("Their pushes are the same, and only the walks differ.")
        else:
            said.append(f"Push {self._alike + 1:,} is the first that differs, and is ringed.")
        if self.ending:
            said.append(f"They share an ending of {counted(self.ending, 'move')}.")
        return " ".join(said)

    def key(self, chord: str) -> None:
        if chord in WATCH_KEYS:
            self.watch(WATCH_KEYS.index(chord))
        super().key(chord)

    def watch(self, side: int) -> None:
        self._watch(self.sides[side].row, self.start)


def _shared(first: Sequence[Move], second: Sequence[Move]) -> int:
    return next(compress(count(), map(ne, first, second)), min(len(first), len(second)))

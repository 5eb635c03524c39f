"""A solution as the optimiser holds it: straight runs of pushes, with the shortest walks between them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from puzzle.solver.bitboard.grid import Grid, Mask, Push
from puzzle.solver.search.a_star import Costs, behind
from puzzle.solver.tiles import tiles_allow

_MOST_BYTES_OF_WALKS = 20_000_000


class Run(NamedTuple):
    """Pushes of one box in one direction. The player goes from `behind` to `end`, and the box over `path`."""

    behind: Mask
    box: Mask
    to: Mask
    end: Mask
    path: Mask
    pushes: tuple[Push, ...]


def runs_of(pushes: Iterable[Push]) -> list[Run]:
    runs: list[Run] = []
    for push in pushes:
        box, to = push
        if runs and (last := runs[-1]).to == box and last.end == behind(push):
            runs[-1] = Run(last.behind, last.box, to, box, last.path | to, (*last.pushes, push))
        else:
            runs.append(Run(behind(push), box, to, box, to, (push,)))
    return runs


def pushes_of(runs: Iterable[Run]) -> list[Push]:
    return [push for run in runs for push in run.pushes]


class Line:
    """A solution that is improved in place. `boxes[i]` and `players[i]` are the position before run `i`."""

    def __init__(self, grid: Grid, start: tuple[Mask, Mask], pushes: Iterable[Push], costs: Costs) -> None:
        self.grid, self.costs, self._start = grid, costs, start
        self._walks: dict[tuple[Mask, Mask, Mask], float] = {}
        self._take(runs_of(pushes))

    def copy(self, costs: Costs) -> "Line":
        return Line(self.grid, self._start, pushes_of(self.runs), costs)

    def take_if_cheaper(self, other: "Line") -> None:
        if self.cost(0, other.runs) < self.cost(0, self.runs):
            self._take(other.runs)

    def window_starts(self, width: int) -> Iterator[int]:
        """Yields the first runs of windows that overlap by half, though the line changes meanwhile."""
        yield (first := 0)
        while first + width < len(self.runs):
            yield (first := first + width // 2)

    def replace(self, first: int, end: int, pushes: Iterable[Push]) -> None:
        """Puts pushes in the place of these runs. They must leave the boxes as those did."""
        self._take(runs_of([*pushes_of(self.runs[:first]), *pushes, *pushes_of(self.runs[end:])]))

    def cost(self, first: int, runs: Sequence[Run], below: float = math.inf) -> float:
        """Returns the cost of these runs from before run `first`. Infinity if illegal, or not `below`."""
        boxes, player, total = self.boxes[first], self.players[first], 0.0
        for run in runs:
            if not self.fits(boxes, run):
                return math.inf
            total += self.costs.walk * self.walk(boxes, player, run.behind) + self.costs.push * len(
                run.pushes
            )
            if total >= below:
                return math.inf
            boxes, player = boxes ^ run.box ^ run.to, run.end
        return total

    def fits(self, boxes: Mask, run: Run) -> bool:
        """Whether the run can be made, once the player is behind its box."""
        return bool(run.box & boxes) and not run.path & boxes and tiles_allow(self.grid, boxes, run.pushes)

    def walk(self, boxes: Mask, player: Mask, to: Mask) -> float:
        """Returns the steps of the shortest walk, or infinity if there is none."""
        if (steps := self._walks.get((boxes, player, to))) is None:
            _, rings = self.grid.walks(player, self.grid.floor ^ boxes, until=to)
            steps = self._walks[boxes, player, to] = len(rings) - 1 if rings[-1] & to else math.inf
            if len(self._walks) * (self.grid.mask_bytes + 200) > _MOST_BYTES_OF_WALKS:
                self._walks.clear()
        return steps

    def _take(self, runs: list[Run]) -> None:
        self.runs = runs
        self.boxes = list(
            accumulate(runs, lambda boxes, run: boxes ^ run.box ^ run.to, initial=self._start[0])
        )
        self.players = [self._start[1], *(run.end for run in runs)]

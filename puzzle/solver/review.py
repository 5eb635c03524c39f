"""Finding the stretches of a solution where moves can be saved.

The optimiser's searches propose other ways, first for short windows and at last for the whole solution. Each
way is played through redo, and wherever it gains on the solution between two positions that both pass, that
is a **saving**. Only where and how many leave this module, never the way.
"""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from heapq import nlargest
from typing import NamedTuple

from puzzle.engine.game import Checkpoint, Game
from puzzle.engine.move import Cell, Move, mark_pushes
from puzzle.engine.routes.walk import shortest_walk
from puzzle.engine.solutions.score import Metric, Score
from puzzle.solver.bitboard.grid import Grid, Mask, Push
from puzzle.solver.budget import OutOfBudgetError, SearchBudget
from puzzle.solver.optimize import COSTS, shortened
from puzzle.solver.shortening.line import Line, pushes_of
from puzzle.solver.shortening.rethreading import thread_boxes
from puzzle.solver.shortening.windows import search_windows
from puzzle.solver.tiles import grid_of

_WIDTHS = 3, 6, 12, 24
_MOST_SAVINGS = 100


class Saving(NamedTuple):
    """A stretch from after `start` moves to after `end`, and how many `moves` fewer can cover it."""

    start: int
    end: int
    moves: int


class Findings(NamedTuple):
    """Savings that do not overlap, in order, and whether it is proved that no solution is shorter."""

    savings: list[Saving]
    is_optimal: bool


def review(score: Score, par: Score | None, near: SearchBudget, whole: SearchBudget) -> Findings:
    """Returns where a solution can save moves. `near` is for the windows, and `whole` for all the rest."""
    found: set[Saving] = set()
    is_optimal = False
    with suppress(OutOfBudgetError):
        reviewed = _Reviewed(score, grid_of(score.level, whole), found)
        reviewed.try_shortest_walks()
        if par and sum(each.moves for each in _most_useful(found)) >= score.moves - par.moves:
            return Findings(_most_useful(found), is_optimal=False)  # stray steps alone: no need to search
        if par:
            reviewed.try_way(0, par.push_records)
        with suppress(OutOfBudgetError):
            line = _Unchanging(reviewed, grid_of(score.level, near))
            for width in _WIDTHS:
                thread_boxes(line, width, together=1, work=2000)
                search_windows(line, width, radius=2)
        pushes, is_optimal = shortened(Game(score.level), reviewed.pushes, Metric.MOVES, whole)
        reviewed.try_way(0, pushes)
    return Findings(_most_useful(found), is_optimal and not found)


class _Reviewed:
    """A solution's positions, against which other ways are tried."""

    def __init__(self, score: Score, grid: Grid, found: set[Saving]) -> None:
        self._grid, self._found, self.pushes = grid, found, score.push_records
        level = score.level
        boxes, player = grid.mask(level.boxes), level.player
        self.after_pushes = [(0, boxes, player)]
        """The moves made, the boxes and the player, after each number of pushes."""
        self._passed_at: dict[tuple[Mask, Cell | None], list[int]] = defaultdict(list, {(boxes, player): [0]})
        for moves, (move, is_push) in enumerate(mark_pushes(player, score.records), 1):
            player = player[0] + move[2], player[1] + move[3]
            if is_push:
                boxes ^= sum(grid.push(move))
                self.after_pushes.append((moves, boxes, player))
            grid.budget.spend(0)
            grid.budget.spend_memory(300 + 3 * grid.mask_bytes * is_push)
            # It does not matter where the player stands at a win.
            self._passed_at[boxes, player if moves < score.moves else None].append(moves)

    def try_shortest_walks(self) -> None:
        for done, push in enumerate(self.pushes):
            self._grid.budget.spend(0)
            self.try_way(done, [push])

    def try_way(self, done: int, pushes: Sequence[Move]) -> None:
        """Plays these pushes from after the solution's first `done`, and notes each gain on the solution."""
        start, boxes, player = self.after_pushes[done]
        game, lead = Game(self._grid.level), start  # the solution's moves to a position, less the way's
        game.restore(Checkpoint(0, done, player, frozenset(self._grid.cells(boxes))))
        for push in pushes:
            x, y, dx, dy = push
            game.feed([*(shortest_walk(game, (x - dx, y - dy))[0] or []), push])
            while game.redo():
                if not game.redo_stack:
                    boxes ^= sum(self._grid.push(push))
                for end in self._passed_at.get((boxes, None if game.solved else game.player), []):
                    if (gain := end - game.moves - lead) > 0:
                        self._found.add(Saving(start, end, gain))
                    if gain >= 0:
                        start, lead = end, lead + gain
            if game.redo_stack:
                return


class _Unchanging(Line):
    """A line that tries each improvement and does not take it, so that each holds without the others."""

    def __init__(self, reviewed: _Reviewed, grid: Grid) -> None:
        start = grid.mask(grid.level.boxes), grid.mask([grid.level.player])
        super().__init__(grid, start, map(grid.push, reviewed.pushes), COSTS[Metric.MOVES])
        self._reviewed = reviewed

    def replace(self, first: int, end: int, pushes: Iterable[Push]) -> None:
        self._reviewed.try_way(len(pushes_of(self.runs[:first])), list(map(self.grid.record, pushes)))


def _most_useful(found: Iterable[Saving]) -> list[Saving]:
    """Chooses savings that do not overlap, for many moves in narrow stretches.

    One that is four times as wide as another must save twice as much to take its place. What it would have
    added is found when the improved solution is reviewed.
    """
    savings = sorted(found, key=lambda each: (each.end, each.start, each.moves))
    ends = [each.end for each in savings]
    worths = [0.0]  # of the best choice among the first so many
    for start, end, moves in savings:
        with_it = worths[bisect_right(ends, start)] + moves / math.sqrt(end - start)
        worths.append(max(worths[-1], with_it))
    chosen, count = [], len(savings)
    while count:
        if worths[count] > worths[count - 1]:
            chosen.append(savings[count - 1])
            count = bisect_right(ends, chosen[-1].start)
        else:
            count -= 1
    return sorted(nlargest(_MOST_SAVINGS, chosen, key=lambda each: each.moves))

"""Searching a window of a solution again, near its own track.

Only the boxes that move in the window may move, and only a few of them (the **radius**) may be off the
solution's own track at once.
"""

import math
from functools import cache
from itertools import accumulate

from puzzle.solver.bitboard.grid import Mask, bits
from puzzle.solver.search.a_star import a_star, steps_to
from puzzle.solver.shortening.line import Line, pushes_of
from puzzle.solver.tiles import pushes_toward

_WORK_A_RUN = 1000


def search_windows(line: Line, width: int, radius: int) -> bool:
    """Searches each window of `width` runs in turn. Returns whether any got better."""
    has_gained = False
    for first in line.window_starts(width):
        with line.grid.budget.sub_budget(width * _WORK_A_RUN * (radius + 1)):
            has_gained |= _search(line, first, min(first + width, len(line.runs)), radius)
    return has_gained


def _search(line: Line, first: int, end: int, radius: int) -> bool:
    runs = line.runs[first:end]
    fixed = line.boxes[first]
    for run in runs:
        fixed &= ~run.box
    start = line.boxes[first] ^ fixed
    track = list(accumulate(pushes_of(runs), lambda boxes, push: boxes ^ push[0] ^ push[1], initial=start))
    on_track = set(track)
    box_moves = pushes_toward(line.grid, track[-1], fixed)

    @cache
    def distance(box: Mask) -> int:
        return steps_to(box_moves.rings, box)

    def is_near(boxes: Mask) -> bool:
        index = 0
        while radius and index < len(track):
            if (excess := (boxes & ~track[index]).bit_count() - radius) <= 0:
                return True
            index += excess  # each push brings one box nearer at most
        return boxes in on_track

    def estimate(boxes: Mask) -> float:
        return sum(map(distance, bits(boxes & ~box_moves.targets))) if is_near(boxes) else math.inf

    better = a_star(
        box_moves,
        (track[0], line.players[first]),
        estimate,
        line.costs,
        last_player=line.players[end] if end < len(line.runs) else -1,
        fixed=fixed,
        below=line.cost(first, runs),
    )
    if better:
        line.replace(first, end, better)
    return bool(better)

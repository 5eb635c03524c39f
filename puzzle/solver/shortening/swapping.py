"""Saving walks by swapping two neighbouring blocks of runs, however long they are."""

from collections.abc import Callable
from functools import cache

from puzzle.solver.bitboard.grid import Mask
from puzzle.solver.search.a_star import steps_to
from puzzle.solver.shortening.line import Line, pushes_of

_LONGEST_BLOCK = 80


def swap_blocks(line: Line) -> bool:
    """Makes every swap that saves something, from the start to the end. Returns whether there was any."""
    grid = line.grid

    @cache
    def rings_from(cell: Mask) -> list[Mask]:
        rings = grid.walks(cell, grid.floor)[1]
        grid.budget.spend_memory(len(rings) * grid.mask_bytes)
        return rings

    @cache
    def apart(cell: Mask, other: Mask) -> int:
        """The steps between two cells with no boxes in the way."""
        grid.budget.spend_memory(200)
        return steps_to(rings_from(cell), other)

    first, has_gained = 0, False
    while first < len(line.runs):
        if _swap_from(line, first, apart):
            has_gained = True
        else:
            first += 1
    return has_gained


def _swap_from(line: Line, first: int, apart: Callable[[Mask, Mask], int]) -> bool:
    """Tries the blocks from `first` to some `middle` and from there to some `end`."""
    runs, boxes, players, walk = line.runs, line.boxes, line.players, line.walk
    before_first = walk(boxes[first], players[first], runs[first].behind)
    used_by_first = 0
    for middle in range(first + 1, min(len(runs), first + _LONGEST_BLOCK)):
        run = runs[middle - 1]
        used_by_first |= run.behind | run.box | run.path
        moved_by_first = boxes[first] ^ boxes[middle]
        for end in range(middle + 1, min(len(runs), middle + _LONGEST_BLOCK) + 1):
            run = runs[end - 1]
            if (run.behind | run.box | run.path) & moved_by_first:
                break
            if (boxes[middle] ^ boxes[end]) & used_by_first:
                continue
            # Only the three walks at the blocks' ends must change. Each is first guessed, and then measured.
            joins = [
                (boxes[first], players[first], runs[middle].behind),
                (boxes[end] ^ moved_by_first, players[end], runs[first].behind),
            ]
            spare = before_first + walk(boxes[middle], players[middle], runs[middle].behind)
            if end < len(runs):
                joins.append((boxes[end], players[middle], runs[end].behind))
                spare += walk(boxes[end], players[end], runs[end].behind)
            spare -= sum([apart(player, to) for _, player, to in joins])
            for among, player, to in joins:
                if spare > 0:
                    spare -= walk(among, player, to) - apart(player, to)
            if spare > 0:
                swapped, last = [*runs[middle:end], *runs[first:middle]], runs[end : end + 1]
                cost = line.cost(first, runs[first : end + 1])
                if line.cost(first, swapped + last, below=cost) < cost:
                    line.replace(first, end, pushes_of(swapped))
                    return True
        line.grid.budget.spend((end - middle) // 4)
    return False

"""The most interesting start in a room, found by pulling the boxes off their goals, breadth first."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from puzzle.engine.move import Cell
from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Grid, Mask, Position, bits
from puzzle.solver.budget import SearchBudget
from puzzle.solver.generator.rooms import Room
from puzzle.solver.search.lower_bound import MatchingLowerBound

_FINALISTS = 30


class Start(NamedTuple):
    """A starting position in a room. The higher its `interest`, the better a level it makes."""

    interest: int
    room: Room
    boxes: frozenset[Cell]
    player: Cell


class _Way(NamedTuple):
    """The counts of the best way to a position: by fewest pushes, then fewest box changes."""

    box_changes: int
    box_lines: int
    pushes: int
    last_boxes: Mask
    last_player: Mask


def best_start(room: Room, most_positions: int) -> tuple[Start | None, int]:
    """Returns the room's most interesting start, and how many positions were looked at."""
    grid = Grid(room.level(room.goals, min(room.floor - room.goals)), SearchBudget())
    ways = _ways_back(grid, most_positions)
    forward = BoxMoves(grid, grid.goals)
    least_pushes = MatchingLowerBound(forward, Deadlocks(forward))
    left, top = room.offset

    def cells(mask: Mask) -> frozenset[Cell]:
        return frozenset((x + left, y + top) for x, y in grid.cells(mask))

    def starts(positions: list[Position]) -> Iterator[Start]:
        for position in positions:
            way = ways[position]
            boxes = cells(position[0])
            region = sorted(cells(position[1] & ~grid.goals))
            away = (way.pushes - int(least_pushes(position[0]))) // 2  # pushes that lead away from the goals
            interest = 4 * way.box_changes + way.box_lines + 2 * away - 5 * len(boxes & room.goals)
            interest += interest * 2 // 3 if room.symmetry and room.images(boxes) == boxes else 0
            middle = min(region, key=lambda a: sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for b in region))
            # A large or ragged room has to earn its size.
            yield Start(100 * interest // (len(room.floor) + room.raggedness), room, boxes, middle)

    most_placed = len(room.goals) // 3
    fit = [one for one in ways if (one[0] & grid.goals).bit_count() <= most_placed and one[1] & ~grid.goals]
    finalists = nlargest(_FINALISTS, fit, key=ways.__getitem__)
    if room.symmetry:
        orbits = {
            box: grid.mask((x - left, y - top) for x, y in room.images(cells(box)))
            for box in bits(grid.floor)
        }
        symmetric = (one for one in fit if not any(orbits[box] & ~one[0] for box in bits(one[0])))
        finalists += nlargest(_FINALISTS, symmetric, key=ways.__getitem__)
    return max(starts(finalists), key=lambda start: start.interest, default=None), len(ways)


def _ways_back(grid: Grid, most_positions: int) -> dict[Position, _Way]:
    box_moves = BoxMoves(grid, grid.floor, pulls=True)
    ways = {(grid.goals, region): _Way(0, 0, 0, 0, 0) for region in grid.regions(grid.floor ^ grid.goals)}
    queue = list(ways)
    for position in queue:
        if len(ways) > most_positions:
            break
        changes, lines, pushes, last_boxes, last_player = ways[position]
        for box, to, player in box_moves.steps(*position):
            child = box_moves.after(position, (box, to, player))
            is_same_box = bool(box & last_boxes)
            known = ways.get(child)
            if known and known.pushes <= pushes:
                continue
            way = _Way(
                changes + (not is_same_box),
                lines + (not (is_same_box and to == last_player)),
                pushes + 1,
                to,
                player,
            )
            if not known:
                queue.append(child)
            elif known.box_changes == way.box_changes:
                way = min(way, known)._replace(last_boxes=known.last_boxes | to)
            ways[child] = way if not known or way.box_changes <= known.box_changes else known
    return ways

"""A feature-space search (after Shoham and Schaeffer, 2020), for large levels.

A **haul** is any run of steps of one box. Positions are sorted into cells by three features: how many boxes
are packed by the plan, how many its next stage would shut out, and how many regions the player cannot reach.
The cells take turns, so progress on any one feature is followed up. In its turn a cell makes its lightest
haul. One that improves a feature is advised and weighs nothing. Any other adds one to its parent's weight.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Mask, Position, Sides, Tree
from puzzle.solver.search.packing_order import PackingOrder

_CORRAL_EFFORT = 60

# Lower is better, and the first three are the features.
_UNPACKED, _SHUT_OUT, _REGIONS, _BLOCKED_WAYS, _CROWDING = range(5)
_Marks = tuple[int, ...]


class _Hauls(NamedTuple):
    """The hauls of one box that change the marks alike. They are made one at a time, as they come up."""

    change: _Marks
    box: Mask
    cells: Mask
    sides: Sides


class FeatureSearch:
    """The search, run by iterating. A bold one advises every improvement, a careful one only the best."""

    def __init__(
        self, box_moves: BoxMoves, deadlocks: Deadlocks, tree: Tree, plan: PackingOrder, *, is_bold: bool
    ) -> None:
        self._box_moves, self._grid, self._deadlocks = box_moves, box_moves.grid, deadlocks
        self._tree, self._plan, self._is_bold = tree, plan, is_bold
        self._cells: dict[_Marks, list[tuple[int, _Marks, int, int, Position, _Hauls]]] = {}
        self._order = count()

    def __iter__(self) -> Iterator[Position]:
        """Grows the tree from its roots, and yields each new position. If it ends, there are no others."""
        for root in list(self._tree):
            self._expand(root, 0, None)
        while self._cells:
            for features in list(self._cells):
                if features in self._cells:
                    yield from self._take_turn(features)
                if self._cells:
                    yield from self._take_turn(min(self._cells))

    def _take_turn(self, features: _Marks) -> Iterator[Position]:
        grid = self._grid
        tree = self._tree
        queue = self._cells[features]
        size = len(tree)
        while queue and len(tree) == size:
            weight, marks, tries, _, position, hauls = heappop(queue)
            to = next(ring & hauls.cells for ring in self._box_moves.rings if ring & hauls.cells)
            to &= -to
            if rest := hauls.cells ^ to:  # advice covers only the cell nearest to the targets
                later = hauls._replace(cells=rest)
                later_weight = weight + 1 if tries == 0 else weight
                heappush(queue, (later_weight, marks, tries + 1, next(self._order), position, later))
            boxes = position[0] ^ hauls.box ^ to
            grid.budget.spend()
            for player in () if self._deadlocks.frozen_or_unmatched(boxes) else grid.players(hauls.sides, to):
                child = grid.position(boxes, player)
                if child not in tree and not self._deadlocks.closed_corral(child, to, _CORRAL_EFFORT):
                    tree[child] = position
                    yield child
                    self._expand(child, weight, features)
        if not queue:
            del self._cells[features]

    def _expand(self, position: Position, weight: int, parents_cell: _Marks | None) -> None:
        grid = self._grid
        boxes, region = position
        stages = self._plan.stages
        index, packed = self._plan.progress(boxes)
        stage = stages[index]
        ahead = stages[index + 1] if index + 2 < len(stages) else stage
        safe = stage.done | stage.wanted | ahead.sources
        marks = (
            -packed,
            (boxes & ~safe).bit_count(),
            sum(1 for _ in grid.regions(grid.floor ^ boxes ^ region)),
            -sum(1 for island in grid.islands(grid.floor ^ boxes) if island & grid.floor != island),
            0,
        )
        # A position that is worse than its parent stays in the parent's cell, and so wins no turn of its own.
        features = min(marks[:_BLOCKED_WAYS], parents_cell or marks)
        queue = self._cells.setdefault(features, [])
        all_hauls = sorted(self._hauls(position, safe))
        advised = self._advised(all_hauls)
        grid.budget.spend(len(all_hauls) // 2)
        grid.budget.spend_memory(len(all_hauls) * (2 * grid.mask_bytes + 400))
        for number, hauls in enumerate(all_hauls):
            cost = 0 if number in advised else 1
            after = tuple(map(int.__add__, marks, hauls.change))
            heappush(queue, (weight + cost, after, cost, next(self._order), position, hauls))

    def _hauls(self, position: Position, safe: Mask) -> Iterator[_Hauls]:
        box_moves = self._box_moves
        boxes, region = position
        stages = self._plan.stages
        index, packed = self._plan.progress(boxes)
        done, wanted, _, _ = stages[index]
        due_to_move = done & ~stages[min(index + 1, len(stages) - 1)].done
        for box, reach in box_moves.reaches(position):
            sides = reach.destinations(box, region, box_moves.live, box_moves.pulls)
            two, three = reach.cuts()
            crowded = self._grid.beside((boxes ^ box) & ~(done | wanted))
            unpacked = packed - self._plan.progress(boxes ^ box)[1] if box & done & ~due_to_move else 0
            leaving = (
                unpacked or int(bool(box & wanted)),
                -(not box & safe),
                -bool(box & two) - bool(box & three),
                -bool(box & reach.bridges),
                -bool(box & crowded),
            )
            is_its_turn = box & due_to_move if due_to_move else not box & done
            arriving = (
                (_UNPACKED, wanted if is_its_turn else 0, -1),
                (_SHUT_OUT, ~safe, 1),
                (_REGIONS, two, 1),
                (_REGIONS, three, 1),
                (_BLOCKED_WAYS, reach.bridges, 1),
                (_CROWDING, crowded, 1),
            )
            for cells, change in _grouped(sides[0] | sides[1] | sides[2] | sides[3], leaving, arriving):
                yield _Hauls(change, box, cells, sides)

    def _advised(self, best_first: list[_Hauls]) -> set[int]:
        """For each mark, the hauls that improve it and spoil none before it."""
        advised = set()
        for mark in range(_CROWDING):
            for number, (change, _, _, _) in enumerate(best_first):
                if change[mark] < 0 and (not mark or (not change[_UNPACKED] and max(change[:mark]) <= 0)):
                    advised.add(number)
                    if not self._is_bold:
                        break
        return advised


def _grouped(
    cells: Mask, change: _Marks, effects: tuple[tuple[int, Mask, int], ...]
) -> list[tuple[Mask, _Marks]]:
    """Splits the cells by which effects apply. Each effect is a mark, where it changes, and by how much."""
    groups = [(cells, change)] if cells else []
    for mark, where, step in effects:
        if cells & where:
            groups = [(part & ~where, marks) for part, marks in groups if part & ~where] + [
                (part & where, (*marks[:mark], marks[mark] + step, *marks[mark + 1 :]))
                for part, marks in groups
                if part & where
            ]
    return groups

"""Several searches taking turns, forward from a position and backward from the goals, until two meet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from puzzle.engine.move import Move, mark_pushes
from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Grid, Mask, Position, Push, Tree, bits
from puzzle.solver.search.best_first import best_first
from puzzle.solver.search.feature_space import FeatureSearch
from puzzle.solver.search.packing_order import PackingOrder
from puzzle.solver.search.strategies import Search, Strategy, strategies_for
from puzzle.solver.tiles import deadlocks_of, pushes_toward

_TURN = 300


class _Side(NamedTuple):
    """What the searches in one direction share."""

    box_moves: BoxMoves
    deadlocks: Deadlocks
    roots: list[Position]


@dataclass
class _Member:
    """One of the searches. The one with the least `work` goes next, and a larger `share` adds it slower."""

    positions: Iterator[Position]
    tree: Tree
    pulls: bool
    share: float
    work: float


class Portfolio:
    """Searches that take turns. Reaching any position of a known solution counts as a win."""

    def __init__(
        self, grid: Grid, known_solutions: Iterable[Sequence[Move]] = (), strategy: Strategy = ()
    ) -> None:
        self.grid, self._strategy = grid, strategy or strategies_for(grid.level)[0]
        self.forward = pushes_toward(grid, grid.goals)
        self.deadlocks = deadlocks_of(self.forward)
        self._known: Tree = {}
        for moves in known_solutions:
            onward = None
            for position in reversed(list(self._positions_along(moves))):
                self._known.setdefault(position, onward)
                onward = position

    def pushes_from(self, start: Position) -> list[Move] | None:
        """Returns the pushes of a win, at least one. None proves that there is no way to win."""
        grid, forward = self.grid, self.forward
        if self.deadlocks.frozen_or_unmatched(start[0]):
            return None
        is_on_goals = start[0] == grid.goals
        starts = [forward.after(start, step) for step in forward.steps(*start)] if is_on_goals else [start]
        if not (path := self._path_from(starts, start[0])):
            return None
        hauls = pairwise([start, *path] if is_on_goals else path)
        return [grid.record(push) for before, after in hauls for push in self._pushes_between(before, after)]

    def _path_from(self, starts: list[Position], first_boxes: Mask) -> list[Position] | None:
        if known := next((start for start in starts if start in self._known), None):
            return _to_root(self._known, known)
        members = self._members(starts, first_boxes)
        budget = self.grid.budget
        while all(member.tree for member in members):
            member = min(members, key=lambda each: each.work)
            before = budget.work
            others = [other.tree for other in members if other.pulls != member.pulls]
            others += [] if member.pulls else [self._known]
            for position in member.positions:
                for other in others:
                    if position in other:
                        first, second = (other, member.tree) if member.pulls else (member.tree, other)
                        return _to_root(first, position)[:0:-1] + _to_root(second, position)
                if position[0] == self.grid.goals and not member.pulls:
                    return _to_root(member.tree, position)[::-1]
                if budget.work - before > _TURN:
                    break
            else:
                return None
            member.work += (budget.work - before) / member.share
        return None

    def _members(self, starts: list[Position], first_boxes: Mask) -> list[_Member]:
        @cache
        def side_for(pulls: bool) -> _Side:
            return self._pulling_to(first_boxes) if pulls else _Side(self.forward, self.deadlocks, starts)

        @cache
        def plan_for(pulls: bool, parks_far: bool) -> PackingOrder:
            side, opposite = side_for(pulls), side_for(not pulls)
            return PackingOrder(side.box_moves, opposite.box_moves, opposite.roots, parks_far=parks_far)

        def positions(search: Search, tree: Tree) -> Iterator[Position]:
            box_moves, deadlocks, _ = side_for(search.pulls)
            if search.style:
                plan = plan_for(search.pulls, search.style.parks_far)
                yield from FeatureSearch(box_moves, deadlocks, tree, plan, search.style)
            else:
                yield from best_first(box_moves, deadlocks, tree)

        members = []
        for search in self._strategy:
            tree: Tree = dict.fromkeys(side_for(search.pulls).roots)
            members.append(_Member(positions(search, tree), tree, search.pulls, search.share, search.wait))
        return members

    def _pulling_to(self, first_boxes: Mask) -> _Side:
        grid = self.grid
        backward = BoxMoves(grid, first_boxes, pulls=True)
        ends = []
        for region in grid.regions(grid.floor ^ grid.goals):
            grid.budget.spend_memory(grid.mask_bytes)
            ends.append((grid.goals, region))
        return _Side(backward, Deadlocks(backward), ends)

    def _pushes_between(self, start: Position, end: Position) -> list[Push]:
        """Returns the pushes of the one haul between two positions. Its box may end where it began."""
        for box in bits(start[0] & ~end[0] or start[0]):
            others = start[0] ^ box
            tree = Tree({start: None})
            queue = [start]
            for position in queue:
                if position == end:
                    return [(a[0] & ~b[0], b[0] & ~a[0]) for a, b in pairwise(_to_root(tree, end)[::-1])]
                for step in self.forward.steps(*position):
                    if not step[0] & others and (child := self.forward.after(position, step)) not in tree:
                        self.grid.budget.spend_memory(2 * self.grid.mask_bytes + 150)
                        tree[child] = position
                        queue.append(child)
        raise AssertionError("no haul joins two positions of a path")

    def _positions_along(self, moves: Sequence[Move]) -> Iterator[Position]:
        grid, level = self.grid, self.grid.level
        yield (position := grid.position(grid.mask(level.boxes), grid.mask([level.player])))
        for move, is_push in mark_pushes(level.player, moves):
            if is_push:
                box, to = grid.push(move)
                grid.budget.spend_memory(2 * grid.mask_bytes + 150)
                yield (position := self.forward.after(position, (box, to, box)))


def _to_root(tree: Tree, position: Position) -> list[Position]:
    path = [position]
    while parent := tree[path[-1]]:
        path.append(parent)
    return path

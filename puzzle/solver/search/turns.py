"""The searches from one position taking turns, forward and backward from the goals, until two meet."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Position, Tree, to_root
from puzzle.solver.budget import OutOfBudgetError
from puzzle.solver.search.best_first import BestFirstSearch
from puzzle.solver.search.feature_space import FeatureSearch, Style
from puzzle.solver.search.packing_order import PackingOrder
from puzzle.solver.search.strategies import Search, Strategy

_TURN = 300


class Side(NamedTuple):
    """What the searches in one direction share."""

    box_moves: BoxMoves
    deadlocks: Deadlocks
    roots: list[Position]


@dataclass
class _Member:
    """One of the searches. The one with the least `work` goes next, and a larger share adds it slower."""

    search: Search
    positions: Iterator[Position]
    tree: Tree
    work: float


class Turns:
    """A strategy's searches from `start`. If the budget stops them, they can go on later."""

    def __init__(self, start: Position, forward: Side, strategy: Strategy) -> None:
        self.start, self._forward, self._grid = start, forward, forward.box_moves.grid
        self._plans: dict[tuple[bool, bool], PackingOrder] = {}
        self._members = [self._member(search, search.wait) for search in strategy]
        self._memory = 0

    def path(self, known: Tree) -> list[Position] | None:
        """Returns the positions from a root to a win, by way of any `known` one, or None if there is none."""
        budget = self._grid.budget
        others_memory = budget.memory
        budget.spend_memory(self._memory)
        try:
            while all(member.tree for member in self._members):
                budget.offer_pause()
                member = min(self._members, key=lambda each: each.work)
                try:
                    if (path := self._take_turn(member, known)) != []:
                        return path
                except OutOfBudgetError:  # it may have lost a position, and so could no longer prove anything
                    self._members[self._members.index(member)] = self._member(member.search, member.work)
                    raise
            return None
        finally:
            self._memory = budget.memory - others_memory

    def close(self) -> None:
        """Frees the trees now. They are in a cycle with this, and the collector is paused."""
        self._members.clear()

    def _take_turn(self, member: _Member, known: Tree) -> list[Position] | None:
        """Returns a path, which is empty while there is none yet. None if the search has run dry."""
        budget, pulls = self._grid.budget, member.search.pulls
        before = budget.work
        others = [other.tree for other in self._members if other.search.pulls != pulls]
        others += [] if pulls else [known]
        for position in member.positions:
            for other in others:
                if position in other:
                    first, second = (other, member.tree) if pulls else (member.tree, other)
                    return to_root(first, position)[:0:-1] + to_root(second, position)
            if position[0] == self._grid.goals and not pulls:
                return to_root(member.tree, position)[::-1]
            if budget.work - before > _TURN:
                member.work += (budget.work - before) / member.search.share
                return []
        return None

    def _member(self, search: Search, work: float) -> _Member:
        tree: Tree = dict.fromkeys(self._side(search.pulls).roots)
        return _Member(search, self._positions(search, tree), tree, work)

    def _positions(self, search: Search, tree: Tree) -> Iterator[Position]:
        style, pulls, _, _ = search
        box_moves, deadlocks, _ = self._side(pulls)
        if isinstance(style, Style):
            yield from FeatureSearch(box_moves, deadlocks, tree, self._plan(pulls, style.parks_far), style)
        else:
            plan = None if style.parks_far is None else self._plan(pulls, style.parks_far)
            yield from BestFirstSearch(box_moves, deadlocks, tree, plan, style)

    def _plan(self, pulls: bool, parks_far: bool) -> PackingOrder:
        if (pulls, parks_far) not in self._plans:
            side, opposite = self._side(pulls), self._side(not pulls)
            plan = PackingOrder(side.box_moves, opposite.box_moves, opposite.roots, parks_far=parks_far)
            self._plans[pulls, parks_far] = plan
        return self._plans[pulls, parks_far]

    def _side(self, pulls: bool) -> Side:
        return self._backward if pulls else self._forward

    @cached_property
    def _backward(self) -> Side:
        grid = self._grid.without_tiles  # with tiles, it serves only to plan
        backward = BoxMoves(grid, self.start[0], pulls=True)
        ends = []
        for region in grid.regions(grid.floor ^ grid.goals):
            grid.budget.spend_memory(grid.mask_bytes)
            ends.append((grid.goals, region))
        return Side(backward, Deadlocks(backward), ends)

"""Positions that can never be won. Every verdict here is a proof, so none is ever false."""

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.box_reach import BoxReach
from puzzle.solver.bitboard.grid import Mask, Position, bits

_FIRST_STUDY, _EFFORT_A_MEETING = 8, 6


class Deadlocks:
    """The tests for a lost position. Each returns the boxes that are to blame, or 0."""

    def __init__(self, box_moves: BoxMoves) -> None:
        self._box_moves = self._fence_moves = box_moves
        self._grid = box_moves.grid
        self._sources_by_goal: dict[Mask, list[Mask]] = {}
        self._hopeless: set[Position] = set()
        self._effort_in_vain: dict[Position, int] = {}  # a greater effort may yet prove these hopeless
        self._times_met: dict[Mask, int] = {}
        self._patterns: list[Position] = []  # a few boxes that are hopeless, whatever others there are

    @property
    def results_kept(self) -> int:
        return (
            len(self._hopeless)
            + len(self._effort_in_vain)
            + len(self._times_met)
            + len(self._sources_by_goal)
        )

    def frozen(self, boxes: Mask) -> Mask:
        """Returns the boxes that walls and each other hold in place for good, on a target or not."""
        floor, live, width = self._grid.floor, self._box_moves.live, self._grid.width
        while boxes:
            free = floor ^ boxes
            to = free & live
            if self._box_moves.pulls:
                loose = (to & free >> 1) >> 1 | (to & free << 1) << 1
                loose |= (to & free >> width) >> width | (to & free << width) << width
            else:
                loose = to >> 1 & free << 1 | to << 1 & free >> 1
                loose |= to >> width & free << width | to << width & free >> width
            if not boxes & loose:
                break
            boxes &= ~loose
        return boxes

    def frozen_by(self, boxes: Mask, moved: Mask) -> Mask:
        """Returns the frozen boxes off the targets, where there were none before one box was moved."""
        free, width = self._grid.floor ^ boxes, self._grid.width
        is_loose = moved & (free << 1 & free >> 1 | free << width & free >> width)
        return 0 if is_loose and not self._box_moves.pulls else self.frozen(boxes) & ~self._box_moves.targets

    def frozen_or_unmatched(self, boxes: Mask) -> Mask:
        frozen = self.frozen(boxes)
        return frozen & ~self._box_moves.targets or self.unmatched(boxes, frozen)

    def unmatched(self, boxes: Mask, frozen: Mask) -> Mask:
        """Returns the boxes left over when each target gets one that can reach it, past frozen boxes."""
        sources_by_goal = self._sources_by_goal.get(frozen) or self._find_sources(frozen)
        spare = boxes ^ frozen
        for sources in sources_by_goal:
            if not (choice := sources & spare):
                return self._left_over(sources_by_goal, boxes ^ frozen)
            spare ^= choice & -choice
        return 0

    def closed_corral(self, position: Position, near: Mask, effort: int) -> Mask:
        """The fence of a corral (cells that the player is shut out of) which can never be opened."""
        grid = self._grid
        boxes, region = position
        hidden = grid.floor ^ boxes ^ region
        seeds = hidden & grid.halo(near)
        while seeds:
            corral = grid.flood(seeds & -seeds, hidden)
            seeds &= ~corral
            fence = boxes & grid.beside(corral)
            fence |= boxes & grid.beside(fence)
            if self._is_hopeless(self._alone(fence, region), effort):
                return fence
        return 0

    def learnt_pattern(self, position: Position) -> Mask:
        """Returns the boxes of a pattern that this position has."""
        absent, region = ~position[0], position[1]
        for boxes, outside in self._patterns:
            if not boxes & absent and outside & region:
                return boxes
        return 0

    def stubborn_corral(self, position: Position) -> Mask:
        """Like `closed_corral`, with more effort for each corral the more often it has been met here."""
        grid = self._grid
        boxes, region = position
        hidden = grid.floor ^ boxes ^ region
        for corral in grid.regions(hidden):
            times = self._times_met[corral] = self._times_met.get(corral, 0) + 1
            if times >= _FIRST_STUDY and times.bit_count() == 1:
                near = grid.beside(corral) & boxes | corral
                for _ in range(3):
                    if pattern := self._learn(boxes & near, region, _EFFORT_A_MEETING * times):
                        self._times_met[corral] //= 4
                        return pattern
                    near = grid.halo(near) & (boxes | hidden)
        return 0

    def _learn(self, boxes: Mask, region: Mask, effort: int) -> Mask:
        """If these boxes are hopeless, keeps and returns as few of them as still are."""
        if not self._is_hopeless(self._alone(boxes, region), effort):
            return 0
        for box in bits(boxes):
            if self._is_hopeless(self._alone(boxes ^ box, region), effort):
                boxes ^= box
        self._patterns.append(self._alone(boxes, region))
        return boxes

    def _alone(self, boxes: Mask, region: Mask) -> Position:
        return boxes, self._grid.flood(region, self._grid.floor ^ boxes)

    def _is_hopeless(self, start: Position, effort: int) -> bool:
        """Whether these boxes alone can never be cleared.

        One that gets clear is removed, which only helps.
        """
        grid, box_moves = self._grid, self._fence_moves
        hopeless, in_vain = self._hopeless, self._effort_in_vain
        if start in hopeless or in_vain.get(start, -1) >= effort:
            return start in hopeless
        came_from: dict[Position, Position | None] = {start: None}
        queue = [start]
        way_out = None
        for position in queue:
            grid.budget.spend()
            if not position[0] & ~box_moves.targets or len(queue) > effort:
                way_out = position if len(queue) <= effort else start
                break
            for step in box_moves.steps(*position):
                if self.frozen_by(position[0] ^ step[0] ^ step[1], step[1]):
                    continue
                boxes, region = box_moves.after(position, step)
                fence = boxes & grid.beside(grid.floor ^ boxes ^ region)
                fence |= boxes & grid.beside(fence)
                child = (fence, region if fence == boxes else grid.flood(region, grid.floor ^ fence))
                if not fence & ~box_moves.targets or in_vain.get(child, -1) >= effort:
                    way_out = position
                    break
                if child not in hopeless and child not in came_from:
                    came_from[child] = position
                    queue.append(child)
            if way_out:
                break
        is_hopeless = way_out is None
        size = len(hopeless) + len(in_vain)
        if is_hopeless:
            hopeless.update(queue)
        while way_out:
            in_vain[way_out] = effort
            way_out = came_from[way_out]
        grid.budget.spend_memory((len(hopeless) + len(in_vain) - size) * (2 * grid.mask_bytes + 140))
        return is_hopeless

    def _find_sources(self, frozen: Mask) -> list[Mask]:
        grid, box_moves = self._grid, self._box_moves
        reach = BoxReach(grid, grid.floor ^ frozen)
        sources_by_goal = []
        for target in bits(box_moves.targets ^ frozen):
            grid.budget.spend_memory(grid.mask_bytes + 40)
            sources_by_goal.append(reach.reach_from(target, reach.free, not box_moves.pulls))
        self._sources_by_goal[frozen] = sorted(sources_by_goal, key=int.bit_count)
        return self._sources_by_goal[frozen]

    def _left_over(self, sources_by_goal: list[Mask], spare: Mask) -> Mask:
        """Returns the boxes that a largest matching, found by augmenting paths, leaves without a target."""
        owners: dict[Mask, int] = {}
        held: dict[int, Mask] = {}
        for first in range(len(sources_by_goal)):
            wanted_by: dict[Mask, int] = {}
            queue = [first]
            seen = 0
            for target in queue:
                self._grid.budget.spend(0)
                if choice := sources_by_goal[target] & spare:
                    box = choice & -choice
                    spare ^= box
                    while box:
                        owners[box], held[target], box = target, box, held.get(target, 0)
                        target = wanted_by.get(box, target)
                    break
                for box in owners:
                    if box & sources_by_goal[target] and not box & seen:
                        seen |= box
                        wanted_by[box] = target
                        queue.append(owners[box])
        return spare

"""A feature-space search (after Shoham and Schaeffer, 2020), for large levels.

A **haul** is any series of steps of one box. Positions go into queues by four features: how many boxes
are packed by the plan, how many its next stage would shut out, how many regions the player cannot reach, and
how many ways round the walls are blocked. The queues take turns, so progress on any one feature is followed
up. In its turn a queue makes its lightest haul. One that improves a feature is advised and weighs nothing.
Any other adds to its parent's weight, and gets some of that back if it opens something new.
"""

from collections.abc import Iterator
from typing import NamedTuple

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.box_reach import BoxReach
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Mask, Position, Tree
from puzzle.solver.search.feature_queues import FeatureQueues, Features
from puzzle.solver.search.hauls import Hauls, Marks, grouped
from puzzle.solver.search.novelty import Novelty
from puzzle.solver.search.packing_order import PackingOrder

_CORRAL_EFFORT = 80

# The marks. All but the last are the features.
_UNPACKED, _SHUT_OUT, _REGIONS, _BLOCKED_WAYS, _CROWDING = range(5)

# Weights, beside the 1 of any haul that is not advised.
_UNPACKING, _PARTING, _CLEARING_THE_APPROACH = 2, 1, -0.5
_NEW_STEP, _WIDER_APPROACH = -0.8, -1


class Style(NamedTuple):
    """How a search chooses. Each style soon finds some wins that the others miss for long."""

    parks_far: bool
    """Whether a box goes first to the square that is farthest from the targets, or to the nearest."""
    region_rank: float
    """How many packed boxes it is worth to open a region."""
    patience: float
    curiosity: float = 1
    """The share of the rewards for novelty that it takes."""


class FeatureSearch:
    """The search, run by iterating."""

    def __init__(
        self, box_moves: BoxMoves, deadlocks: Deadlocks, tree: Tree, plan: PackingOrder, style: Style
    ) -> None:
        self._box_moves, self._grid, self._deadlocks = box_moves, box_moves.grid, deadlocks
        self._tree, self._plan, self._style = tree, plan, style
        self._queues: FeatureQueues[tuple[Position, Hauls]] = FeatureQueues(self._rank, style.patience)
        self._novelty = Novelty(box_moves)

    def __iter__(self) -> Iterator[Position]:
        """Grows the tree from its roots, and yields each new position. If it ends, there are no others."""
        for root in list(self._tree):
            self._expand(root, 0, None)
        while self._queues:
            yield from self._take_turn()

    def _rank(self, features: Features) -> float:
        return sum(features) + (self._style.region_rank - 1) * features[_REGIONS]

    def _take_turn(self) -> Iterator[Position]:
        grid, tree, deadlocks, rings = self._grid, self._tree, self._deadlocks, self._box_moves.rings
        features, (weight, marks, tries), (position, hauls) = self._queues.take()
        is_far = self._style.parks_far and hauls.change[_UNPACKED] >= 0
        to, rest = hauls.split_first(reversed(rings) if is_far else rings)
        if rest:  # advice covers only the first square, and each further one is less likely to matter
            self._queues.add(features, (weight + 1 / max(tries, 1), marks, tries + 1), (position, rest))
        boxes = position[0] ^ hauls.box ^ to
        grid.budget.spend()
        for player in () if deadlocks.frozen_or_unmatched(boxes) else grid.players(hauls.sides, to):
            child = grid.position(boxes, player)
            if child not in tree and not self._is_shut_out(child, to):
                tree[child] = position
                yield child
                queue = min(marks[:_CROWDING], features)
                is_new = tries and self._novelty.allows_new_step(queue, position, child)
                self._expand(child, weight + is_new * _NEW_STEP * self._style.curiosity, features)

    def _is_shut_out(self, position: Position, moved: Mask) -> Mask:
        deadlocks = self._deadlocks
        return deadlocks.closed_corral(position, moved, _CORRAL_EFFORT) or deadlocks.closed_corrals(
            position, _CORRAL_EFFORT
        )

    def _expand(self, position: Position, weight: float, parents_features: Features | None) -> None:
        grid = self._grid
        boxes, region = position
        free = grid.floor ^ boxes
        stages = self._plan.stages
        index, packed = self._plan.progress(boxes)
        stage = stages[index]
        ahead = stages[index + 1] if index + 2 < len(stages) else stage
        safe = stage.done | stage.wanted | ahead.sources
        features: Features = (
            -packed,
            (boxes & ~safe).bit_count(),
            sum(1 for _ in grid.regions(free ^ region)),
            -sum(1 for island in grid.islands(free) if island & grid.floor != island),
        )
        marks = (*features, 0)
        # A position that is worse than its parent stays in the parent's queue, and wins no turn of its own.
        features = min(features, parents_features or features)
        approach = BoxReach(grid, free).reach_from(stage.wanted & free, free, not self._box_moves.pulls)
        weight += self._novelty.widens_approach(features, approach) * _WIDER_APPROACH * self._style.curiosity
        in_the_way = grid.halo(approach) & ~stage.done
        all_hauls = sorted(self._hauls(position, index, packed, safe))
        grid.budget.spend(len(all_hauls) // 2)
        grid.budget.spend_memory(len(all_hauls) * (2 * grid.mask_bytes + 400))
        for hauls in all_hauls:
            cost = _weight_of(hauls, in_the_way)
            after = tuple(map(int.__add__, marks, hauls.change))
            self._queues.add(features, (weight + cost, after, int(cost > 0)), (position, hauls))

    def _hauls(self, position: Position, index: int, packed: int, safe: Mask) -> Iterator[Hauls]:
        box_moves = self._box_moves
        boxes, region = position
        stages = self._plan.stages
        done, wanted, _, _ = stages[index]
        due_to_move = done & ~stages[min(index + 1, len(stages) - 1)].done
        for box, reach in box_moves.reaches(position):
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
            yield from grouped(box, box_moves.destinations(reach, box, region), leaving, arriving)


def _weight_of(hauls: Hauls, in_the_way: Mask) -> float:
    change = hauls.change
    if _is_advised(change):
        return 0
    unpacking, parting = _UNPACKING * (change[_UNPACKED] > 0), _PARTING * max(0, change[_REGIONS])
    return 1 + unpacking + parting + _CLEARING_THE_APPROACH * bool(hauls.box & in_the_way)


def _is_advised(change: Marks) -> bool:
    """Whether the first feature that it changes is improved."""
    return change[:_CROWDING] < (0,) * _CROWDING

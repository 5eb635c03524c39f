"""A feature-space search (after Shoham and Schaeffer, 2020), for large levels with room to move.

A **haul** is any series of steps of one box. Positions go into queues by four features: how many boxes
are packed by the plan, how many its next stage would shut out, how many regions the player cannot reach, and
how many ways round the walls are blocked. The queues take turns, so progress on any one feature is followed
up. In its turn a queue makes its lightest haul. One that improves a feature is advised and weighs nothing.
Any other adds to its parent's weight, and gets some of that back if it opens something new.
"""

from collections.abc import Iterator
from operator import add
from typing import NamedTuple

from puzzle.solver.bitboard.box_moves import BoxMoves
from puzzle.solver.bitboard.box_reach import BoxReach
from puzzle.solver.bitboard.corral_pruning import boxes_to_push_first
from puzzle.solver.bitboard.deadlocks import Deadlocks
from puzzle.solver.bitboard.grid import Mask, Position, Tree
from puzzle.solver.search.feature_queues import FeatureQueues, Features
from puzzle.solver.search.hauls import Hauls, Marks, grouped
from puzzle.solver.search.novelty import Novelty
from puzzle.solver.search.packing_order import PackingOrder, PackingStage

_CORRAL_EFFORT = 80

# The marks. All but the last are the features.
_UNPACKED, _SHUT_OUT, _REGIONS, _BLOCKED_WAYS, _CROWDING = range(5)

# Weights, beside the 1 of any haul that is not advised.
_PARTING, _CLEARING_THE_APPROACH = 1, -0.5
_NEW_STEP, _WIDER_APPROACH = -0.8, -1


class Style(NamedTuple):
    """How a search chooses. Each style soon finds some wins that the others miss for long."""

    parks_far: bool
    """Whether a box goes first to the square that is farthest from the targets, or to the nearest."""
    region_rank: float
    """How many packed boxes it is worth to open a region."""
    patience: float
    unpacking: float = 2
    """The weight added for moving a packed box."""
    curiosity: float = 1
    """The share of the rewards for novelty that it takes."""
    steps_back: bool = False
    """Whether a position that is worse than its parent gets a queue of its own, or stays in the parent's."""


class _Node(NamedTuple):
    """A position in the queues, with what weighing its hauls needs. `moved` is the box that moved last."""

    position: Position
    moved: Mask
    weight: float
    marks: Marks
    stage: PackingStage
    due_to_move: Mask
    safe: Mask
    in_the_way: Mask


class FeatureSearch:
    """The search, run by iterating."""

    def __init__(
        self, box_moves: BoxMoves, deadlocks: Deadlocks, tree: Tree, plan: PackingOrder, style: Style
    ) -> None:
        self._box_moves, self._grid, self._deadlocks = box_moves, box_moves.grid, deadlocks
        self._tree, self._plan, self._style = tree, plan, style
        self._queues: FeatureQueues[tuple[_Node, Hauls | Mask]] = FeatureQueues(self._rank, style.patience)
        self._novelty = Novelty(box_moves)

    def __iter__(self) -> Iterator[Position]:
        """Grows the tree from its roots, and yields each new position. If it ends, there are no others."""
        for root in list(self._tree):
            self._add(root, 0, 0, None)
        while self._queues:
            features, (weight, marks, tries), (node, waiting) = self._queues.take()
            self._grid.budget.spend()
            if self._deadlocks.learnt_pattern(node.position):
                continue
            if isinstance(waiting, Hauls):
                yield from self._haul(features, weight, marks, tries, node, waiting)
            else:
                self._weigh_hauls(features, node, waiting)

    def _rank(self, features: Features) -> float:
        return sum(features) + (self._style.region_rank - 1) * features[_REGIONS]

    def _haul(
        self, features: Features, weight: float, marks: Marks, tries: int, node: _Node, hauls: Hauls
    ) -> Iterator[Position]:
        position, rings = node.position, self._box_moves.rings
        is_far = self._style.parks_far and hauls.change[_UNPACKED] >= 0
        to, rest = hauls.split_first(reversed(rings) if is_far else rings)
        if rest:  # advice covers only the first square, and each further one is less likely to matter
            self._queues.add(features, (weight + 1 / max(tries, 1), marks, tries + 1), (node, rest))
        if self._deadlocks.frozen_or_unmatched(position[0] ^ hauls.box ^ to):
            return
        for child in self._box_moves.after_haul(position, hauls.box, to, hauls.sides):
            if child not in self._tree and not self._is_shut_out(child, to):
                self._tree[child] = position
                yield child
                queue = min(marks[:_CROWDING], features)
                is_new = tries and self._novelty.allows_new_step(queue, position, child)
                self._add(child, to, weight + is_new * _NEW_STEP * self._style.curiosity, features)

    def _is_shut_out(self, position: Position, moved: Mask) -> Mask:
        deadlocks = self._deadlocks
        return (
            deadlocks.learnt_pattern(position)
            or deadlocks.closed_corral(position, moved, _CORRAL_EFFORT)
            or deadlocks.stubborn_corral(position)
        )

    def _add(self, position: Position, moved: Mask, weight: float, parents_features: Features | None) -> None:
        """Queues a position's boxes by the least that their hauls can weigh. Most never come up."""
        grid, stages = self._grid, self._plan.stages
        boxes, region = position
        free = grid.floor ^ boxes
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
        if parents_features and not self._style.steps_back:
            features = min(features, parents_features)
        approach = self._box_moves.approach(boxes, stage.wanted)
        weight += self._novelty.widens_approach(features, approach) * _WIDER_APPROACH * self._style.curiosity
        due_to_move = stage.done & ~stages[min(index + 1, len(stages) - 1)].done
        node = _Node(
            position, moved, weight, marks, stage, due_to_move, safe, grid.halo(approach) & ~stage.done
        )
        first = boxes_to_push_first(self._box_moves, position)
        in_place = (stage.done | stage.wanted) & ~due_to_move
        promising = (node.in_the_way | ~safe | due_to_move | grid.cut_points(free)) & ~in_place
        grid.budget.spend_memory(10 * grid.mask_bytes + 1200)
        for least, group in (
            (0, promising),
            (1, ~promising & ~in_place),
            (1 + self._style.unpacking + _CLEARING_THE_APPROACH, in_place),
        ):
            if group & first:
                self._queues.add(features, (weight + least, (), 0), (node, group & first))

    def _weigh_hauls(self, features: Features, node: _Node, boxes: Mask) -> None:
        for box, reach in self._box_moves.reaches(node.position, boxes):
            # The parent had these hauls of the box that moved last, so they are seldom new.
            unadvised = 1 + (box == node.moved) + _CLEARING_THE_APPROACH * bool(box & node.in_the_way)
            all_hauls = sorted(self._hauls(node, box, reach))
            self._grid.budget.spend(len(all_hauls) // 2)
            self._grid.budget.spend_memory(len(all_hauls) * (2 * self._grid.mask_bytes + 400))
            for hauls in all_hauls:
                change = hauls.change
                harm = self._style.unpacking * (change[_UNPACKED] > 0) + _PARTING * max(0, change[_REGIONS])
                cost = 0 if _is_advised(change) else unadvised + harm
                after = tuple(map(add, node.marks, change))
                self._queues.add(features, (node.weight + cost, after, int(cost > 0)), (node, hauls))

    def _hauls(self, node: _Node, box: Mask, reach: BoxReach) -> Iterator[Hauls]:
        boxes, region = node.position
        done, wanted, _, _ = node.stage
        two, three = reach.cuts()
        crowded = self._grid.beside((boxes ^ box) & ~(done | wanted))
        is_packed = box & done & ~node.due_to_move
        unpacked = -node.marks[_UNPACKED] - self._plan.progress(boxes ^ box)[1] if is_packed else 0
        leaving = (
            unpacked or int(bool(box & wanted)),
            -(not box & node.safe),
            -bool(box & two) - bool(box & three),
            -bool(box & reach.bridges),
            -bool(box & crowded),
        )
        is_its_turn = box & node.due_to_move if node.due_to_move else not box & done
        arriving = (
            (_UNPACKED, wanted if is_its_turn else 0, -1),
            (_SHUT_OUT, ~node.safe, 1),
            (_REGIONS, two, 1),
            (_REGIONS, three, 1),
            (_BLOCKED_WAYS, reach.bridges, 1),
            (_CROWDING, crowded, 1),
        )
        return grouped(box, self._box_moves.destinations(reach, box, region), leaving, arriving)


def _is_advised(change: Marks) -> bool:
    """Whether the first feature that it changes is improved."""
    return change[:_CROWDING] < (0,) * _CROWDING

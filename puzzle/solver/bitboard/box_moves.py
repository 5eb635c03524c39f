"""The two ways to search: pushing boxes from the start to the goals, or pulling them from the goals back."""

from collections.abc import Iterator
from functools import cached_property, reduce
from operator import and_, or_

from puzzle.solver.bitboard.box_reach import BoxReach
from puzzle.solver.bitboard.grid import Grid, Mask, Position, Sides, Tree, bits

Step = tuple[Mask, Mask, Mask]
"""The box's cell before and after, and the player's after."""


class BoxMoves:
    """The steps that boxes can take toward some targets, all by pushing or all by pulling."""

    def __init__(self, grid: Grid, targets: Mask, *, pulls: bool = False) -> None:
        self.grid, self.targets, self.pulls = grid, targets, pulls
        self._live_sides = n, e, s, w = BoxReach(grid, grid.floor).sides_from(targets, grid.floor, not pulls)
        self.live = n | e | s | w | targets
        """The cells from which a lone box can get to a target. The rest are dead squares."""

    def steps(self, boxes: Mask, region: Mask) -> list[Step]:
        """Each single push or pull on to a live cell."""
        room = self.live & ~boxes
        steps = []
        for shift in (1, self.grid.width):
            if self.pulls:
                up, down = boxes << shift & region >> shift & room, boxes >> shift & region << shift & room
            else:
                up, down = (
                    (region << shift & boxes) << shift & room,
                    (region >> shift & boxes) >> shift & room,
                )
            while up:
                up ^= (to := up & -up)
                steps.append((to >> shift, to, to << shift if self.pulls else to >> shift))
            while down:
                down ^= (to := down & -down)
                steps.append((to << shift, to, to >> shift if self.pulls else to << shift))
        if barred := self.grid.barred:
            return [step for step in steps if (step[1::-1] if self.pulls else step[:2]) not in barred]
        return steps

    def after(self, position: Position, step: Step) -> Position:
        box, to, player = step
        boxes = position[0] ^ box ^ to
        return boxes, self.grid.region_after(position[1], boxes, to, player)

    def after_haul(self, position: Position, box: Mask, to: Mask, sides: Sides) -> list[Position]:
        """The positions with the box at one of its `destinations`."""
        return [self.grid.position(position[0] ^ box ^ to, player) for player in self.grid.players(sides, to)]

    def hauls_by_steps(self, start: Position, box: Mask, until: Position | None = None) -> Tree:
        """Every position that steps of this one box lead to, or enough of them to get to `until`."""
        others = start[0] ^ box
        tree = Tree({start: None})
        queue = [start]
        for position in queue:
            if until in tree:
                break
            for step in self.steps(*position):
                if not step[0] & others and (child := self.after(position, step)) not in tree:
                    self.grid.budget.spend_memory(2 * self.grid.mask_bytes + 150)
                    tree[child] = position
                    queue.append(child)
        return tree

    def movable(self, boxes: Mask, region: Mask) -> list[Mask]:
        """Returns the boxes that can take a step, for each of the four directions."""
        room, movable = self.live & ~boxes, []
        for shift in (1, self.grid.width):
            if self.pulls:
                up, down = (room & region >> shift) >> shift, (room & region << shift) << shift
            else:
                up, down = region << shift & room >> shift, region >> shift & room << shift
            movable += [boxes & up, boxes & down]
        return movable

    def freed(self, before: Position, after: Position) -> list[Mask]:
        """For each direction, the boxes that can take a step after, and could not before."""
        return [now & ~then for now, then in zip(self.movable(*after), self.movable(*before), strict=True)]

    def reaches(self, position: Position, boxes: Mask = -1) -> Iterator[tuple[Mask, BoxReach]]:
        """Each of these boxes that can take a step, with the board as it finds it."""
        for box in bits(reduce(or_, self.movable(*position)) & boxes):
            yield box, BoxReach(self.grid, self.grid.floor ^ position[0] ^ box)

    def approach(self, boxes: Mask, wanted: Mask) -> Mask:
        """The free cells from which a box could be hauled to a wanted one."""
        free = self.grid.floor ^ boxes
        return BoxReach(self.grid, free).reach_from(wanted & free, free, not self.pulls)

    def destinations(self, reach: BoxReach, box: Mask, region: Mask) -> Sides:
        """Returns the ends of a box's hauls, less those that leave the player on a useless side of it."""
        n, e, s, w = map(and_, reach.destinations(box, region, self.live, self.pulls), self._live_sides)
        return n, e, s, w

    @cached_property
    def rings(self) -> list[Mask]:
        """The cells from which a lone box is 0, 1, 2 and more steps from a target, if the player can fly."""
        return list(self._rings_round(self.targets))

    def _rings_round(self, targets: Mask) -> Iterator[Mask]:
        floor, seen, ring = self.grid.floor, targets, targets
        while ring:
            self.grid.budget.spend(0)
            self.grid.budget.spend_memory(self.grid.mask_bytes)
            yield ring
            wider = 0
            for shift in (1, self.grid.width):
                if self.pulls:
                    wider |= (ring & floor << shift) << shift | (ring & floor >> shift) >> shift
                else:
                    wider |= ring << shift & floor >> shift | ring >> shift & floor << shift
            ring = wider & floor & ~seen
            seen |= ring

    @cached_property
    def rings_by_target(self) -> list[list[Mask]]:
        """The `rings` of each target alone. Those that lie deepest behind other targets come first."""
        table = (list(self._rings_round(target)) for target in bits(self.targets))
        return sorted(table, key=lambda rings: -sum(d * ring.bit_count() for d, ring in enumerate(rings)))

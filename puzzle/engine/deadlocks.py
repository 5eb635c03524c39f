"""Boxes that can never reach a goal. Every verdict here is a proof, so none is ever false."""

from collections.abc import Set

from puzzle.engine.level import Level
from puzzle.engine.move import STEPS, Cell


def live_cells(level: Level) -> set[Cell]:
    """The cells from which a box could be pushed to some goal if it were alone. The rest are dead squares."""
    live, queue = set(level.goals), list(level.goals)
    for x, y in queue:
        for dx, dy in STEPS:
            box, player = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
            if box not in live and box in level.floor and player in level.floor:
                live.add(box)
                queue.append(box)
    return live


def frozen_boxes(level: Level, boxes: Set[Cell], live: Set[Cell]) -> set[Cell]:
    """The boxes that walls and each other hold in place, or leave only dead squares to go to."""
    frozen, to_check = set(boxes), list(boxes)
    while to_check:
        x, y = box = to_check.pop()
        if box in frozen and any(
            all(side in level.floor and side not in frozen for side in sides)
            and any(side in live for side in sides)
            for sides in (((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1)))
        ):
            frozen.remove(box)
            to_check += [(x + dx, y + dy) for dx, dy in STEPS]
    return frozen


def stuck_boxes(level: Level, boxes: Set[Cell], live: Set[Cell]) -> set[Cell]:
    """The boxes that are off a goal and can never get to one."""
    return (frozen_boxes(level, boxes, live) | {box for box in boxes if box not in live}) - level.goals

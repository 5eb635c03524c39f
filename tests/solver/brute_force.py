"""Small random boards, and the truth about them from a search that knows nothing but the rules."""

import heapq
import random

from puzzle import Level, PuzzleError
from puzzle.engine.move import STEPS


def small_boards(count, seed):
    """Half have boxes scattered at random. In the rest a box may well start on its goal."""
    rng = random.Random(seed)
    while count:
        width, height, boxes = rng.randint(3, 5), rng.randint(3, 4), rng.randint(1, 3)
        cells = [(x, y) for x in range(1, width + 1) for y in range(1, height + 1)]
        floor = [cell for cell in cells if rng.random() > 0.12]
        if len(floor) <= boxes:
            continue
        player, *starts = rng.sample(floor, boxes + 1)
        goals = rng.sample(floor, boxes) if count % 2 else wandered(rng, floor, player, starts)
        rows = [["#"] * (width + 2) for _ in range(height + 2)]
        for x, y in floor:
            symbols = "@+" if (x, y) == player else "$*" if (x, y) in starts else " ."
            rows[y][x] = symbols[(x, y) in goals]
        try:
            yield Level(map("".join, rows))
            count -= 1
        except PuzzleError:
            continue


def wandered(rng, floor, player, boxes):
    boxes = frozenset(boxes)
    for _ in range(40):
        player, boxes, _ = rng.choice([*moves_from(floor, player, boxes), (player, boxes, 0)])
    return boxes


def moves_from(floor, player, boxes):
    for dx, dy in STEPS:
        to, beyond = (player[0] + dx, player[1] + dy), (player[0] + 2 * dx, player[1] + 2 * dy)
        if to in floor and to not in boxes:
            yield to, boxes, 0
        elif to in boxes and beyond in floor and beyond not in boxes:
            yield to, boxes - {to} | {beyond}, 1


def best_counts(level, metric):
    """The moves and pushes of the best solution, or None."""
    queue, seen = [((0, 0), level.player, sorted(level.boxes))], set()
    while queue:
        key, player, boxes = heapq.heappop(queue)
        (moves, pushes), boxes = metric.key(*key), frozenset(boxes)
        if pushes and boxes == level.goals:
            return moves, pushes
        if (player, boxes, bool(pushes)) not in seen:
            seen.add((player, boxes, bool(pushes)))
            for to, moved, pushed in moves_from(level.floor, player, boxes):
                heapq.heappush(queue, (metric.key(moves + 1, pushes + pushed), to, sorted(moved)))
    return None

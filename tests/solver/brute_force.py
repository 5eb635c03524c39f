"""Small random boards, and the truth about them from a search that knows nothing but the rules."""

import heapq
import random

import pytest

from puzzle import Level, PuzzleError
from puzzle.engine.move import STEPS
from tests.engine.harness import can_enter

with_each_kind_of_tile = pytest.mark.parametrize(
    "kinds", ["", "^v<>", "!=~", "^v<>!!!===~~~"], ids=["classic", "spikes", "drawbridges", "both"]
)


def small_boards(count, seed, kinds=""):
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
            if kinds and rows[y][x] == " " and rng.random() < 0.35:
                rows[y][x] = rng.choice(kinds)
        try:
            level = Level(map("".join, rows))
        except PuzzleError:
            continue
        if level.tiles or not kinds:
            yield level
            count -= 1


def wandered(rng, floor, player, boxes):
    boxes = frozenset(boxes)
    for _ in range(40):
        player, boxes, _ = rng.choice([*moves_from(floor, {}, player, boxes), (player, boxes, 0)])
    return boxes


def moves_from(floor, tiles, player, boxes):
    for step in STEPS:
        to, beyond = ((player[0] + far * step[0], player[1] + far * step[1]) for far in (1, 2))
        if to not in floor or not can_enter(tiles, boxes, to, step):
            continue
        if to not in boxes:
            yield to, boxes, 0
        elif beyond in floor and beyond not in boxes and can_enter(tiles, boxes, beyond, step):
            yield to, boxes - {to} | {beyond}, 1


def best_counts(level, metric, game=None):
    """The moves and pushes of the best solution, from the start or on from a game. None if there is none."""
    start = game or level
    queue, seen = [((0, 0), start.player, sorted(start.boxes))], set()
    while queue:
        key, player, boxes = heapq.heappop(queue)
        (moves, pushes), boxes = metric.key(*key), frozenset(boxes)
        if pushes and boxes == level.goals:
            return moves, pushes
        if (player, boxes, bool(pushes)) not in seen:
            seen.add((player, boxes, bool(pushes)))
            for to, moved, pushed in moves_from(level.floor, level.tiles, player, boxes):
                heapq.heappush(queue, (metric.key(moves + 1, pushes + pushed), to, sorted(moved)))
    return None

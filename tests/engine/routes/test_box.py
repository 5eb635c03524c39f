import heapq
import random

from puzzle import Game, Level, Replay
from puzzle.engine.move import STEPS
from puzzle.engine.routes.box import BoxRoutes
from puzzle.engine.solution_string import format_records
from tests.sampling import sample_sizes


def best_costs(level, box):
    """(pushes, moves) to each cell, by trying every single step."""
    free = level.floor - (level.boxes - {box})
    queue, seen, costs = [(0, 0, box, level.player)], set(), {}
    while queue:
        pushes, moves, box, (x, y) = heapq.heappop(queue)
        if (box, x, y) not in seen:
            seen.add((box, x, y))
            costs.setdefault(box, (pushes, moves))
            for dx, dy in STEPS:
                ahead, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
                if ahead in free and (ahead != box or beyond in free):
                    heapq.heappush(
                        queue, (pushes + (ahead == box), moves + 1, beyond if ahead == box else box, ahead)
                    )
    return costs


@sample_sizes(12, 60)
def test_routes_are_the_shortest_on_random_boards(count):
    chance, routes_checked = random.Random(5), 0
    for _ in range(count):
        cells = chance.sample("#" * 6 + "-" * 27 + "@**", 36)
        rows = ["#" + "".join(cells[at : at + 6]) + "#" for at in range(0, 36, 6)]
        # The last box is cornered and off its goal, so that no route ends early in a win.
        try:
            level = Level(["#" * 8, "#$----.#", *rows, "#" * 8])
        except ValueError:
            continue
        for box in level.boxes:
            routes, found = BoxRoutes(Game(level), box), {}
            list(routes.search)
            for target in routes.reached:
                pushes = routes.pushes_to(target)
                found[target] = len(pushes), len(Replay(level, format_records(pushes)).game.redo_stack)
            assert found == best_costs(level, box)
            routes_checked += len(found)
    assert routes_checked > 1000 * count / 60

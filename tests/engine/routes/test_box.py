import heapq
import random

from puzzle import Game, Level, Replay
from puzzle.engine.routes.box import BoxRoutes
from puzzle.engine.solution_string import format_records
from tests.sampling import sample_sizes
from tests.solver.brute_force import moves_from, with_each_kind_of_tile


def best_costs(level, box):
    """(pushes, moves) to each cell, by trying every single step."""
    others = level.boxes - {box}
    queue, seen, costs = [(0, 0, box, level.player)], set(), {}
    while queue:
        pushes, moves, box, (x, y) = heapq.heappop(queue)
        if (box, x, y) not in seen:
            seen.add((box, x, y))
            costs.setdefault(box, (pushes, moves))
            for ahead, boxes, pushed in moves_from(level.floor, level.tiles, (x, y), others | {box}):
                if others <= boxes and ahead not in others:
                    heapq.heappush(queue, (pushes + pushed, moves + 1, *(boxes - others), ahead))
    return costs


@with_each_kind_of_tile
@sample_sizes(12, 60)
def test_routes_are_the_shortest_on_random_boards(kinds, count):
    chance, routes_checked = random.Random(5), 0
    for _ in range(count):
        tiles = "".join(chance.choices(kinds or "-", k=7))
        cells = chance.sample("#" * 6 + "-" * 20 + tiles + "@**", 36)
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
    assert routes_checked > 500 * count / 60

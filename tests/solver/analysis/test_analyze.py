"""Every finding is held to a search that knows nothing but the rules."""

import heapq
from collections import Counter

from puzzle import Level, verify
from puzzle.engine.move import STEPS
from puzzle.solver.analysis.analyze import analyses, analyze
from puzzle.solver.budget import SearchBudget
from tests.engine.harness import can_enter
from tests.sampling import sample_sizes
from tests.solver.brute_force import moves_from, small_boards, with_each_kind_of_tile


def least(level, cost, *, allows=lambda to, push: True, tiles=None, first=None):
    """The least sum of `cost(push)`, a pair, over a solution's moves. A walk's `push` is None."""
    tiles = level.tiles if tiles is None else tiles
    queue, seen = [((0, 0), level.player, sorted(level.boxes), False)], set()
    while queue:
        total, player, boxes, has_pushed = heapq.heappop(queue)
        boxes = frozenset(boxes)
        if has_pushed and boxes == level.goals:
            return total
        if (player, boxes, has_pushed) in seen:
            continue
        seen.add((player, boxes, has_pushed))
        for to, moved, is_push in moves_from(level.floor, tiles, player, boxes):
            push = (*to, to[0] - player[0], to[1] - player[1]) if is_push else None
            if allows(to, push) and (has_pushed or not push or first in (None, push)):
                more = tuple(map(sum, zip(total, cost(push), strict=True)))
                heapq.heappush(queue, (more, to, sorted(moved), has_pushed or bool(push)))
    return None


def by_pushes(push):
    return int(bool(push)), 0


def by_moves(_):
    return 1, 0


def end_of(push):
    return push and (push[0] + push[2], push[1] + push[3])


def keeping_off(*cells):
    return lambda to, push: to not in cells and end_of(push) not in cells


def distances_to_goals(level):
    """For a lone box and a player who can fly, with each bridge down if it ever can be."""
    tiles = {cell: tile for cell, tile in level.tiles.items() if tile in "^v<>" or not level.switches}
    distances, queue = dict.fromkeys(level.goals, 0), list(level.goals)
    for x, y in queue:
        for dx, dy in STEPS:
            box, player = (x - dx, y - dy), (x - 2 * dx, y - 2 * dy)
            is_open = all(can_enter(tiles, (), cell, (dx, dy)) for cell in (box, (x, y)))
            if is_open and {box, player} <= level.floor and box not in distances:
                distances[box] = distances[x, y] + 1
                queue.append(box)
    return distances


def first_pushes(level):
    cells, pushes = [level.player], set()
    for x, y in cells:
        for to, _, is_push in moves_from(level.floor, level.tiles, (x, y), level.boxes):
            if is_push:
                pushes.add((*to, to[0] - x, to[1] - y))
            elif to not in cells:
                cells.append(to)
    return pushes


def truth_about(level, fewest):
    def wins(allows):
        return least(level, by_pushes, allows=allows)

    def is_away(push):
        return bool(push) and distances.get(end_of(push), 0) > distances.get(push[:2], 0)

    moves, distances, tiles = least(level, by_moves), distances_to_goals(level), level.tiles
    bare = (cell for cell in level.floor if level.rows[cell[1]][cell[0]] == " ")
    pushes = ((x, y, *step) for x, y in level.floor for step in STEPS)
    uses = {
        "spikes": ("^v<>", keeping_off(*level.cells_with("^v<>"))),
        "drawbridge": ("=~", keeping_off(*level.cells_with("=~"))),
        "switch": ("!", lambda _, push: end_of(push) not in level.switches),
    }
    return {
        "fewest_pushes": fewest[0],
        "fewest_moves": moves[0],
        "spare_floor": {cell for cell in bare if wins(keeping_off(cell)) == fewest},
        "idle_tiles": {cell for cell in tiles if least(level, by_moves, tiles={**tiles, cell: " "}) == moves},
        "idle_boxes": {box for box in level.boxes if wins(keeping_off(box))},
        "avoidable_tiles": {
            kind for kind, (its, allows) in uses.items() if level.cells_with(its) and wins(allows)
        },
        "forced_pushes": {each for each in pushes if not wins(lambda _, push, each=each: push != each)},
        "pushes_away": least(level, lambda push: (int(bool(push)), int(is_away(push))))[1],
        "first_pushes": first_pushes(level),
        "losing_first_pushes": {
            push for push in first_pushes(level) if not least(level, by_pushes, first=push)
        },
    }


def stated(analysis, name):
    value = getattr(analysis, name)
    return value if not isinstance(value, list) else len(value) if name == "pushes_away" else set(value)


@sample_sizes(25, 1000)
@with_each_kind_of_tile
def test_every_finding_agrees_with_brute_force(count, kinds):
    seen = Counter()
    for level in small_boards(count, 27, kinds):
        found = analyze(level, SearchBudget())
        fewest = least(level, by_pushes)
        assert found.status == ("solved" if fewest else "unsolvable"), level.rows
        for name, truth in (truth_about(level, fewest) if fewest else {}).items():
            assert stated(found, name) == truth, (name, level.rows)
            seen[name] += bool(truth)
    assert seen["spare_floor"]
    assert seen["forced_pushes"]


ROOM = Level.from_text("8#|#6-#|#@$-.--#|#6-#|8#")


def test_a_shortcut_is_given_with_the_push_at_which_it_parts():
    found = analyze(ROOM, SearchBudget(), [verify(ROOM, "RurrdLulldRR")])
    assert (verify(ROOM, found.shortcut).pushes, found.shortcut_parts_at) == (2, 2)
    assert analyze(ROOM, SearchBudget(), [verify(ROOM, "udRR")]).shortcut is False


def test_what_a_small_budget_says_is_true_or_none():
    level = Level.from_text("8#|#--#---#|#-$*-$-#|#@.#-.-#|#6-#|8#")
    whole = analyze(level, SearchBudget())
    truth = truth_about(level, least(level, by_pushes))
    unsettled = set()
    for work in (0, 30, 300, 3000):
        for found in analyses(level, SearchBudget(work=work), [whole.score]):
            assert all(stated(found, name) in (None, value) for name, value in truth.items())
        unsettled.add(sum(getattr(found, name) is None for name in truth))
    assert len(unsettled) > 1

"""One new level: try rooms, improve the best by small changes, trim it, and prove its solution.

Only whole numbers, positions counted and a seeded generator decide anything, so a seed gives the same level
on every machine.
"""

from random import Random
from typing import NamedTuple

from puzzle.engine.level import Level
from puzzle.engine.solutions.score import Metric
from puzzle.engine.symbols import WALL
from puzzle.solver.budget import SearchBudget
from puzzle.solver.generator.laying import TileKinds, with_tiles
from puzzle.solver.generator.rooms import Room, Style, new_room, varied
from puzzle.solver.generator.starts import Start, best_start
from puzzle.solver.optimize import Improved, optimize_solution
from puzzle.solver.solve import Status, solve
from puzzle.workers import is_cancelled

_PROOF_WORK = 600_000
_WORK_A_ROOM = 100
_LEAST_WORK_FOR_TILES = 50_000


class Recipe(NamedTuple):
    """The kind of level to make, and how many positions to look at in making it."""

    style: Style
    boxes: int
    positions: int
    tiles: TileKinds | None = None


def generate(recipe: Recipe, seed: str) -> Improved | None:
    """Generates a level, and returns its solution (see `score.level`). None if the seed gave nothing good."""
    rng = Random(seed)
    classic = _classic(recipe, rng)
    if not (classic and recipe.tiles):
        return classic
    work = max(recipe.positions, _LEAST_WORK_FOR_TILES)
    score = with_tiles(classic.score, recipe.tiles, rng, work) if classic.is_optimal else None
    return Improved(score, is_optimal=True) if score else None


def _classic(recipe: Recipe, rng: Random) -> Improved | None:
    for start in reversed(_ever_better_starts(recipe, rng)[-3:]):
        budget = SearchBudget(work=_PROOF_WORK, is_cancelled=is_cancelled)
        if not (score := solve(start.room.level(start.boxes, start.player), budget).score):
            continue
        level = _trimmed(start, optimize_solution(score, Metric.MOVES, budget))
        budget = SearchBudget(work=_PROOF_WORK, is_cancelled=is_cancelled)
        score = solve(level, budget).score
        if score and score.box_changes > recipe.boxes and not has_idle_box(level, budget):
            return optimize_solution(score, Metric.MOVES, budget)
    return None


def has_idle_box(level: Level, budget: SearchBudget) -> bool:
    """Whether some box that starts on a goal is not proved to need moving."""
    for box in sorted(level.boxes & level.goals):
        try:
            walled = level.with_symbols({box: WALL})
        except ValueError:
            continue
        if (
            len(walled.boxes) == len(level.boxes) - 1
            and solve(walled, budget).status is not Status.UNSOLVABLE
        ):
            return True
    return False


def _ever_better_starts(recipe: Recipe, rng: Random) -> list[Start]:
    starts: list[Start] = []
    spent = 0
    tried = set()
    while spent < recipe.positions and not is_cancelled():
        is_exploring = not starts or spent < recipe.positions // 4
        room = new_room(recipe.style, recipe.boxes, rng) if is_exploring else varied(starts[-1].room, rng)
        spent += 2
        if room not in tried and room.is_sound:
            tried.add(room)
            start, positions = best_start(room, max(2000, recipe.positions // 20))
            spent += positions + _WORK_A_ROOM
            if start and (not starts or start.interest >= starts[-1].interest):
                starts.append(start)
    return starts


def _trimmed(start: Start, solved: Improved) -> Level:
    """Walls off the floor that the solution never touches, wherever that looks no more ragged."""
    room = start.room
    left, top = start.room.offset
    used = (
        {(x + left + dx, y + top + dy) for x, y, dx, dy in solved.score.records}
        | start.boxes
        | {start.player}
    )
    while True:
        spare = sorted(room.floor - room.images(used) - room.goals)
        patches = [[a, b] for a in spare for b in spare if a <= b and abs(a[0] - b[0]) + abs(a[1] - b[1]) < 2]
        smaller: list[Room] = [room._replace(floor=room.floor - room.images(patch)) for patch in patches]
        tidier = [each for each in smaller if each.is_sound and each.raggedness <= room.raggedness]
        if not tidier:
            return room.level(start.boxes, start.player)
        room = tidier[0]

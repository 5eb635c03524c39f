"""One new level: try rooms, improve the best by small changes, tidy it, and prove its solution.

Only whole numbers, positions counted and a seeded generator decide anything, so a seed gives the same level
on every machine.
"""

from functools import partial
from random import Random
from typing import NamedTuple

from puzzle.engine.move import Cell
from puzzle.engine.solutions.score import Metric, Score
from puzzle.solver.generator.laying import TileKinds, has_tiles, with_tiles
from puzzle.solver.generator.rooms import Room, Style, new_room, varied
from puzzle.solver.generator.starts import Start, best_start
from puzzle.solver.generator.tidying import new_budget, tidied
from puzzle.solver.optimize import Improved, optimize_solution
from puzzle.solver.solve import solve
from puzzle.workers import is_cancelled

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
    for start in reversed(_ever_better_starts(recipe, rng)[-3:]):
        score = solve(start.room.level(start.boxes, start.player), new_budget()).score
        if score and recipe.tiles:
            score = _with_tiles(score, recipe.tiles, rng, max(recipe.positions, _LEAST_WORK_FOR_TILES))
        if score and (score := tidied(score, partial(_images, start.room))):
            best = optimize_solution(score, Metric.MOVES, new_budget())
            if best.score.box_changes > recipe.boxes and (
                not recipe.tiles or has_tiles(score.level, recipe.tiles)
            ):
                return best
    return None


def _with_tiles(score: Score, kinds: TileKinds, rng: Random, work: int) -> Score | None:
    best, is_optimal = optimize_solution(score, Metric.MOVES, new_budget())
    return with_tiles(best, kinds, rng, work) if is_optimal else None


def _images(room: Room, cell: Cell) -> list[Cell]:
    """Returns a cell of the room's level, and those that its symmetry maps it to."""
    left, top = room.offset
    return [(x - left, y - top) for x, y in room.images([(cell[0] + left, cell[1] + top)])]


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

"""Taking out of a new level whatever the analysis finds needless."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product

from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.engine.solutions.score import Metric, Score
from puzzle.engine.symbols import FLOOR, WALL
from puzzle.solver.analysis.questions import Questions
from puzzle.solver.analysis.walls import spare_walls
from puzzle.solver.budget import OutOfBudgetError, SearchBudget
from puzzle.solver.optimize import optimize_solution
from puzzle.solver.solve import solve
from puzzle.workers import is_cancelled

PROOF_WORK = 600_000


def new_budget() -> SearchBudget:
    return SearchBudget(work=PROOF_WORK, is_cancelled=is_cancelled)


def tidied(score: Score, images: Callable[[Cell], Iterable[Cell]]) -> Score | None:
    """Returns a solution to the level without spare floor or idle tiles. None if a part is still needless.

    A cell becomes a wall only together with its `images`, so that a symmetric room stays so.
    """
    while True:  # walls can make a tile idle, and a tile's removal can make floor spare
        level, budget = score.level, new_budget()
        changes = dict.fromkeys(_walls(score, images), WALL)
        if not changes:
            try:
                questions = Questions(level, budget, [score])
                changes = dict.fromkeys(questions.idle_tiles()[:1], FLOOR)
                if not changes and (questions.idle_boxes() or questions.avoidable_tiles()):
                    return None
            except OutOfBudgetError:
                return None
        if not changes:
            return solve(_with_thin_walls(level), new_budget()).score
        if not (found := solve(level.with_symbols(changes), new_budget()).score):
            return None
        score = found


def _walls(score: Score, images: Callable[[Cell], Iterable[Cell]]) -> list[Cell]:
    """Returns the floor that can be walled off. With no time for a proof, it is what no move touches."""
    walls: list[Cell] = []
    shortest = optimize_solution(score, Metric.PUSHES, new_budget()).score
    with suppress(OutOfBudgetError):
        walls.extend(spare_walls(shortest, (), new_budget(), images))
    return walls


def _with_thin_walls(level: Level) -> Level:
    """Returns the level with a wall on each cell that touches its floor, and nothing further out."""
    floor = level.floor
    around = {(x + dx, y + dy) for x, y in floor for dx, dy in product((-1, 0, 1), repeat=2)}
    cells = set(product(range(level.width), range(level.height)))
    inside = _enclosed(around, cells)
    return level.with_symbols({cell: WALL if cell in inside else FLOOR for cell in cells - floor})


def _enclosed(solid: set[Cell], cells: set[Cell]) -> set[Cell]:
    """Returns the solid cells, and those that they shut off from the edge, so that no pillar is hollow."""
    shut_off = cells - solid
    while outside := {
        (x, y)
        for x, y in shut_off
        if any(
            each not in solid and each not in shut_off
            for each in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        )
    }:
        shut_off -= outside
    return solid | shut_off

"""Walling off spare floor. Two cells may each be spare and yet not both, so each wall counts for the next."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache

from puzzle.engine.errors import LevelError
from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.engine.solutions.score import Score
from puzzle.engine.symbols import FLOOR, WALL
from puzzle.solver.analysis.questions import cells_of
from puzzle.solver.analysis.shortest import ShortestSolutions
from puzzle.solver.budget import SearchBudget
from puzzle.solver.search.lower_bound import MatchingLowerBound
from puzzle.solver.tiles import deadlocks_of, grid_of, pushes_toward


def spare_walls(
    shortest: Score,
    kept: Collection[Cell],
    budget: SearchBudget,
    images: Callable[[Cell], Iterable[Cell]] = lambda cell: [cell],
) -> Iterator[Cell]:
    """Yields floor that can all become wall, until no more can or it raises `OutOfBudgetError`.

    `shortest` has the fewest pushes, and they stay as few. `kept` stays floor, and no piece is walled off.
    A cell becomes a wall only together with its `images`.
    """
    level, used, grid = shortest.level, cells_of(shortest), grid_of(shortest.level, budget)
    walls: list[Cell] = []

    @cache
    def solutions() -> ShortestSolutions:
        pushes = pushes_toward(grid, grid.goals)
        estimate = cache(MatchingLowerBound(pushes, deadlocks_of(pushes)))
        start = grid.mask(level.boxes) & grid.floor, grid.mask([level.player])
        return ShortestSolutions(pushes, estimate, start, list(map(grid.push, shortest.push_records)))

    def allows(cells: list[Cell]) -> bool:
        budget.spend()
        return _keeps_pieces(level, cells) and (
            used.isdisjoint(cells) or bool(solutions().cheapest(walls=grid.mask(cells) & grid.floor))
        )

    def wall_off(groups: list[tuple[Cell, ...]]) -> Iterator[Cell]:
        """Takes them all at once if it can, which in a large room saves a check of each."""
        cells = [cell for group in groups for cell in group]
        if cells and allows(walls + cells):
            walls.extend(cells)
            yield from cells
        elif half := len(groups) // 2:
            yield from wall_off(groups[:half])
            yield from wall_off(groups[half:])

    bare = {(x, y) for x, y in level.floor if level.rows[y][x] == FLOOR}.difference(kept)
    groups = sorted(filter(bare.issuperset, {tuple(sorted(images(cell))) for cell in bare}))
    yield from wall_off([each for each in groups if used.isdisjoint(each)])
    yield from wall_off([each for each in groups if not used.isdisjoint(each)])


def _keeps_pieces(level: Level, walls: list[Cell]) -> bool:
    try:
        walled = level.with_symbols(dict.fromkeys(walls, WALL))
    except LevelError:
        return False
    return (walled.boxes, walled.goals, walled.tiles) == (level.boxes, level.goals, level.tiles)

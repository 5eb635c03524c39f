"""The questions of an analysis, each answered by a proof.

Most ask whether the level can be won without something. Any solution that does without it is the answer, so
every solution that one search finds is kept for the others.
"""

from collections.abc import Iterable
from functools import cache, cached_property

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import STEPS, Cell, Move
from puzzle.engine.solutions.replay import verify_pushes
from puzzle.engine.solutions.score import Metric, Score
from puzzle.engine.symbols import BRIDGES, FLOOR, SPIKES
from puzzle.solver.analysis.findings import TileKind
from puzzle.solver.analysis.shortest import ShortestSolutions
from puzzle.solver.bitboard.grid import Grid, Mask, Push, Restriction
from puzzle.solver.budget import SearchBudget
from puzzle.solver.optimize import shortened
from puzzle.solver.search.a_star import Costs, a_star, behind, steps_to
from puzzle.solver.search.lower_bound import MatchingLowerBound
from puzzle.solver.search.portfolio import Portfolio
from puzzle.solver.solve import POLISH
from puzzle.solver.tiles import deadlocks_of, grid_of, pushes_toward, tiles_allow

_BY_MOVES = Costs(walk=1, push=1)


class Questions:
    """Answers questions about a level that can be won, or raises `OutOfBudgetError`.

    It adds what it finds to `solutions`, and a question that is asked again skips the parts that it settled.
    """

    def __init__(self, level: Level, budget: SearchBudget, solutions: list[Score]) -> None:
        self._level, self._budget, self._solutions = level, budget, solutions
        self._grid = grid_of(level, budget)
        self._pushes = pushes_toward(self._grid, self._grid.goals)
        self._estimate = cache(MatchingLowerBound(self._pushes, deadlocks_of(self._pushes)))
        self._is_spare = cache(self._could_be_wall)
        self._is_idle = cache(self._could_be_floor)
        self._can_do_without = cache(self._search_without)
        self._loses = cache(self._is_lost_after)

    def fewest_pushes(self) -> int:
        return len(self._shortest.first)

    def fewest_moves(self) -> int:
        return self._fewest_moves

    def spare_floor(self) -> list[Cell]:
        level, fewest = self._level, self.fewest_pushes()
        always = set.intersection(*(cells_of(each) for each in self._solutions if each.pushes == fewest))
        bare = (cell for cell in _in_rows(level.floor) if level.rows[cell[1]][cell[0]] == FLOOR)
        return [cell for cell in bare if cell not in always or self._is_spare(cell)]

    def idle_tiles(self) -> list[Cell]:
        return list(filter(self._is_idle, _in_rows(self._level.tiles)))

    def idle_boxes(self) -> list[Cell]:
        on_goals = _in_rows(self._level.boxes & self._level.goals)
        return [box for box in on_goals if self._can_do_without(Restriction(walls=frozenset([box])))]

    def avoidable_tiles(self) -> list[TileKind]:
        level = self._level
        on_to_switches = frozenset((x - dx, y - dy, dx, dy) for x, y in level.switches for dx, dy in STEPS)
        kinds = {
            TileKind.SPIKES: Restriction(walls=level.cells_with("".join(SPIKES))),
            TileKind.SWITCH: Restriction(pushes=on_to_switches),
            TileKind.DRAWBRIDGE: Restriction(walls=level.cells_with(BRIDGES)),
        }
        return [kind for kind, without in kinds.items() if any(without) and self._can_do_without(without)]

    def forced_pushes(self) -> list[Move]:
        pushes = dict.fromkeys(self._best.push_records)
        return [push for push in pushes if not self._can_do_without(Restriction(pushes=frozenset([push])))]

    def pushes_away(self) -> list[Move]:
        rings = self._pushes.rings

        def is_away(push: Push) -> bool:
            return steps_to(rings, push[1]) > steps_to(rings, push[0])

        return [
            self._grid.record(push) for push in self._shortest.cheapest(cost=is_away) or () if is_away(push)
        ]

    def first_pushes(self) -> list[Move]:
        grid = self._grid
        boxes, region = grid.position(*_start(grid))
        pushes = (grid.push((x, y, *step)) for x, y in _in_rows(self._level.boxes) for step in STEPS)
        possible = (push for push in pushes if behind(push) & region and push[1] & grid.floor & ~boxes)
        return [grid.record(push) for push in possible if tiles_allow(grid, boxes, [push])]

    def losing_first_pushes(self) -> list[Move]:
        return list(filter(self._loses, self.first_pushes()))

    @property
    def _best(self) -> Score:
        return min(self._solutions, key=lambda score: (score.pushes, score.moves))

    @cached_property
    def _shortest(self) -> ShortestSolutions:
        self._polish()  # it also finds shortcuts in levels that are too large for the proof
        grid = self._grid
        known = list(map(grid.push, self._best.push_records))
        shortest = ShortestSolutions(self._pushes, self._estimate, _start(grid), known)
        if shortest.first is not known:
            self._keep(map(grid.record, shortest.first))
            self._polish()
        return shortest

    @cached_property
    def _fewest_moves(self) -> int:
        known = min(score.moves for score in self._solutions)
        better = a_star(self._pushes, _start(self._grid), self._estimate, _BY_MOVES, below=known)
        return self._keep(map(self._grid.record, better)).moves if better else known

    def _polish(self) -> None:
        with self._budget.sub_budget(POLISH):
            self._keep(shortened(Game(self._level), self._best.push_records, Metric.PUSHES, self._budget)[0])

    def _keep(self, pushes: Iterable[Move]) -> Score:
        self._solutions.append(score := verify_pushes(self._level, pushes))
        return score

    def _could_be_wall(self, cell: Cell) -> bool:
        walled = grid_of(self._level, self._budget, Restriction(walls={cell}))
        pushes = pushes_toward(walled, walled.goals)
        # The bound settles at once what a search would have to try in every order of the other boxes.
        if MatchingLowerBound(pushes, deadlocks_of(pushes))(_start(walled)[0]) > self.fewest_pushes():
            return False
        if found := self._shortest.cheapest(walls=walled.floor ^ self._grid.floor):
            self._keep(map(walled.record, found))
        return bool(found)

    def _could_be_floor(self, cell: Cell) -> bool:
        level, fewest = self._level.with_symbols({cell: FLOOR}), self.fewest_moves()
        grid = grid_of(level, self._budget)
        pushes = pushes_toward(grid, grid.goals)
        estimate = MatchingLowerBound(pushes, deadlocks_of(pushes))
        # Any other tile only forbids moves, so without it the level can only get shorter.
        is_switch = cell in self._level.switches
        with self._budget.freeing_memory():
            found = a_star(pushes, _start(grid), estimate, _BY_MOVES, below=fewest + is_switch)
        return verify_pushes(level, map(grid.record, found)).moves == fewest if found else not is_switch

    def _search_without(self, without: Restriction) -> bool:
        for score in self._solutions:
            if without.pushes.isdisjoint(score.push_records) and without.walls.isdisjoint(cells_of(score)):
                return True
        grid = grid_of(self._level, self._budget, without)
        with self._budget.freeing_memory():
            found = Portfolio(grid).pushes_from(grid.position(*_start(grid)))
        if found:
            self._keep(found)
        return bool(found)

    def _is_lost_after(self, push: Move) -> bool:
        if any(score.push_records[0] == push for score in self._solutions):
            return False
        grid = self._grid
        box, to = grid.push(push)
        position = grid.position(_start(grid)[0] ^ box ^ to, box)
        search = Portfolio(grid)
        for score in self._solutions:
            search.learn(score.push_records)
        rest = [] if position[0] == grid.goals else search.pushes_from(position)
        if rest is not None:
            self._keep([push, *rest])
        return rest is None


def cells_of(score: Score) -> set[Cell]:
    """Returns every cell that a solution moves the player or a box from or on to."""
    return {cell for x, y, dx, dy in score.records for cell in ((x, y), (x + dx, y + dy))}


def _start(grid: Grid) -> tuple[Mask, Mask]:
    return grid.mask(grid.level.boxes) & grid.floor, grid.mask([grid.level.player])


def _in_rows(cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: cell[::-1])

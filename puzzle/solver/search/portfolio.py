"""Finding a way to win from any position of one level, and keeping what each search proves for the next."""

from collections.abc import Iterable
from itertools import pairwise, zip_longest

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Move
from puzzle.solver.bitboard.grid import Grid, Position, Push, Tree, bits, to_root
from puzzle.solver.budget import Exhausted, OutOfBudgetError
from puzzle.solver.search.strategies import Strategy, strategies_for
from puzzle.solver.search.turns import Side, Turns
from puzzle.solver.tiles import deadlocks_of, pushes_toward


class Portfolio:
    """The searches of a strategy. To reach a position that is known to be won is to win."""

    def __init__(self, grid: Grid, strategy: Strategy = ()) -> None:
        self.grid, self._strategy = grid, strategy or strategies_for(grid.level)[0]
        self.forward = pushes_toward(grid, grid.goals)
        self.deadlocks = deadlocks_of(self.forward)
        self._won: Tree = {}
        self._lost: set[Position] = set()
        self._paused: Turns | None = None

    def keeps_more_than(self, results: int) -> bool:
        """Whether it has grown so large. A paused search answers for its own memory."""
        return not self._paused and len(self._won) + len(self._lost) + self.deadlocks.results_kept > results

    def position_of(self, game: Game | Level) -> Position:
        return self.grid.position(self.grid.mask(game.boxes), self.grid.mask([game.player]))

    def learn(self, pushes: Iterable[Move], start: Position | None = None) -> list[Position]:
        """Keeps and returns the positions of a win, from `start` or else from the level's own."""
        path = [start or self.position_of(self.grid.level)]
        for box, to in map(self.grid.push, pushes):
            self.grid.budget.spend_memory(2 * self.grid.mask_bytes + 150)
            self.grid.budget.spend(0)
            path.append(self.forward.after(path[-1], (box, to, box)))
        self._keep_won(path)
        return path

    def pushes_from(self, start: Position) -> list[Move] | None:
        """Returns the pushes of a win, at least one. None proves that there is no way to win."""
        if not (path := self.path_from(start)):
            return None
        pushes = (push for before, after in pairwise(path) for push in self._pushes_between(before, after))
        return list(map(self.grid.record, pushes))

    def is_settled(self, position: Position) -> bool:
        return position in self._won or position in self._lost

    def path_from(self, start: Position) -> list[Position] | None:
        """Returns the positions of a win, each a haul after the one before, or None if there is no way.

        If the time runs out, asking again goes on with the same search.
        """
        grid, forward = self.grid, self.forward
        if start in self._lost or self.deadlocks.frozen_or_unmatched(start[0]):
            return None
        is_on_goals = start[0] == grid.goals
        roots = [forward.after(start, step) for step in forward.steps(*start)] if is_on_goals else [start]
        won = next((root for root in roots if root in self._won), None)
        if not (path := to_root(self._won, won) if won else self._search(start, roots)):
            self._lost.add(start)
            return None
        self._keep_won(path)
        return [start, *path] if is_on_goals else path

    def drop_search(self) -> None:
        """Frees the memory of a search that is paused."""
        if self._paused:
            self._paused.close()
        self._paused = None

    def _search(self, start: Position, roots: list[Position]) -> list[Position] | None:
        if not self._paused or self._paused.start != start:
            self.drop_search()
            self._paused = Turns(start, Side(self.forward, self.deadlocks, roots), self._strategy)
        try:
            path = self._paused.path(self._won)
        except OutOfBudgetError as error:
            if error.exhausted is not Exhausted.TIME:
                self.drop_search()
            raise
        self.drop_search()
        return path

    def _keep_won(self, path: list[Position]) -> None:
        for position, onward in zip_longest(path, path[1:]):
            self._won[position] = None if position[0] == self.grid.goals else onward

    def _pushes_between(self, start: Position, end: Position) -> list[Push]:
        """Returns the pushes of the one haul between two positions. Its box may end where it began."""
        for box in bits(start[0] & ~end[0] or start[0]):
            with self.grid.budget.freeing_memory():
                tree = self.forward.hauls_by_steps(start, box, until=end)
            if end in tree:
                return [(a[0] & ~b[0], b[0] & ~a[0]) for a, b in pairwise(to_root(tree, end)[::-1])]
        raise AssertionError("no haul joins two positions of a path")

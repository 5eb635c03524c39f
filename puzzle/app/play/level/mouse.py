"""Playing with the mouse: click a cell to walk there, and drag a box or click it and then its target."""

import time
from collections.abc import Callable, Iterable, Iterator

from puzzle.app.notices import Notices
from puzzle.engine.game import Game
from puzzle.engine.move import Cell, Move
from puzzle.engine.routes.box import BoxRoutes
from puzzle.engine.routes.walk import shortest_walk

_SEARCH_SECONDS_A_FRAME = 0.005


class PlayMouse:
    """Turns clicks and drags into gestures. `routes` is set while a box is held."""

    def __init__(self, game: Game, notices: Notices, make_gesture: Callable[[Iterable[Move]], None]) -> None:
        self._game, self._notices, self._make_gesture = game, notices, make_gesture
        self.routes: BoxRoutes | None = None
        self.is_searching = False
        self._target: Cell | None = None
        self._is_dragging = False

    def press(self, cell: Cell) -> None:
        if self._game.solved:
            return
        if self._game.has_box(*cell):
            was_held = self.routes and self.routes.box == cell
            self.cancel()
            if not was_held:
                self.routes = BoxRoutes(self._game, cell)
                self.is_searching = self._is_dragging = True
                self.tick()
        elif self.routes:
            self._send_to(cell)
        elif (walk := shortest_walk(self._game, cell)[0]) is not None:
            self._make_gesture(walk)
        elif cell in self._game.level.floor:
            self._notices.warn("There is no way to walk there.")

    def release(self, cell: Cell | None) -> None:
        was_dragging, self._is_dragging = self._is_dragging, False
        if was_dragging and self.routes and cell != self.routes.box:
            self._send_to(cell)

    def cancel(self) -> None:
        self.routes = self._target = None
        self.is_searching = False

    def tick(self) -> None:
        """Searches a little further, and makes the pushes once the target is reached."""
        if not (routes := self.routes):
            return
        deadline = time.perf_counter() + _SEARCH_SECONDS_A_FRAME
        self.is_searching = any(time.perf_counter() > deadline for _ in routes.search)
        if self._target and self._target in routes.reached:
            pushes = routes.pushes_to(self._target)
            self.cancel()
            self._make_gesture(self._with_walks(pushes))
        elif not self.is_searching and (self._target or len(routes.reached) == 1):
            self._notices.warn(
                f"That box cannot be pushed {'there' if self._target else 'anywhere'} from here."
            )
            self.cancel()

    def _send_to(self, cell: Cell | None) -> None:
        if cell in self._game.level.floor:
            self._target = cell
            self.tick()
        else:
            self.cancel()

    def _with_walks(self, pushes: list[Move]) -> Iterator[Move]:
        for x, y, dx, dy in pushes:
            yield from shortest_walk(self._game, (x - dx, y - dy))[0] or []
            yield x, y, dx, dy

"""Playing with the mouse: click a cell to walk there, and drag a box or click it and then its target."""

import time
from collections.abc import Callable, Iterable

from puzzle.app.notices import Notices
from puzzle.engine.game import Game
from puzzle.engine.move import Cell, Move
from puzzle.engine.routes.box import BoxRoutes, routes_of, with_walks
from puzzle.engine.routes.walk import walk_to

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
                self.routes = routes_of(self._game, cell)
                self.is_searching = self._is_dragging = True
                self.tick()
        elif self.routes:
            self._send_to(cell)
        elif (walk := walk_to(self._game, cell)) is not None:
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
            self._make_gesture(with_walks(self._game, pushes))
        elif not self.is_searching and (self._target or len(routes.reached) == 1):
            how, where = (
                "pulled" if self._game.is_backward else "pushed",
                "there" if self._target else "anywhere",
            )
            self._notices.warn(f"That box cannot be {how} {where} from here.")
            self.cancel()

    def _send_to(self, cell: Cell | None) -> None:
        if cell in self._game.level.floor:
            self._target = cell
            self.tick()
        else:
            self.cancel()

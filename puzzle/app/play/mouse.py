"""Playing with the mouse: click a cell to walk there, and drag a box or click it and then its target."""

import time
from collections.abc import Iterator

from puzzle.app.notices import Notices
from puzzle.engine.move import Cell, Move
from puzzle.engine.routes.box import BoxRoutes
from puzzle.engine.routes.walk import shortest_walk
from puzzle.history.history import History

_SEARCH_SECONDS_A_FRAME = 0.005


class PlayMouse:
    def __init__(self, history: History, notices: Notices) -> None:
        self._history, self._game, self._notices = history, history.game, notices
        self.routes: BoxRoutes | None = None
        self.is_searching = False
        self._target: Cell | None = None
        self._is_dragging = False

    def press(self, cell: Cell) -> None:
        if self._game.solved:
            return
        if self._game.has_box(*cell):
            was_in_hand = self.routes and self.routes.box == cell
            self.cancel()
            if not was_in_hand:
                self.routes, self.is_searching, self._is_dragging = BoxRoutes(self._game, cell), True, True
                self.tick()
        elif self.routes:
            self._send_to(cell)
        elif (walk := shortest_walk(self._game, cell)[0]) is not None:
            self._history.gesture(walk)
        elif cell in self._game.level.floor:
            self._notices.say("There is no way to walk there.", is_problem=True)

    def release(self, cell: Cell | None) -> None:
        was_dragging, self._is_dragging = self._is_dragging, False
        if was_dragging and self.routes and cell != self.routes.box:
            self._send_to(cell)

    def cancel(self) -> None:
        self.routes, self._target, self.is_searching = None, None, False

    def tick(self) -> None:
        """Search a little further, and make the pushes once the target is reached."""
        if not (routes := self.routes):
            return
        deadline = time.perf_counter() + _SEARCH_SECONDS_A_FRAME
        self.is_searching = any(time.perf_counter() > deadline for _ in routes.search)
        if self._target and self._target in routes.reached:
            pushes = routes.pushes_to(self._target)
            self.cancel()
            self._history.gesture(self._with_walks(pushes))
        elif not self.is_searching and (self._target or len(routes.reached) == 1):
            self._notices.say(
                f"That box cannot be pushed {'there' if self._target else 'anywhere'} from here.",
                is_problem=True,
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

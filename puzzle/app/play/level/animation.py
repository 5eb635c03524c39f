"""Animation. The game changes at once, and this only says where things are drawn on their way there."""

from collections import deque
from typing import NamedTuple

from puzzle.app.viewport import Point
from puzzle.engine.game import Game
from puzzle.engine.move import Cell, Direction, is_push, was_push

_MOST_MOVES_BEHIND = 400


class _Slide(NamedTuple):
    """One move, as the cells that the player and any box go from and to."""

    player: tuple[Cell, Cell]
    box: tuple[Cell, Cell] | None
    facing: Cell
    seconds: float


class Animation:
    """A queue of slides that trails the game."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._slides: deque[_Slide] = deque()
        self._progress = 0.0
        self.snap()

    def snap(self) -> None:
        """Shows the game as it is."""
        self._slides.clear()
        self._progress = 0.0
        self._moves, self._player = self._game.moves, self._game.player
        self._facing: Cell | None = self._game.undo_stack[-1][2:] if self._moves else None

    def catch_up(self, seconds: float) -> None:
        """Queues the moves made or undone since the last call. Very many jump instead."""
        game = self._game
        change = game.moves - self._moves
        if change and (not seconds or abs(change) + len(self._slides) > _MOST_MOVES_BEHIND):
            self.snap()
        elif change:
            for move in game.undo_stack[-change:] if change > 0 else game.redo_stack[change:]:
                x, y, dx, dy = move
                here, beyond = (x, y), (x + dx, y + dy)
                if (change > 0) != game.is_backward:
                    player, box = (here, (here, beyond)) if is_push(move, self._player) else (beyond, None)
                elif was_push(move, self._player):
                    player, box = (x - dx, y - dy), (beyond, here)
                else:
                    player, box = here, None
                self._slides.append(_Slide((self._player, player), box, (dx, dy), seconds))
                self._player, self._facing = player, (dx, dy)
            self._moves = game.moves

    def face(self, direction: Direction) -> None:
        self._facing = direction.value

    def tick(self, seconds: float) -> None:
        if self._slides:
            # The further behind, the faster.
            self._progress += seconds * len(self._slides) / self._slides[0].seconds
        while self._slides and self._progress >= 1:
            self._slides.popleft()
            self._progress = self._progress - 1 if self._slides else 0.0

    @property
    def is_moving(self) -> bool:
        return bool(self._slides)

    @property
    def facing(self) -> Cell | None:
        """The way that the player looks, or None before the first move."""
        return self._slides[0].facing if self._slides else self._facing

    @property
    def player(self) -> Point:
        return self._between(*self._slides[0].player) if self._slides else self._player

    @property
    def boxes_in_transit(self) -> dict[Cell, Point]:
        """For each box that is not yet drawn in its cell, where it is drawn."""
        drawn_at: dict[Cell, Point] = {}
        for index, slide in enumerate(self._slides):
            if slide.box:
                source, target = slide.box
                drawn_at[target] = drawn_at.pop(source, source) if index else self._between(source, target)
        return drawn_at

    def _between(self, start: Cell, end: Cell) -> Point:
        (x, y), share = start, self._progress
        return x + (end[0] - x) * share, y + (end[1] - y) * share

"""Animation. The game changes at once, and this only says where things are drawn on their way there."""

from collections import deque
from typing import NamedTuple

from puzzle.engine.game import Game
from puzzle.engine.move import Cell, Direction

Point = tuple[float, float]

SLIDE_SECONDS = 0.12
_MOST_MOVES_BEHIND = 6


class _Slide(NamedTuple):
    player: tuple[Cell, Cell]
    box: tuple[Cell, Cell] | None
    seconds: float


class Motion:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._slides: deque[_Slide] = deque(maxlen=_MOST_MOVES_BEHIND)
        self._progress = 0.0
        self.facing: Cell = Direction.DOWN.value
        self.snap()

    def snap(self) -> None:
        """Show the game as it is."""
        self._slides.clear()
        self._progress = 0.0
        self._moves, self._player = self._game.moves, self._game.player
        self.facing = self._game.undo_stack[-1][2:] if self._moves else Direction.DOWN.value

    def follow(self, seconds: float = SLIDE_SECONDS) -> None:
        """Call after each change to the game. One move slides, an undo slides back, and more jump."""
        game = self._game
        change = game.moves - self._moves
        if abs(change) > 1:
            self.snap()
        elif change:
            x, y, dx, dy = game.undo_stack[-1] if change > 0 else game.redo_stack[-1]
            after_move = game.player if change > 0 else self._player
            box = ((x, y), (x + dx, y + dy)) if change > 0 else ((x + dx, y + dy), (x, y))
            self._slides.append(
                _Slide((self._player, game.player), box if after_move == (x, y) else None, seconds)
            )
            self._moves, self._player, self.facing = game.moves, game.player, (dx, dy)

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

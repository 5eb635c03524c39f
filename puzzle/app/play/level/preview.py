"""What a picture that compares two positions shows."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.move import Cell
from puzzle.engine.turning import Turn

# In cells. Of a board with a longer side than this, a preview shows only the part where things differ.
_LONGEST_WHOLE_SIDE, _LEAST_PART, _MARGIN = 32, 15, 2


class Preview(NamedTuple):
    """A position, such as the one at which a branch opens, beside the boxes as they are now."""

    level: Level
    turn: Turn
    player: Cell
    boxes: frozenset[Cell]
    differing: frozenset[Cell]
    """Its boxes on cells that have none now."""
    vacated: frozenset[Cell]
    """The cells that have a box now, and none in it."""
    letters: tuple[tuple[Cell, str], ...]
    part: tuple[range, range]
    """The columns and the rows to show."""

    @classmethod
    def of(
        cls, game: Game, now: frozenset[Cell], turn: Turn, letters: tuple[tuple[Cell, str], ...] = ()
    ) -> Self:
        level, boxes = game.level, game.boxes
        across, down = zip(game.player, *dict(letters), *(boxes ^ now), strict=True)
        part = _span(across, level.width), _span(down, level.height)
        return cls(level, turn, game.player, boxes, boxes - now, now - boxes, letters, part)


def _span(places: Sequence[int], side: int) -> range:
    """Returns the columns, or the rows, to show so that these are among them."""
    length = (
        side
        if side <= _LONGEST_WHOLE_SIDE
        else min(side, max(_LEAST_PART, max(places) - min(places) + 1 + 2 * _MARGIN))
    )
    start = max(0, min((min(places) + max(places) + 1 - length) // 2, side - length))
    return range(start, start + length)

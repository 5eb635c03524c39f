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
        spread = max(max(across) - min(across), max(down) - min(down)) + 1 + 2 * _MARGIN
        is_small = max(level.width, level.height) <= _LONGEST_WHOLE_SIDE
        length = _LONGEST_WHOLE_SIDE if is_small else max(_LEAST_PART, spread)
        part = _span(across, length, level.width), _span(down, length, level.height)
        return cls(level, turn, game.player, boxes, boxes - now, now - boxes, letters, part)


def _span(places: Sequence[int], length: int, side: int) -> range:
    """Returns so many columns, or rows, round these, as far as the board has them."""
    length = min(length, side)
    start = max(0, min((min(places) + max(places) + 1 - length) // 2, side - length))
    return range(start, start + length)

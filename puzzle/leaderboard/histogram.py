"""How many players took each number of moves."""

import math
from collections.abc import Sequence
from itertools import accumulate

from puzzle.engine.wording import counted
from puzzle.protocol.shapes import Bar

_BARS = 20
_SHARE_IN_RANGE = 0.9


def histogram(players_by_moves: Sequence[tuple[int, int]], own_moves: int | None) -> list[Bar]:
    """Takes (moves, players) in order of moves. The last bar also holds the few who took far more."""
    if not players_by_moves:
        return []
    running = list(accumulate(players for _, players in players_by_moves))
    enough = _SHARE_IN_RANGE * running[-1]
    fewest = players_by_moves[0][0]
    usual_most = next(
        moves for (moves, _), so_far in zip(players_by_moves, running, strict=True) if so_far >= enough
    )
    width = math.ceil((usual_most - fewest + 1) / _BARS)

    def bar_of(moves: int) -> int:
        return min((moves - fewest) // width, _BARS - 1)

    def label(index: int) -> str:
        start = fewest + index * width
        if index == _BARS - 1:
            return f"{start:,} or more"
        return counted(start, "move") if width == 1 else f"{start:,} to {start + width - 1:,} moves"

    counts = [0] * _BARS
    for moves, players in players_by_moves:
        counts[bar_of(moves)] += players
    own = None if own_moves is None else bar_of(own_moves)
    return [
        Bar(label(index), players, index == own, fewest + index * width)
        for index, players in enumerate(counts)
    ]

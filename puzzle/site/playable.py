"""Levels as the scripts in `static/play` take them: one, or a pack's."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from puzzle.engine.solutions.medals import medal_limits
from puzzle.site.pictures import parsed_level

_ALIKE_IN_A_LOOK = ("colours", "pieces", "piecesPicture", "raisedLift")


class Listing(NamedTuple):
    """A level as its pack lists it. `par` is in moves."""

    board: tuple[str, ...]
    look: str
    par: int | None
    title: str
    author: str
    tip: str


def playable_level(board: tuple[str, ...], look: str, par: int | None) -> dict[str, Any]:
    return {**parsed_level(board, look), "par": par, "medals": medal_limits(par) if par else None}


def playable_levels(listings: Iterable[Listing]) -> dict[str, Any]:
    """Returns `levels` and `looks`. A level is whole again as `{...looks[level.look], ...level}`."""
    levels, looks = [], {}
    for board, look, par, title, author, tip in listings:
        level = playable_level(board, look, par)
        looks[look] = {key: level.pop(key) for key in _ALIKE_IN_A_LOOK}
        levels.append({**level, "look": look, "title": title, "author": author, "tip": tip})
    return {"levels": levels, "looks": looks}

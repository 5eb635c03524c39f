"""Which searches run together, and how they share the work."""

from typing import NamedTuple

from puzzle.engine.level import Level
from puzzle.solver.search.feature_space import Style


class Search(NamedTuple):
    """A search of a strategy: by features in some `style`, or else best first.

    It starts once those that do not `wait` have done that much work, and then gets its `share`.
    """

    style: Style | None
    pulls: bool = False
    share: float = 1
    wait: int = 0


Strategy = tuple[Search, ...]
"""Searches for one core. One must push, so that those that pull have something to meet."""

_FEW_BOXES, _FEW_CELLS = 9, 75

_FAR = Style(parks_far=True, region_rank=1, patience=2)
_NEAR = Style(parks_far=False, region_rank=3, patience=4)
_PLAIN = Style(parks_far=False, region_rank=2, patience=3, curiosity=0)

_BY_STEPS = Search(None), Search(None, pulls=True)
_FOR_SMALL_LEVELS = (
    *_BY_STEPS,
    Search(_FAR, wait=4000),
    Search(_NEAR, wait=4000),
    Search(_FAR, pulls=True, wait=4000),
)
_FOR_LARGE_LEVELS = (
    *_BY_STEPS,
    *(Search(style, share=8, wait=2000) for style in (_FAR, _NEAR, _PLAIN)),
    Search(_FAR, pulls=True, share=2, wait=2000),
)
_MOSTLY_BACKWARD = (Search(None), Search(_FAR, pulls=True, share=4), Search(_NEAR, pulls=True, share=4))
_OTHER_STYLES = (
    Search(Style(parks_far=True, region_rank=3, patience=1)),
    Search(Style(parks_far=False, region_rank=1, patience=6)),
)


def strategies_for(level: Level) -> list[Strategy]:
    """Returns the strategy for one core, and then one for each further core that can be of use."""
    if level.tiles:  # the other searches take it that every walk can be walked back
        return [(Search(None),)]
    if len(level.boxes) <= _FEW_BOXES or len(level.floor) <= _FEW_CELLS:
        return [_FOR_SMALL_LEVELS, _BY_STEPS, _MOSTLY_BACKWARD, _OTHER_STYLES]
    return [_FOR_LARGE_LEVELS, _MOSTLY_BACKWARD, _OTHER_STYLES, _BY_STEPS]

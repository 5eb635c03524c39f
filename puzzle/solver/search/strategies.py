"""Which searches run together, and how they share the work."""

from typing import NamedTuple

from puzzle.engine.level import Level
from puzzle.solver.search.best_first import Weights
from puzzle.solver.search.feature_space import Style


class Search(NamedTuple):
    """A search of a strategy: by features in some `Style`, or best first with some `Weights`.

    It starts once those that do not `wait` have done that much work, and then gets its `share`.
    """

    style: Style | Weights
    pulls: bool = False
    share: float = 1
    wait: int = 0


Strategy = tuple[Search, ...]
"""Searches for one core. One must push, so that those that pull have something to meet."""

_FEW_BOXES = 9
_CROWDED, _MOSTLY_PLACED = 0.22, 0.4  # boxes to a cell of floor, and the share of them that start on goals

_HASTY = Style(parks_far=True, region_rank=2, patience=1.5, unpacking=0.5, steps_back=True)
_THOROUGH = Style(parks_far=True, region_rank=1, patience=2, steps_back=True)
_NEAR = Style(parks_far=False, region_rank=2, patience=3)
_PLAIN = _NEAR._replace(curiosity=0)
_PATIENT = Style(parks_far=False, region_rank=3, patience=4)
_OPENING = Style(parks_far=False, region_rank=4, patience=2, unpacking=0)
_STEADY = Style(parks_far=True, region_rank=1, patience=2)
_IN_ANY_ORDER = Weights(packed=0.6, region=2.5, distance=0.3)
_GREEDY = Weights(packed=1.5, region=1, distance=0.3)
_IN_ORDER = Weights(packed=1.5, region=2, distance=0.2, parks_far=False)

_BOTH_WAYS = Search(_IN_ANY_ORDER), Search(_IN_ANY_ORDER, pulls=True)
_FOR_SMALL_LEVELS = (
    *_BOTH_WAYS,
    *(Search(style, share=0.7, wait=4000) for style in (_HASTY, _STEADY, _NEAR)),
    Search(_THOROUGH, pulls=True, wait=4000),
)
_FOR_CROWDED_LEVELS = (
    *_BOTH_WAYS,
    *(Search(style, share=0.5, wait=1000) for style in (_IN_ORDER, _HASTY)),
    *(Search(style, share=0.3, wait=60_000) for style in (_NEAR, _STEADY)),
)
_FOR_ROOMY_LEVELS = (
    *_BOTH_WAYS,
    *(Search(style, share=12, wait=800) for style in (_HASTY, _STEADY, _NEAR)),
    *(Search(style, share=6, wait=800) for style in (_PLAIN, _IN_ORDER)),
    *(Search(style, pulls=True, share=7, wait=800) for style in (_THOROUGH, _PATIENT)),
)
_MOSTLY_BACKWARD = (
    Search(_GREEDY),
    Search(_STEADY, pulls=True, share=4),
    Search(_NEAR, pulls=True, share=4),
)
_OTHER_STYLES = Search(_STEADY), Search(_OPENING), Search(_IN_ORDER._replace(parks_far=True))


def strategies_for(level: Level) -> list[Strategy]:
    """Returns the strategy for one core, and then one for each further core that can be of use."""
    boxes = len(level.boxes)
    if boxes <= _FEW_BOXES:
        strategies: list[Strategy] = [_FOR_SMALL_LEVELS, _FOR_ROOMY_LEVELS]
    elif boxes > _CROWDED * len(level.floor) or len(level.boxes & level.goals) >= _MOSTLY_PLACED * boxes:
        strategies = [_FOR_CROWDED_LEVELS, _FOR_ROOMY_LEVELS]
    else:
        strategies = [_FOR_ROOMY_LEVELS, _FOR_CROWDED_LEVELS]
    if level.tiles:  # pulling takes it that every walk can be walked back
        return [tuple(each for each in strategy if not each.pulls) for strategy in strategies]
    return [*strategies, _MOSTLY_BACKWARD, _OTHER_STYLES]

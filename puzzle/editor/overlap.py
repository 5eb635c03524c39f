"""What a delta touches, so that an undo can leave alone what someone else has changed.

A **part** is one thing that can be changed by itself: a cell, a property, an edge of a canvas, an attachment,
how a level is turned, or where a level or its player is. A level as a whole is a part too, which every change
to it touches.
"""

from collections.abc import Callable, Hashable, Iterator
from itertools import groupby
from operator import itemgetter

from puzzle.editor.delta import (
    Attach,
    Change,
    Delta,
    Detach,
    Paint,
    Remove,
    Reorder,
    Restore,
    SetProperty,
    Turn,
    cells_of,
    places_player,
)
from puzzle.engine.symbols import GOAL, PAINTED_FLOOR, PLAYER, PLAYER_ON_GOAL

Part = tuple[str | None, Hashable]

_WHOLE, _PLACE, _PLAYER = "whole level", "place in the pack", "place of the player"
_TURN = "turn of the level"
_BENEATH_PLAYER = {PLAYER: PAINTED_FLOOR, PLAYER_ON_GOAL: GOAL}


def parts_of(delta: Delta) -> set[Part]:
    return {(change.level, part) for change in delta for part in (_WHOLE, *_parts_within_level(change))}


def without(delta: Delta, is_taken: Callable[[Part], bool]) -> Delta:
    """Returns an undo's or a redo's delta, less what would overwrite or hide a part that is taken."""
    kept: list[Change] = []
    for change in delta:
        if not is_taken((change.level, _WHOLE)):
            kept.append(change)
        elif isinstance(change, Paint):
            kept += _free_part_of(change, is_taken)
        elif not isinstance(change, Remove):
            # Bringing a level back hides nothing, and nobody else may be able to.
            parts = () if isinstance(change, Restore) else _parts_within_level(change)
            if not any(is_taken((change.level, part)) for part in parts):
                kept.append(change)
    return tuple(kept)


def _parts_within_level(change: Change) -> Iterator[Hashable]:
    match change:
        case SetProperty():
            yield change.name
        case Paint():
            yield from cells_of(change.runs)
            yield from change.edges
            if places_player(change.runs):
                yield _PLAYER
        case Turn():
            yield _TURN
        case Attach() | Detach():
            yield change.attachment
        case Reorder() | Restore():
            yield _PLACE


def _free_part_of(paint: Paint, is_taken: Callable[[Part], bool]) -> list[Paint]:
    level = paint.level
    replacements = _BENEATH_PLAYER if is_taken((level, _PLAYER)) else {}
    runs: list[tuple[int, int, str]] = []
    for left, y, symbols in paint.runs:
        cells = [(is_taken((level, (x, y))), x, symbol) for x, symbol in enumerate(symbols, left)]
        for is_left_alone, group in groupby(cells, itemgetter(0)):
            _, xs, kept = zip(*group, strict=True)
            if not is_left_alone:
                runs.append((xs[0], y, "".join(replacements.get(symbol, symbol) for symbol in kept)))
    edges = {edge: value for edge, value in paint.edges.items() if not is_taken((level, edge))}
    return [Paint(level, tuple(runs), edges)] if runs or edges else []

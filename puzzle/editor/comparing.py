"""Working out the delta from one document to another."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import compress, count, groupby
from operator import is_not, ne

from puzzle.editor import painting
from puzzle.editor.delta import (
    EDGES,
    Add,
    Attach,
    Change,
    Delta,
    Detach,
    Move,
    Paint,
    Remove,
    Restore,
    Run,
    SetProperty,
    places_player,
)
from puzzle.editor.document import LevelDraft, PackDraft, properties_of
from puzzle.engine.limits import MAX_SIDE
from puzzle.engine.move import Cell
from puzzle.engine.symbols import PLAYERS


def between(old: PackDraft, new: PackDraft) -> Delta:
    """Returns the changes that make `new` of `old`. Levels are the same level if they have the same key."""
    changes = list(_properties(None, old, new))
    differing = list(compress(count(), map(is_not, old.levels, new.levels)))
    if len(old.levels) == len(new.levels) and all(old.levels[i].key == new.levels[i].key for i in differing):
        drafts = [new.levels[index] for index in differing]
    else:
        changes += _order(old, new)
        drafts = list(new.levels)
    if new.removed is not old.removed:
        drafts += (each.draft for key, each in new.removed.items() if key not in new.indexes)
    for draft in drafts:
        if (before := old.find(draft.key)) and before is not draft:
            changes += _level(before, draft)
    return tuple(changes)


def _order(old: PackDraft, new: PackDraft) -> Iterator[Change]:
    staying = _longest_rise([old.indexes[key] for key in new.indexes if key in old.indexes])
    after = None
    for draft in new.levels:
        if draft.key in old.removed:
            yield Restore(draft.key, after)
        elif draft.key not in old.indexes:
            yield Add(draft, after)
        elif old.indexes[draft.key] not in staying:
            yield Move(draft.key, after)
        after = draft.key
    # Last, so that the pack is at no point empty.
    yield from (Remove(key) for key in old.indexes if key not in new.indexes)


def _longest_rise(numbers: Sequence[int]) -> set[int]:
    """Returns as many of the numbers as are already in rising order."""
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for number in numbers:
        length = bisect_left(ends, number)
        before[number] = ends[length - 1] if length else None
        ends[length : length + 1] = [number]
    rise, last = set(), ends[-1] if ends else None
    while last is not None:
        rise.add(last)
        last = before[last]
    return rise


def _properties(
    key: str | None, old: PackDraft | LevelDraft, new: PackDraft | LevelDraft
) -> Iterator[Change]:
    kind: type = type(new)
    for which in properties_of(kind):
        if getattr(old, which.name) != (value := getattr(new, which.name)):
            yield SetProperty(key, which.name, value)


def _level(old: LevelDraft, new: LevelDraft) -> Iterator[Change]:
    yield from _properties(new.key, old, new)
    sides = zip(EDGES, painting.bounds(old), painting.bounds(new), strict=True)
    edges = {edge: now for edge, before, now in sides if now != before}
    if edges or old.rows != new.rows:
        yield Paint(new.key, _runs(old, new), edges)
    if old.attachments != new.attachments:
        for kind, *gone, start, end in SequenceMatcher(None, old.attachments, new.attachments).get_opcodes():
            if kind != "equal":
                yield from (Detach(new.key, start, old.attachments[index]) for index in range(*gone))
                yield from (Attach(new.key, index, new.attachments[index]) for index in range(start, end))


def _runs(old: LevelDraft, new: LevelDraft) -> tuple[Run, ...]:
    area = painting.bounds_of([*_corners(old), *_corners(new)])
    befores, afters = painting.rows_in(old, area), painting.rows_in(new, area)
    runs: list[Run] = []
    for y in compress(count(), map(ne, befores, afters)):
        x = 0
        for is_changed, cells in groupby(map(ne, befores[y], afters[y])):
            length = len(list(cells))
            if is_changed:
                for start in range(x, x + length, MAX_SIDE):
                    symbols = afters[y][start : min(start + MAX_SIDE, x + length)]
                    runs.append((area[0] + start, area[1] + y, symbols))
            x += length
    if places_player(runs) and sum(map("".join(new.rows).count, PLAYERS)) > 1:
        # A faulty board from a file keeps its several players only if the delta names them all.
        cells_now = painting.cells_in(painting.bounds(new))
        runs += ((x, y, symbol) for x, y in cells_now if (symbol := new.symbol(x, y)) in PLAYERS)
    return tuple(runs)


def _corners(draft: LevelDraft) -> list[Cell]:
    left, top, right, bottom = painting.bounds(draft)
    return [(left, top), (right - 1, bottom - 1)]

"""Working out the delta from one document to another."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Sequence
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
    Paint,
    Remove,
    Reorder,
    Restore,
    Run,
    SetProperty,
    Turn,
    places_player,
)
from puzzle.editor.document import LevelDraft, PackDraft, properties_of
from puzzle.editor.rotation import turned
from puzzle.engine.limits import MAX_SIDE
from puzzle.engine.symbols import PLAYERS


def between(old: PackDraft, new: PackDraft) -> Delta:
    """Returns the changes that make `new` of `old`. Levels are the same level if they have the same key."""
    changes = list(_properties(None, old, new))
    # Only the stretch from the first difference to the last is looked at, so that a large pack costs little.
    start = _shared_length(old.levels, new.levels, min(len(old.levels), len(new.levels)))
    end = _shared_length(
        reversed(old.levels), reversed(new.levels), min(len(old.levels), len(new.levels)) - start
    )
    olds, news = (
        {draft.key: draft for draft in each.levels[start : len(each.levels) - end]} for each in (old, new)
    )
    changes += _order(olds, news, old.levels[start - 1].key if start else None, old.removed)
    drafts = list(news.values())
    if new.removed is not old.removed:
        drafts += (each.draft for key, each in new.removed.items() if key not in news)
    for draft in drafts:
        before = old.removed[draft.key].draft if draft.key in old.removed else olds.get(draft.key)
        if before and before is not draft:
            changes += _level(before, draft)
    return tuple(changes)


def _shared_length(old: Iterable[LevelDraft], new: Iterable[LevelDraft], most: int) -> int:
    """Returns how many levels at the start of both are the very same objects."""
    return next(compress(range(most), map(is_not, old, new)), most)


def _order(
    old: dict[str, LevelDraft], new: dict[str, LevelDraft], after: str | None, removed: Container[str]
) -> Iterator[Change]:
    places = dict(zip(old, count()))
    staying = _longest_rise([places[key] for key in new if key in old])
    for key, draft in new.items():
        if key in removed:
            yield Restore(key, after)
        elif key not in old:
            yield Add(draft, after)
        elif places[key] not in staying:
            yield Reorder(key, after)
        after = key
    # Last, so that the pack is at no point empty.
    yield from (Remove(key) for key in old if key not in new)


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
    if old.turn != new.turn:
        yield Turn(new.key, new.turn)
    old, new = turned(old, 0), turned(new, 0)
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
    area = painting.bounds_of(painting.corners(painting.bounds(old)) + painting.corners(painting.bounds(new)))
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

"""Merging two drafts of one pack, level by level.

The **base** is the draft that both started from, **mine** is the editor's, and **theirs** is the file's.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from puzzle.editor.document import LevelDraft, MultilineText, PackDraft, new_key, properties_of
from puzzle.engine.board_text import plain_rows
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import excerpt


class Merged(NamedTuple):
    """The outcome of a merge. In `theirs`, a level that is kept beside mine has the new key that it got."""

    document: PackDraft
    theirs: PackDraft
    remarks: list[str]


def with_keys_of(known: Sequence[LevelDraft], found: Sequence[LevelDraft]) -> tuple[LevelDraft, ...]:
    """Gives each level found in a file the key of the known level that it is, or is an edit of."""
    pairs: dict[int, int] = {}
    likenesses: list[Callable[[LevelDraft], Hashable]] = [
        lambda level: level,
        lambda level: (_board(level), level.title),
        _board,
        lambda level: level.title,
    ]
    for likeness in likenesses:
        _pair_alike(known, found, likeness, pairs)
    _pair_neighbours(len(known), len(found), pairs)
    return tuple(
        replace(level, key=known[pairs[index]].key) if index in pairs else level
        for index, level in enumerate(found)
    )


def merge(base: PackDraft, mine: PackDraft, theirs: PackDraft) -> Merged:
    """Takes the changes of both sides. Levels are told apart by their keys, and no changed one is lost."""
    old, ours, others = ({level.key: level for level in each.levels} for each in (base, mine, theirs))
    kept: dict[str, list[LevelDraft]] = {}
    notes: dict[str, str] = {}
    for key in ours | others:
        was, own, other = old.get(key), ours.get(key), others.get(key)
        if own and other and own != other and was not in (own, other):
            others[key] = replace(other, key=new_key())
            kept[key] = [own, others[key]]
            notes[key] = "was changed both here and in the file. Both are kept, yours first."
        elif chosen := own if other in (was, own) else other if own == was else own or other:
            kept[key] = [chosen]
            if was and not (own and other):
                removed, changed = ("in the file", "here") if own else ("here", "in the file")
                notes[key] = f"was removed {removed} but changed {changed}, so it is kept."

    remarks: list[str] = []
    levels: list[LevelDraft] = []
    for key in _merged_order(list(old), list(ours), list(others), remarks):
        if key in notes:
            title = kept[key][0].title
            remarks.append(f"Level {len(levels) + 1}{f' ({excerpt(title)})' if title else ''} {notes[key]}")
        levels += kept.get(key, [])
    if not levels:
        remarks.append("The file has lost every level that you kept, so yours stay.")
    properties = _merged_properties(base, mine, theirs, remarks)
    document = replace(mine, **properties, levels=tuple(levels) or mine.levels)
    return Merged(document, replace(theirs, levels=tuple(others.values())), remarks)


def _board(level: LevelDraft) -> tuple[str, ...]:
    try:
        return tuple(plain_rows(level.rows))
    except PuzzleError:
        return level.rows


def _pair_alike(
    known: Sequence[LevelDraft],
    found: Sequence[LevelDraft],
    likeness: Callable[[LevelDraft], Hashable],
    pairs: dict[int, int],
) -> None:
    """Adds to `pairs`, which maps an index of `found` to one of `known`. Equal levels pair up in order."""
    taken = set(pairs.values())
    waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for index, level in enumerate(known):
        if index not in taken:
            waiting[likeness(level)].append(index)
    for index, level in enumerate(found):
        if index not in pairs and (value := likeness(level)) and waiting[value]:
            pairs[index] = waiting[value].popleft()


def _pair_neighbours(known: int, found: int, pairs: dict[int, int]) -> None:
    """Pairs the levels that follow a pair or start the pack, then those that precede a pair or end it."""
    free = set(range(known)) - set(pairs.values())
    ends = {-1: -1, found: known}
    for step in (1, -1):
        for index in range(found)[::step]:
            beside = pairs.get(index - step, ends.get(index - step))
            if index not in pairs and beside is not None and beside + step in free:
                pairs[index] = beside + step
                free.remove(beside + step)


def _merged_order(base: list[str], mine: list[str], theirs: list[str], remarks: list[str]) -> list[str]:
    """Returns every key of both sides, in the order of the side that moved levels."""
    shared = set(base) & set(mine) & set(theirs)
    old, ours, others = ([key for key in keys if key in shared] for keys in (base, mine, theirs))
    if ours != old and others not in (old, ours):
        remarks.append("Levels were moved both here and in the file. Your order is kept.")
    leading, other = (theirs, mine) if ours == old else (mine, theirs)
    placed = set(leading)
    following: defaultdict[str, list[str]] = defaultdict(list)
    above = ""
    for key in other:
        if key in placed:
            above = key
        else:
            following[above].append(key)
    return following[""] + [each for key in leading for each in (key, *following[key])]


def _merged_properties(
    base: PackDraft, mine: PackDraft, theirs: PackDraft, remarks: list[str]
) -> dict[str, Any]:
    values = {}
    for name, kind, _ in properties_of(PackDraft):
        was, own, other = (getattr(each, name) for each in (base, mine, theirs))
        values[name] = other if own == was else own
        if own == other or was in (own, other):
            continue
        both = f"The pack's {name} changed both here and in the file."
        if kind is MultilineText:
            values[name] = f"{own}\n\n{other}".strip()
            remarks.append(f"{both} Both are kept, yours first.")
        else:
            # First, since only the first remark is shown, and nothing else has that text.
            remarks.insert(0, f"{both} Yours is kept, and the file had '{other}'.")
    return values

"""What is edited: a pack of levels with typed properties. All of it is immutable.

A field is a **property** if its type is in `CLEANERS`. The pack is its levels' prototype: a level's property
that may be None is, while it is None, inherited from the pack's field of the same name.
"""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import count
from operator import attrgetter, countOf
from typing import Any, NamedTuple, NewType, get_args, get_type_hints

from puzzle.engine.symbols import VOID
from puzzle.engine.wording import printable

OneLineText = NewType("OneLineText", str)
MultilineText = NewType("MultilineText", str)

CLEANERS: dict[object, Callable[[str], object]] = {
    OneLineText: lambda text: printable(" ".join(text.split())),
    MultilineText: lambda text: "\n".join(printable(line).strip() for line in text.strip().splitlines()),
}
"""For each type of property, from typed text to its value."""

_NO_LINE = OneLineText("")
_NO_LINES = MultilineText("")
_PLAYED = attrgetter("left", "top", "rows", "attachments")


def new_key() -> str:
    """Returns a name for a level or an edit, which no other author will choose."""
    return os.urandom(8).hex()


@dataclass(frozen=True)
class Attachment:
    """A solution or a saved game. It is kept in LURD, which stays true when the board is shifted."""

    text: str
    title: str
    notes: str = ""
    is_solution: bool = True


@dataclass(frozen=True)
class LevelDraft:
    """One level, finished or not. `rows` is its canvas, in XSB with `-` for floor and a space for nothing.

    Cells are counted from a fixed point, so they keep their place as the canvas grows. `key` names the
    level through every edit and move. It is in no pack's file, and drafts that differ only in it are equal.
    """

    title: OneLineText = _NO_LINE
    author: OneLineText | None = None
    tip: OneLineText = _NO_LINE
    notes: MultilineText = _NO_LINES
    rows: tuple[str, ...] = (VOID * 11,) * 9
    left: int = 0
    top: int = 0
    attachments: tuple[Attachment, ...] = ()
    key: str = field(default_factory=new_key, compare=False)
    turn: int = field(default=0, compare=False)
    """How it has been rotated and mirrored (see `rotation.py`). That too is in no pack's file."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def plays_as(self, other: "LevelDraft") -> bool:
        """Whether both have the same board in the same place, and the same attachments."""
        return _PLAYED(self) == _PLAYED(other)

    def symbol(self, x: int, y: int) -> str:
        x, y = x - self.left, y - self.top
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else VOID


@dataclass(frozen=True)
class RemovedLevel:
    """A level that an undo may bring back. `after` is the key of the level that it followed."""

    draft: LevelDraft
    after: str | None


@dataclass(frozen=True)
class PackDraft:
    """A pack being edited: the whole document. Removed levels stay in it, unseen, and still take edits."""

    title: OneLineText = _NO_LINE
    author: OneLineText = _NO_LINE
    notes: MultilineText = _NO_LINES
    levels: tuple[LevelDraft, ...] = (LevelDraft(),)
    removed: dict[str, RemovedLevel] = field(default_factory=dict, compare=False)

    @cached_property
    def indexes(self) -> dict[str, int]:
        """Each level's place in the pack, by its key."""
        return dict(zip(map(attrgetter("key"), self.levels), count()))

    @cached_property
    def overrides(self) -> dict[str, int]:
        """For each property that can be inherited, how many levels have a value of their own."""
        names = [each.name for each in properties_of(LevelDraft) if each.can_inherit]
        return {name: len(self.levels) - countOf(map(attrgetter(name), self.levels), None) for name in names}

    def find(self, key: str | None) -> LevelDraft | None:
        """Returns the level with this key, even if it is removed."""
        if key in self.indexes:
            return self.levels[self.indexes[key]]
        return self.removed[key].draft if key in self.removed else None

    def key_before(self, key: str) -> str | None:
        index = self.indexes[key]
        return self.levels[index - 1].key if index else None

    def with_levels(self, changed: Mapping[int, LevelDraft]) -> "PackDraft":
        """Returns the document with the levels at these indexes changed. They must keep their keys."""
        levels = list(self.levels)
        for index, draft in changed.items():
            levels[index] = draft
        document = replace(self, levels=tuple(levels))
        vars(document)["indexes"] = self.indexes  # so that no edit has to visit every level
        return document


class Property(NamedTuple):
    """A field of a draft that the author types in."""

    name: str
    type: object
    can_inherit: bool


@cache
def properties_of(kind: type) -> list[Property]:
    found = []
    for name, hint in get_type_hints(kind).items():
        can_inherit = type(None) in get_args(hint)
        if (own_type := get_args(hint)[0] if can_inherit else hint) in CLEANERS:
            found.append(Property(name, own_type, can_inherit))
    return found


def value_of(document: PackDraft, index: int | None, name: str) -> tuple[Any, bool]:
    """Returns a level's property, or with no index the pack's, and whether it is inherited."""
    own = getattr(document if index is None else document.levels[index], name)
    return (getattr(document, name), True) if own is None else (own, False)

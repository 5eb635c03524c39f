"""What updating a file means in every format: each level has a passage, which goes where the level goes."""

from dataclasses import dataclass
from enum import IntEnum

from puzzle.formats.pack import Entry

HEADER = -1
"""Stands for the header among the indexes of levels."""


@dataclass(eq=False)
class Passage:
    """A level's text in its file, and the entry that it was read as. `lead` parts it from the one above."""

    entry: Entry
    lead: str
    text: str


class Caution(IntEnum):
    """How much of a passage's style is given up so that it is read rightly. Each step includes the last."""

    NONE = 0
    KEYED = 1  # a changed title goes in `Title:`, and changed notes in `Comment:`
    FENCED = 2  # an empty comment above it keeps it from taking the text there for its title
    REWRITTEN = 3  # it is written as a new file would have it


def contents(entry: Entry) -> tuple[object, ...]:
    """All that a file can say about a level."""
    return entry.own_title, entry.author, entry.tip, entry.notes, entry.board, entry.sketch, entry.recordings


def is_untouched(entry: Entry, passage: Passage | None) -> bool:
    return passage is not None and (entry is passage.entry or contents(entry) == contents(passage.entry))


def follows(passage: Passage | None, above: Passage | None) -> bool:
    """Whether the two were neighbours in their file, in this order."""
    return bool(passage and above and passage.entry.number == above.entry.number + 1)

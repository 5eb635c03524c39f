"""A level as its file has it, in any format."""

from operator import attrgetter
from typing import NamedTuple

from puzzle.formats.pack import Entry
from puzzle.formats.text.blocks import SourceLines

_CONTENTS = attrgetter("own_title", "author", "tip", "notes", "board", "canvas", "recordings")


class StoredLevel(NamedTuple):
    """A level's text, and the entry that it was read as. `lead` parts it from the level above."""

    entry: Entry
    lead: str
    text: str
    first_line: int = 0
    source: SourceLines | None = None  # only in a text file


def is_untouched(entry: Entry, old: Entry) -> bool:
    """Whether the two agree in all that a file can say about a level."""
    return entry is old or _CONTENTS(entry) == _CONTENTS(old)

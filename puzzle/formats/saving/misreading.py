"""Whether what was written reads back as what was meant."""

import re

from puzzle.formats.pack import Entry, Pack
from puzzle.formats.saving.stored_level import is_untouched


def misreading(meant: Pack, read: Pack, *, is_slc: bool) -> str:
    """Names the first part that differs, such as "the notes of level 2". It is empty if none does."""
    if part := _first_difference(_header_parts(meant, is_slc), _header_parts(read, is_slc)):
        return f"the {part} of the pack"
    for number, pair in enumerate(zip(meant.entries, read.entries, strict=False), 1):
        parts = (level_parts(entry, is_slc, str(number)) for entry in pair)
        if not is_untouched(*pair) and (part := _first_difference(*parts)):
            return f"the {part} of level {number}"
    return "" if len(meant.entries) == len(read.entries) else "the number of levels"


def level_parts(entry: Entry, is_slc: bool, stand_in: str = "") -> dict[str, object]:
    """What the format keeps of a level, without the spacing that it does not keep."""
    parts: dict[str, object] = {
        "board": entry.board if is_slc else entry.canvas or entry.board,
        "title": _words(entry.own_title) or [stand_in],
        "author": _words(entry.author),
    }
    moves = [("".join(one.text.split()), _title(one.title), _lines(one.notes)) for one in entry.recordings]
    only_in_text = {"tip": _words(entry.tip), "notes": _lines(entry.notes), "moves": moves}
    return parts if is_slc else {**parts, **only_in_text}


def _header_parts(pack: Pack, is_slc: bool) -> dict[str, object]:
    # In SLC, `Email:` and `Url:` have places of their own, after the other notes.
    notes = sorted(filter(None, _lines(pack.notes))) if is_slc else _lines(pack.notes)
    return {"title": _words(pack.title), "author": _words(pack.author), "notes": notes}


def _first_difference(one: dict[str, object], other: dict[str, object]) -> str:
    return next((name for name in one if one[name] != other[name]), "")


def _title(text: str) -> list[str]:
    return _words(text.lstrip("; ").removesuffix(":"))


def _words(text: str) -> list[str]:
    return text.replace("\ufeff", "").split()


def _lines(notes: str) -> list[str]:
    text = "\n".join(" ".join(_words(line)) for line in notes.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", text).strip().split("\n")

"""Whether what was written reads back as what was meant."""

import re

from puzzle.formats.pack import Entry, Pack
from puzzle.formats.passage import HEADER, contents


def misreadings(meant: Pack, read: Pack, *, is_slc: bool) -> dict[int, str]:
    """Names the first part that differs in each level, by its index, and in the header."""
    found = {}
    if part := _first_difference(_header_parts(meant, is_slc), _header_parts(read, is_slc)):
        found[HEADER] = part
    for index, (one, other) in enumerate(zip(meant.entries, read.entries, strict=False)):
        if contents(one) == contents(other):
            continue
        number = str(index + 1)
        if part := _first_difference(level_parts(one, is_slc, number), level_parts(other, is_slc, number)):
            found[index] = part
            if part == "board" and len(meant.entries) != len(read.entries):
                return found  # the levels after it are out of step
    if len(meant.entries) != len(read.entries):
        found[max(0, min(len(meant.entries) - 1, len(read.entries)))] = "board"
    return found


def level_parts(entry: Entry, is_slc: bool, stand_in: str = "") -> dict[str, object]:
    """What the format keeps of a level, without the spacing that it does not keep."""
    parts: dict[str, object] = {
        "board": entry.board if is_slc else entry.sketch or entry.board,
        "title": _words(entry.own_title) or [stand_in],
        "author": _words(entry.author),
    }
    recordings = [
        ("".join(each.text.split()), _title(each.title), _lines(each.notes)) for each in entry.recordings
    ]
    return (
        parts
        if is_slc
        else {**parts, "tip": _words(entry.tip), "notes": _lines(entry.notes), "moves": recordings}
    )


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

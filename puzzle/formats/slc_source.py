"""An SLC pack cut into its header and its levels' passages, and put together again.

An XML library would write the whole file in its own way. So the text, which the parser has already accepted,
is changed in place.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

from puzzle.engine.wording import printable
from puzzle.formats.pack import Entry, Pack
from puzzle.formats.passage import Caution, Passage, is_untouched
from puzzle.formats.slc import fields_in, largest_size
from puzzle.formats.text.board_style import BoardStyle

_QUOTED = r"\"[^\"]*+\"|'[^']*+'"
_ATTRIBUTE = re.compile(rf"\s+([^\s=]+)\s*=\s*({_QUOTED})")
_HEADER_FIELDS = ("Title", "Description", "Email", "Url")


class _Element(NamedTuple):
    """Where an element is in a text. Its contents are from `inside` to `inside_end`."""

    start: int
    inside: int
    inside_end: int
    end: int


class SlcPassage(Passage):
    """A `Level` element, with the comments above it."""


class SlcSource:
    """The text of an SLC file, and the pack that it was read as."""

    def __init__(self, text: str, pack: Pack) -> None:
        self.pack = pack
        levels = list(_elements(text, "Level"))
        end = levels[0].start - len(_space_before(text, levels[0].start))
        self._header, self._footer = text[:end], text[levels[-1].end :]
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._level_space = _space_before(text, levels[-1].start)
        self.passages: list[SlcPassage] = []
        for entry, level in zip(pack.entries, levels, strict=False):
            own = text[end : level.end]
            self.passages.append(SlcPassage(entry, own[: len(own) - len(own.lstrip())], own.lstrip()))
            end = level.end
        rows = _elements(text, "L")
        self._row_space = next((_space_before(text, row.start) for row in rows), self._level_space)

    def text_for(
        self, pack: Pack, passages: Sequence[Passage | None], cautions: Mapping[int, Caution]
    ) -> str:
        """XML leaves no doubt about what a value is, so no caution is needed."""
        parts = [self._header_for(pack)]
        for entry, passage in zip(pack.entries, passages, strict=True):
            if not isinstance(passage, SlcPassage):
                passage = SlcPassage(Entry(0, "", []), self._level_space, f'<Level Id="{entry.number}"/>')
            parts += (
                passage.lead,
                passage.text if is_untouched(entry, passage) else self._level(entry, passage),
            )
        return "".join(parts) + self._footer

    def _header_for(self, pack: Pack) -> str:
        text, old = self._header, self.pack
        present = [name for name in _HEADER_FIELDS if next(_elements(text, name), None)]
        before, after = ({"Title": each.title, **fields_in(each.notes, present)} for each in (old, pack))
        for name, value in after.items():
            if value != before[name] or (pack.notes != old.notes and value and name not in present):
                text = self._with_field(text, name, value)
        if pack.author != old.author:
            text = _with_attribute(text, "LevelCollection", "Copyright", pack.author)
        if (size := largest_size(pack.entries)) != largest_size(old.entries):
            for name, length in zip(("MaxWidth", "MaxHeight"), size, strict=True):
                text = _with_attribute(text, "LevelCollection", name, str(length))
        return text

    def _with_field(self, text: str, name: str, value: str) -> str:
        lines = [escape(line) for line in value.split("\n")]
        if element := next(_elements(text, name), None):
            old = text[element.inside : element.inside_end]
            spelling = {line.strip(): line for line in old.strip().splitlines()}
            inside = self._newline.join(spelling.get(line, line) for line in lines)
            inside = old.replace(old.strip(), inside, 1) if old.strip() else inside
            if not value and name in ("Email", "Url"):
                return text[: element.start].rstrip() + text[element.end :]
            return _with_contents(text, element, name, inside)
        later = [*_HEADER_FIELDS[_HEADER_FIELDS.index(name) + 1 :], "LevelCollection"]
        start = min((tag.start() for each in later for tag in _tags(text, each)), default=len(text))
        added = f"<{name}>{self._newline.join(lines)}</{name}>{_space_before(text, start)}"
        return text[:start] + added + text[start:]

    def _level(self, new: Entry, passage: Passage) -> str:
        text, old = passage.text, passage.entry
        if new.own_title != old.own_title:
            text = _with_attribute(text, "Level", "Id", new.title)
        sizes = zip(("Width", "Height"), largest_size([old]), largest_size([new]), strict=True)
        for name, was, length in sizes:
            text = text if length == was else _with_attribute(text, "Level", name, str(length))
        if new.author != old.author:
            text = _with_attribute(text, "Level", "Copyright", new.author or None)
        return text if new.board == old.board else self._with_board(text, old.board, new.board)

    def _with_board(self, text: str, old: list[str], new: list[str]) -> str:
        rows = list(_elements(text, "L"))
        # Blank rows above and below are no part of the board, so they stay as they are.
        filled = [index for index, row in enumerate(rows) if text[row.inside : row.inside_end].strip()]
        rows = rows[filled[0] : filled[-1] + 1] if filled else rows
        written = [text[row.inside : row.inside_end] for row in rows]
        is_plain = all(line.rstrip() in old for line in written)
        if is_plain:
            spelling = {line.rstrip(): line for line in written}
            lines = [spelling.get(row, escape(printable(row))) for row in new]
        else:
            lines = [escape(printable(line)) for _, line in BoardStyle(written, old).lines_for(new)]
        added = "".join(f"{self._row_space}<L>{line}</L>" for line in lines[len(rows) :])
        if not rows:
            level = next(_elements(text, "Level"))
            inside = text[level.inside : level.inside_end].rstrip()
            return _with_contents(text, level, "Level", inside + added + self._level_space)
        text = text[: rows[-1].end] + added + text[rows[-1].end :]
        for index, row in reversed(list(enumerate(rows))):
            if index >= len(lines):
                text = text[: row.start].rstrip() + text[row.end :]
            elif lines[index] != written[index]:
                text = _with_contents(text, row, "L", lines[index])
        return text


def _tags(text: str, name: str) -> Iterator[re.Match[str]]:
    """Yields the tags of this name, but none inside a comment. Group 1 is a closing tag's slash."""
    others = r"!--.*?-->|!\[CDATA\[.*?\]\]>|\?.*?\?>"
    tags = re.finditer(rf"<(?:{others}|(/?){name}(?=[\s/>])(?:{_QUOTED}|[^>\"'])*+>)", text, re.DOTALL)
    return (tag for tag in tags if tag[1] is not None)


def _elements(text: str, name: str) -> Iterator[_Element]:
    opening = None
    for tag in _tags(text, name):
        if tag[0].endswith("/>"):
            yield _Element(tag.start(), tag.end(), tag.end(), tag.end())
        elif not tag[1]:
            opening = tag
        elif opening:
            yield _Element(opening.start(), opening.end(), tag.start(), tag.end())


def _with_contents(text: str, element: _Element, name: str, contents: str) -> str:
    if element.inside == element.end:  # as in <Title/>
        return f"{text[: element.end - 2].rstrip()}>{contents}</{name}>{text[element.end :]}"
    return text[: element.inside] + contents + text[element.inside_end :]


def _with_attribute(text: str, element: str, name: str, value: str | None) -> str:
    """Sets an attribute of the first such element, or with no value removes it."""
    if not (tag := next(_tags(text, element), None)):
        return text
    quoted = '"' + escape(value or "", {'"': "&quot;"}) + '"'
    end = tag.start() + 1 + len(element)
    while attribute := _ATTRIBUTE.match(text, end, tag.end()):
        if attribute[1] == name:
            kept = text[:end] if value is None else text[: attribute.start(2)] + quoted
            return kept + text[attribute.end() :]
        end = attribute.end()
    return text if value is None else f"{text[:end]} {name}={quoted}{text[end:]}"


def _space_before(text: str, position: int) -> str:
    start = position
    while start and text[start - 1].isspace():
        start -= 1
    return text[start:position]

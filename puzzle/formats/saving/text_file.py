"""A text pack cut into its header and its levels, and put together again."""

from collections.abc import Sequence
from io import StringIO
from itertools import count

from puzzle.formats.pack import Entry, Pack
from puzzle.formats.saving.stored_level import StoredLevel, is_untouched
from puzzle.formats.saving.text_edits import TextEdits
from puzzle.formats.text.reader import ends_in_a_title, read_with_lines
from puzzle.formats.text.writer import reads_as_a_title

_FENCE = "Comment:\nComment-End:\n\n"  # keeps a level with no title line from taking the line above


class TextFile:
    """The text of a pack's file. Lines that the reader passes over stay with the level next to them."""

    def __init__(self, text: str, newline: str) -> None:
        self.pack, self._header_source, levels = read_with_lines(text)
        self._newline, self._end_mark = newline, "\x1a" if text.endswith("\x1a") else ""
        text = text.removesuffix("\x1a")
        self._missing_end = "" if text.endswith(("\r", "\n")) else newline
        lines = StringIO(text + self._missing_end, newline="").readlines()

        # Indexes into `lines`, which are one less than line numbers.
        tops = [*(source.first - 1 for source in levels), len(lines)]
        blanks = [at for at in range(self._header_source.last, tops[0]) if not lines[at].strip()]
        end = blanks[-1] + 1 if blanks else max(tops[0], self._header_source.last)
        self._header = "".join(lines[:end])
        self.levels: list[StoredLevel] = []
        for entry, source, limit in zip(self.pack.entries, levels, tops[1:], strict=True):
            start = next(at for at in count(end) if lines[at].strip())
            lead = "".join(lines[end:start])
            end = next((at for at in range(source.last, limit) if not lines[at].strip()), limit)
            self.levels.append(StoredLevel(entry, lead, "".join(lines[start:end]), start + 1, source))
        self._footer = "".join(lines[end:])

    def text_for(self, pack: Pack, levels: Sequence[StoredLevel | None]) -> str:
        model = max(self.levels[::-1], key=lambda each: (not each.entry.canvas, not each.entry.is_untitled))
        parts, above = [self._header_for(pack)], 0
        for index, (entry, level) in enumerate(zip(pack.entries, levels, strict=True)):
            was = level.entry if level else Entry(0, "", [])
            has_stayed = was.number == above + 1 and bool(was.own_title) == bool(entry.own_title)
            lead = level.lead if level and (level.lead or has_stayed) else model.lead or self._newline
            is_settled = entry.own_title == was.own_title and (has_stayed or was.own_title)
            if not (is_settled or reads_as_a_title(entry.own_title)) and ends_in_a_title(parts[-1]):
                lead += _FENCE.replace("\n", self._newline)
            parts.append((lead if index else lead.lstrip()) + self._level(entry, level, model))
            above = was.number if level else len(self.levels)
        return ("".join(parts) + self._footer).removesuffix(self._missing_end) + self._end_mark

    def _header_for(self, pack: Pack) -> str:
        if (pack.title, pack.author, pack.notes) == (self.pack.title, self.pack.author, self.pack.notes):
            return self._header
        edits = TextEdits(self._header, 1, self._header_source)
        edits.change_header(self.pack, pack)
        text = self._newline.join([*edits.lines(), ""])
        last = "".join(text.splitlines(keepends=True)[-1:])
        return text + self._newline if last.strip() and not self._header.endswith(last) else text

    def _level(self, entry: Entry, level: StoredLevel | None, model: StoredLevel) -> str:
        """Returns a level's text. A new one is made by editing a copy of the model."""
        if level and is_untouched(entry, level.entry):
            return level.text
        old, _, text, first_line, source = level or model
        assert source
        edits = TextEdits(text, first_line, source)
        edits.change_level(old if level else edits.strip(old), entry)
        return self._newline.join([*edits.lines(), ""])

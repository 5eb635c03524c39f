"""A text pack cut into its header and its levels' passages, and put together again."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from puzzle.formats.pack import Entry, Pack
from puzzle.formats.passage import HEADER, Caution, Passage, follows, is_untouched
from puzzle.formats.text.editing import TextPassage, edited_header, edited_level
from puzzle.formats.text.line_edits import LineEdits, split_lines
from puzzle.formats.text.reader import read_with_places
from puzzle.formats.text.writer import header_lines, level_lines

_FENCE = ["Comment:", "Comment-End:", ""]


class TextSource:
    """The text of a pack's file. Lines that the reader passes over stay with the level next to them."""

    def __init__(self, text: str) -> None:
        self.pack, self._header_places, levels = read_with_places(text)
        self._newline = max(("\n", "\r\n", "\r"), key=Counter(re.findall("\r\n?|\n", text)).__getitem__)
        self._end_mark = "\x1a" if text.endswith("\x1a") else ""
        text = text.removesuffix("\x1a")
        self._has_last_newline = text.endswith(("\r", "\n"))
        lines = split_lines(text if self._has_last_newline else text + self._newline)

        # Indexes into `lines`, which are one less than line numbers.
        top = start = max(levels[0].first - 1, self._header_places.last) if levels else len(lines)
        while start > self._header_places.last and lines[start - 1].strip():
            start -= 1
        end = start = top if start == self._header_places.last else start
        self._header = lines[:start]
        self.passages: list[TextPassage] = []
        tops = [*(places.first - 1 for places in levels[1:]), len(lines)]
        for entry, places, next_top in zip(self.pack.entries, levels, tops, strict=False):
            above = start = end
            while not lines[start].strip():
                start += 1
            end = places.last
            while end < next_top and lines[end].strip():
                end += 1
            lead, own = "".join(lines[above:start]), "".join(lines[start:end])
            self.passages.append(TextPassage(entry, lead, own, start + 1, places))
        self._footer = "".join(lines[end:])
        leads = Counter(passage.lead for passage in self.passages if passage.lead)
        self._usual_lead = leads.most_common(1)[0][0] if leads else self._newline
        self._model = max(self.passages[::-1], key=_worth_as_a_model, default=None)

    def text_for(
        self, pack: Pack, passages: Sequence[Passage | None], cautions: Mapping[int, Caution]
    ) -> str:
        parts = [self._header_for(pack, cautions.get(HEADER, Caution.NONE))]
        for index, (entry, passage) in enumerate(zip(pack.entries, passages, strict=True)):
            if index:
                keeps_lead = passage and (passage.lead or follows(passage, passages[index - 1]))
                parts.append(passage.lead if passage and keeps_lead else self._usual_lead)
            own = passage if isinstance(passage, TextPassage) else None
            parts.append(self._level(entry, own, cautions.get(index, Caution.NONE)))
        text = "".join(parts) + self._footer
        return (text if self._has_last_newline else text.removesuffix(self._newline)) + self._end_mark

    def _header_for(self, pack: Pack, caution: Caution) -> str:
        old = "".join(self._header)
        if caution is Caution.REWRITTEN:
            text = self._rewritten(header_lines(pack), old)
        else:
            edits = LineEdits(self._header, 1, self._newline)
            text = edited_header(edits, self._header_places, self.pack, pack, caution)
        last = split_lines(text)[-1:]
        is_parted = not "".join(last).strip() or (last == self._header[-1:] and not caution)
        return text if is_parted else text + self._newline

    def _level(self, entry: Entry, passage: TextPassage | None, caution: Caution) -> str:
        if caution is Caution.REWRITTEN:
            return self._newline + self._rewritten(level_lines(entry), passage.text if passage else "")
        fence = self._joined(_FENCE) if caution is Caution.FENCED else ""
        if passage and is_untouched(entry, passage):
            return fence + passage.text
        assert self._model  # a file with no level is not a pack
        return fence + edited_level(entry, passage, self._model, self._newline, caution)

    def _rewritten(self, lines: list[str], old: str) -> str:
        """Returns the lines, after the `::` comments of the text that they replace."""
        return "".join(line for line in split_lines(old) if line.lstrip().startswith("::")) + self._joined(
            lines
        )

    def _joined(self, lines: list[str]) -> str:
        return "".join(line + self._newline for line in lines)


def _worth_as_a_model(passage: TextPassage) -> tuple[bool, bool]:
    """What is added to the file copies the style of a level with a proper board and a title."""
    return not passage.entry.sketch, not passage.entry.is_untitled

"""Changing the lines of a level or a header that an edit concerns, and no others."""

from collections.abc import Iterable
from dataclasses import replace
from io import StringIO
from itertools import groupby, takewhile
from operator import eq

from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.formats.saving.board_style import spelt_like
from puzzle.formats.text import titles, writer
from puzzle.formats.text.blocks import UNFINISHED_BOARD_KEY, Block, SourceLines
from puzzle.formats.text.reader import LEVEL_KEYS


class TextEdits:
    """Edits to the lines of a header or a level, which go by their numbers in the file."""

    def __init__(self, text: str, first: int, source: SourceLines) -> None:
        self._old = {number: line.rstrip("\n") for number, line in enumerate(StringIO(text, None), first)}
        self._new = dict(self._old)
        self._below: dict[int, list[str]] = {number: [] for number in (first - 1, *self._old)}
        self._source = source
        self._keys = {name: source.keys[name] for name in LEVEL_KEYS if name in source.keys}
        self._board = _numbers(source.body)
        self._frame = _numbers(source.body, source.title_line, *self._keys.values())

    def lines(self) -> list[str]:
        """Returns the edited lines. A paragraph that is cut out takes an empty line along."""
        lines: list[str] = []
        is_after_cut = False
        for number, below in self._below.items():
            is_after_cut |= number in self._old and number not in self._new
            for line in [self._new[number], *below] if number in self._new else below:
                if line.strip() or not is_after_cut or (lines and lines[-1].strip()):
                    lines.append(line)
                is_after_cut &= not line.strip()
        return lines[:-1] if is_after_cut and lines[-1:] == [""] else lines

    def change_header(self, old: Pack, new: Pack) -> None:
        self._change_value("title", old.title, new.title, "Collection")
        self._change_author_and_notes(old, new)

    def change_level(self, old: Entry, new: Entry) -> None:
        if self._source.body and (new.board, new.canvas) != (old.board, old.canvas):
            self._change_board(self._source.body.lines, old, new)
        self._change_value("title", old.own_title, new.own_title)
        self._change_value("tip", old.tip, new.tip)
        self._change_author_and_notes(old, new, self._board[0] if old.own_title and not new.own_title else 0)
        self._change_recordings(old.recordings, new.recordings)

    def strip(self, entry: Entry) -> Entry:
        """Cuts out all of a level but its board, its title and its keys. Returns what is left."""
        self._cut(number for number in self._old.keys() - self._frame if self._old[number].strip("> "))
        self._source = SourceLines(self._source.body, self._source.title_line, last=max(self._frame))
        return replace(entry, author=entry.author if "author" in self._keys else "", notes="", recordings=[])

    def _change_board(self, written: list[str], old: Entry, new: Entry) -> None:
        numbers, lines = self._board, writer.board_lines(new)
        quoting = self._old[numbers[0]].partition(written[0])[0] if ">" in self._margin(numbers[0]) else ""
        if old.canvas or lines[0].startswith(UNFINISHED_BOARD_KEY):
            written = [self._old[number] for number in numbers]
        else:
            lines = spelt_like(written, old.board, new.board)
        for number, was, line in zip(numbers, written, lines, strict=False):
            text = self._old[number]
            self._new[number] = text.replace(was, line, 1) if was in text or was == line else quoting + line
        spacing = [self._old[numbers[0] + 1]] if numbers[1:2] == [numbers[0] + 2] else []
        for line in lines[len(numbers) :]:
            self._below[numbers[-1]] += *spacing, quoting + line
        self._cut(numbers[len(lines) :])

    def _change_value(self, name: str, old: str, new: str, label: str = "") -> None:
        """Changes the lines that hold a title, an author or a tip, or adds one under the last key."""
        if new == old:
            return
        key, line = self._keys.get(name), self._source.title_line if name == "title" else None
        if line and (writer.reads_as_a_title(new) or (new and ";" in self._margin(line.number))):
            self._replace(line.number, old, new)
        elif line:
            self._cut(line.numbers)
            line = None
        # Keys are only read above a board if every board has them, so there even an empty one stays.
        if key and (new or key.numbers < self._board):
            self._replace(key.number, old, new, f"{label or name.title()}: ")
        elif key:
            self._cut(key.numbers)
        elif new and not line:
            last = max(_numbers(*self._keys.values()), default=0)
            added = f"{self._margin(last)}{label or name.title()}: {new}"
            self._below[last or max(self._frame, default=0)].append(added)

    def _change_author_and_notes(self, old: Entry | Pack, new: Entry | Pack, top: int = 0) -> None:
        """Changes both, since a `Copyright:` note may name the author. No note may stay above `top`."""
        # No loose line may stay where it would be taken for a title or an author that was removed.
        notes, keys = self._source.notes, ("author", "copyright") if old.author and not new.author else ()
        misleading = [at for at, text in notes if at < top or titles.key_and_value(text)[0] in keys]
        if new.notes != old.notes or misleading:
            self._change_notes(new.notes.split("\n") if new.notes else [], misleading)
        notice = None if "author" in self._keys else self._source.keys.get("copyright")
        is_gone = notice and self._new.get(notice.number) != self._old[notice.number]
        self._change_value("author", "" if is_gone else old.author, new.author)

    def _change_notes(self, wanted: list[str], misleading: list[int]) -> None:
        """Keeps the loose lines above and below the change. The writer gives what lies between."""
        numbers, commented = [at for at, _ in self._source.notes], _numbers(*self._source.comments)
        rewritten = {*commented, *misleading}
        had = [None if at in rewritten else text for at, text in self._source.notes]
        top = sum(takewhile(bool, map(eq, had, wanted)))
        top -= wanted[top - 1 : top] == [""]  # an empty line counts only between two loose ones
        bottom = sum(takewhile(bool, map(eq, had[top:][::-1], wanted[top:][::-1])))
        self._cut(numbers[top : len(had) - bottom] + commented)
        # A comment above the board would part it from its title, and one below moves would be theirs.
        moves = [min(_all_numbers(each)) for each in self._source.recordings]
        limits = [at - 1 for at in numbers[top:] + moves if at > max(self._board, default=0)]
        added = self._below[min([*limits, max(self._frame + numbers, default=0)])]
        for are_keys, group in groupby(wanted[top : len(wanted) - bottom], _is_other_key):
            text = "\n".join(lines := list(group)).rstrip()
            added += lines if are_keys else writer.comment_lines(text) + ([] if lines[-1] else [""])

    def _change_recordings(self, old: list[Recording], new: list[Recording]) -> None:
        source = self._source.recordings
        spacing = [] if source and self._old.get(min(_all_numbers(source[0])) - 1, "").strip() else [""]
        above = max(self._frame) if source else self._source.last
        for index, (was, own) in enumerate(zip(old, source, strict=True)):
            above = max(above, *_all_numbers(own))
            if new[:1] == [was]:
                new = new[1:]
            elif new and new[0].notes == was.notes and was not in new and new[0] not in old[index:]:
                self._cut(numbers := _numbers(own.title_line, own.body))
                self._below[numbers[0]] += writer.recording_lines(replace(new[0], notes=""))
                new = new[1:]
            else:
                self._cut(_all_numbers(own))
        self._below[above] += (line for each in new for line in spacing + writer.recording_lines(each))

    def _replace(self, number: int, old: str, new: str, key: str = "") -> None:
        """Puts `new` where the line has `old`, which a tab or a tag may hide."""
        before, found, after = self._old[number].rpartition(old) if old else ("", "", "")
        self._new[number] = before + new + after if found else self._margin(number) + key + new

    def _cut(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self._new.pop(number, None)

    def _margin(self, number: int) -> str:
        line = self._old.get(number, "")
        return line.removesuffix(line.lstrip("; \t>"))


def _is_other_key(line: str) -> bool:
    """Whether it is a key such as `Date:`, which other programs would not find inside a comment."""
    key = titles.key_and_value(line)[0]
    return key not in ("", "copyright", "collection", *LEVEL_KEYS) and writer.as_plain_text(line) == line


def _numbers(*blocks: Block | None) -> list[int]:
    return [number for block in blocks if block for number in block.numbers]


def _all_numbers(recording: SourceLines) -> list[int]:
    notes = [number for number, text in recording.notes if text]
    return _numbers(recording.title_line, recording.body, *recording.comments) + notes

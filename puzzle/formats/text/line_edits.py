"""Changing some lines of a part of a file, and leaving the others exactly as they are."""

import io
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby


class LineEdits:
    """Edits to lines that have their ends, by their numbers in the file. A line elsewhere is left alone."""

    def __init__(self, lines: list[str], first: int, newline: str) -> None:
        self.first, self.last = first, first + len(lines) - 1
        self._old = dict(enumerate(lines, first))
        self._new = dict(self._old)
        self._added: defaultdict[int, list[str]] = defaultdict(list)
        self._newline = newline

    def __getitem__(self, number: int) -> str:
        return self._new.get(number, "").rstrip("\r\n")

    def __setitem__(self, number: int, text: str) -> None:
        if number in self._new:
            self._new[number] = text + self._new[number][len(self[number]) :]

    def remove(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self._new.pop(number, None)

    def add_below(self, number: int, texts: Iterable[str]) -> None:
        """Adds lines under this one, and under any that were added there before."""
        self._added[min(max(number, self.first - 1), self.last)] += [text + self._newline for text in texts]

    @property
    def has_new_top(self) -> bool:
        return bool(self._added[self.first - 1])

    def text(self) -> str:
        """Returns the edited lines. A paragraph that is gone takes the empty lines above it along."""
        parts = list(self._added[self.first - 1])
        blanks: list[str] = []
        has_lost_top = False
        for is_blank, numbers in groupby(self._old, lambda number: not self._old[number].strip()):
            lines = [
                line for each in numbers for line in (self._new.get(each, ""), *self._added[each]) if line
            ]
            if is_blank and not "".join(lines).strip():
                blanks = [] if has_lost_top else lines
                continue
            parts += blanks + lines if lines else []
            blanks, has_lost_top = [], not parts
        return "".join(parts + blanks)


def split_lines(text: str) -> list[str]:
    """Splits where the reader does, and keeps each line's end."""
    return io.StringIO(text, newline="").readlines()


def pair_up(old: list[str], new: list[str]) -> list[int | None]:
    """For each new item, the index of the old one that it equals or replaces. They keep their order."""
    pairs: list[int | None] = []
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        pairs += [start + step if start + step < end else None for step in range(new_end - new_start)]
    return pairs

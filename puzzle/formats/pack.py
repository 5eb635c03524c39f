"""A pack as read from any format. Boards are checked, and solutions replayed, only when asked for."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import NamedTuple

from puzzle.engine import run_length
from puzzle.engine.board_text import plain_rows
from puzzle.engine.errors import LevelError, LimitError, PuzzleError
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_FILE_BYTES, MAX_MOVES, MAX_SIDE
from puzzle.engine.solutions.replay import Replay, verify
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import printable

_MOST_LEVELS = 200_000
_CALLED_SAVED_GAME = re.compile(r"saved? ?game|snapshot", re.IGNORECASE)
_OTHER_KIND_OF_PLAY = re.compile(r"[\[\]{}]")


class ReadingWarning(NamedTuple):
    """Something in a file that was not read as it may have been meant. A fault fails `check` and `verify`.

    `file` is the file's name within a zip or a folder, and `line` is 0 where the whole file is meant.
    """

    file: str
    line: int
    text: str
    is_fault: bool = False

    def __str__(self) -> str:
        return f"{_place(self.file, self.line)} {self.text}"


@dataclass
class Recording:
    """Moves stored with a level, in any notation: a solution or a saved game."""

    text: str
    title: str = ""
    notes: str = ""
    line: int = field(default=0, compare=False)

    @classmethod
    def of(cls, score: Score) -> Recording:
        return cls(score.solution, f"Solution {score.moves}/{score.pushes}")


@dataclass
class Entry:
    """One board of a pack, playable or not. `line` is where it starts in its file."""

    number: int
    title: str
    board: list[str]
    _: KW_ONLY
    line: int = 0
    author: str = ""
    tip: str = ""
    notes: str = ""
    recordings: list[Recording] = field(default_factory=list)
    unread_solutions: list[tuple[int, str]] = field(default_factory=list)
    """Each line, with its number, that says "Solution:" but holds no moves. It is kept as a note."""
    reading_problems: list[str] = field(default_factory=list)
    canvas: list[str] = field(default_factory=list)
    """The rows as they were drawn, painted floor and all, of a board too unfinished to be saved as rows."""
    file: str = ""
    """The name of its file, if the pack is a zip or a folder."""
    is_untitled: bool = field(default=False, compare=False)
    """Whether its number only stands in for a title. A file may also give "3" as the title of level 3."""
    comments: list[str] = field(default_factory=list, compare=False)
    """Its `::` lines, which are for whoever reads the file, and are never shown."""

    @property
    def own_title(self) -> str:
        """The title that its author gave it, which may be empty."""
        return "" if self.is_untitled and self.title == str(self.number) else self.title

    @property
    def idea(self) -> str:
        """The line of its notes that starts with "Idea:", which is shown after a win."""
        return "".join(re.findall(r"^Idea: *(.*)", self.notes, re.IGNORECASE | re.MULTILINE)[:1])

    def set_title(self, title: str) -> None:
        self.title, self.is_untitled = title or str(self.number), not title

    def place(self, line: int = 0) -> str:
        """Says where the level, or another line of its file, is: "line 14", or "b.xsb, line 14"."""
        return _place(self.file, line or self.line) or "not in a file"

    @property
    def level(self) -> Level | None:
        return self._checked[0]

    @property
    def problems(self) -> list[str]:
        return self._checked[1]

    @property
    def solutions(self) -> list[str]:
        """The recordings that are meant to solve the level, broken ones included."""
        return [recording.text for recording in self.recordings if self.is_solution(recording)]

    @property
    def saved_games(self) -> list[str]:
        return [recording.text for recording in self.recordings if not self.is_solution(recording)]

    @cached_property
    def par(self) -> Score | None:
        """The best by moves of its solutions."""
        scores = []
        for recording in self.recordings:
            with suppress(PuzzleError):
                scores += [verify(self.level, recording.text)] if self.level else []
        return min(scores, key=lambda score: (score.moves, score.pushes), default=None)

    def title_of(self, recording: Recording) -> str:
        return recording.title or ("Solution" if self.is_solution(recording) else "Saved game")

    def is_solution(self, recording: Recording) -> bool:
        is_forward = not _OTHER_KIND_OF_PLAY.search(recording.text)  # any other is one only if it solves
        if is_forward and "solution" in recording.title.lower() and "*" not in recording.text:
            return True
        if self.level is None:
            return False
        try:
            replay = Replay(self.level, recording.text)
        except PuzzleError:
            return is_forward and not ("*" in recording.text or _CALLED_SAVED_GAME.search(recording.title))
        return replay.solves

    @cached_property
    def _checked(self) -> tuple[Level | None, list[str]]:
        if self.reading_problems:
            return None, self.reading_problems
        try:
            return Level(self.board), []
        except LevelError as error:
            return None, error.problems


@dataclass
class Pack:
    """A titled list of levels, with the warnings that reading them gave."""

    title: str = ""
    author: str = ""
    notes: str = ""
    entries: list[Entry] = field(default_factory=list)
    warnings: list[ReadingWarning] = field(default_factory=list, compare=False)
    comments: list[str] = field(default_factory=list, compare=False)
    _expanded_size: int = field(default=0, init=False, repr=False, compare=False)

    def add_board(self, lines: list[str], line: int = 0) -> Entry:
        """Appends an entry for a board as it was written, titled with its number."""
        number = len(self.entries) + 1
        entry = Entry(number, str(number), [], line=line, is_untitled=True)
        try:
            entry.board = plain_rows(lines)
            self._expanded_size += sum(map(len, entry.board)) + len(entry.board)
        except PuzzleError as error:
            entry.board = list(map(printable, lines))
            entry.reading_problems.append(str(error))
            self._expanded_size += MAX_SIDE * MAX_SIDE
        self.entries.append(entry)
        self._check_size()
        return entry

    def count_moves(self, text: str) -> None:
        """Counts a recording towards the pack's size. One past the limit on moves is never expanded."""
        with suppress(PuzzleError):
            length = 0 if "," in text else run_length.expanded_length(text, MAX_MOVES)
            self._expanded_size += length if length <= MAX_MOVES else 0
        self._check_size()

    def warn(self, line: int, text: str, *, is_fault: bool = False) -> None:
        self.warnings.append(ReadingWarning("", line, text, is_fault))

    def add_file(self, name: str, part: Pack) -> None:
        """Appends the levels and warnings of one file of a zip or a folder."""
        self._expanded_size += part._expanded_size
        self.comments += part.comments
        for entry in part.entries:
            # Each file counts from 1, so a title that only counts gives way to the new number.
            title = "" if entry.title == str(entry.number) else entry.title
            entry.number = len(self.entries) + 1
            entry.file = name
            entry.set_title(title)
            self.entries.append(entry)
        self.warnings += [warning._replace(file=name) for warning in part.warnings]
        self._check_size()

    def _check_size(self) -> None:
        # Each board and solution is bounded, but a small file can hold very many run-length ones.
        if self._expanded_size > MAX_FILE_BYTES:
            raise LimitError(f"its boards and moves expand past the limit of {MAX_FILE_BYTES >> 20} MiB")
        if len(self.entries) > _MOST_LEVELS:
            raise LimitError(f"it has more than the limit of {_MOST_LEVELS:,} levels")


def _place(file: str, line: int) -> str:
    return ", ".join(part for part in (file, f"line {line}" if line else "") if part)

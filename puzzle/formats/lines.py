"""What one line of a text pack looks like, before its neighbours are considered."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from puzzle.engine import runlength
from puzzle.engine.errors import LimitError, NotationError


class Look(Enum):
    ROW = auto()
    WALL_LESS_ROW = auto()  # part of a board only where it touches a row
    MISTYPED_ROW = auto()  # part of a board only between two rows
    MOVES = auto()
    TEXT = auto()


class Line(NamedTuple):
    number: int
    text: str
    look: Look
    blanks_above: int


_FILLED_LINE = re.compile(r"\S[^\n]*")
_MAIL_QUOTE = re.compile(r"(?:[ \t]*>)++")
_PLAIN_ROW = re.compile(r"[-_ \t#@+$*.pPbB]+")
_RUN_LENGTH_ROW = re.compile(r"[-_ \t#@+$*.pPbB0-9()|]+")
_EMPTY_ROW = re.compile(r"(?:[0-9]*+[-_ \t|])++")
_STRAY_CHARACTER = re.compile(r"[^-_ \t#@+$*.pPbB]")
_LURD = re.compile(r"(?=[^lurdLURD]*+[lurdLURD])[lurdLURD0-9()*\[\]{} \t]+")
_RECORDS = re.compile(r"(?=.*?[0-9] ?, ?-?[01] ?, ?-?[01])[-0-9,; \t\"]+")


def read_lines(text: str) -> Iterator[Line]:
    """The lines that say something, without mail quoting."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").replace("\ufeff", "")
    number, position, last_number = 1, 0, 0
    # Searching skips blank lines at no cost, however many there are.
    for match in _FILLED_LINE.finditer(text.removesuffix("\x1a")):  # DOS ended its files with Ctrl+Z
        number += text.count("\n", position, match.start())
        position = match.end()
        line = text[text.rfind("\n", 0, match.start()) + 1 : position].rstrip().lstrip("\f")
        if quote := _MAIL_QUOTE.match(line):
            line = line[quote.end() :]
        if line and not line.lstrip().startswith(("::", "```", "~~~")):
            yield Line(number, line, look_of(line), number - last_number - 1)
            last_number = number


def look_of(line: str) -> Look:
    if _PLAIN_ROW.fullmatch(line):
        return Look.ROW if "#" in line else Look.WALL_LESS_ROW
    if _RUN_LENGTH_ROW.fullmatch(line) and is_run_length(line):
        # Demanding a proper end keeps out titles such as "#1." and "2.".
        if "#" in line and ("|" in line or line.rstrip(")-_0123456789").endswith(("#", "*", "B"))):
            return Look.ROW
        if _EMPTY_ROW.fullmatch(line):
            return Look.WALL_LESS_ROW
    if _LURD.fullmatch(line) or _RECORDS.fullmatch(line):
        return Look.MOVES
    if line.endswith("#") and line.lstrip(" \t-_")[0] == "#" and _STRAY_CHARACTER.subn("", line, 3)[1] < 3:
        return Look.MISTYPED_ROW
    return Look.TEXT


def is_run_length(text: str) -> bool:
    """Whether its counts and groups are well formed. Being too large is for others to refuse."""
    try:
        runlength.expanded_length(text, limit=1 << 21)
    except NotationError:
        return False
    except LimitError:
        pass
    return True

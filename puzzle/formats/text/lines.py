"""What one line of a text pack looks like, before its neighbours are considered."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from string import digits
from typing import NamedTuple

from puzzle.engine import run_length
from puzzle.engine.errors import LimitError, NotationError
from puzzle.engine.labels_and_markup import LABEL, MAIL_QUOTE, QUOTES, without_markup, without_remark
from puzzle.engine.symbols import (
    BOX,
    BOX_ON_GOAL,
    CLASSIC,
    FLOOR,
    FLOOR_ALIASES,
    GOAL,
    PLAYER,
    PLAYERS,
    TILES,
    WALL,
    all_but,
    any_of,
    with_aliases,
)


class LineKind(Enum):
    """What a line looks like by itself."""

    ROW = auto()
    WALL_LESS_ROW = auto()  # part of a board only where it touches a row
    MISTYPED_ROW = auto()  # part of a board only between two rows
    TILE_ROW = auto()  # the same, since a banner's frame may look like one
    MOVES = auto()
    TEXT = auto()
    CONFLICT_MARKER = auto()


class Line(NamedTuple):
    """A line that is not blank, with its number in the file."""

    number: int
    text: str
    kind: LineKind
    blanks_above: int


_FILLED_LINE = re.compile(r"\S[^\n]*")
_CONFLICT_MARKER = re.compile(r"(?:<{7}|\|{7}|>{7}) (?![ #])[^<>]+")
_CODE_FENCE = re.compile(r"\s*(?:```+ ?[\w-]*|~~~.*)")
_ROW_NUMBER = re.compile(r"\s*+[0-9]{1,3} ?[|:](?=[^0-9|]+$)")
_ROW_SYMBOLS = with_aliases(CLASSIC) + "\t"
_BLANKS = with_aliases(FLOOR) + "\t"
_ROW_ENDINGS = tuple(with_aliases(WALL + BOX_ON_GOAL))
_PLAIN_ROW = re.compile(f"{any_of(_ROW_SYMBOLS)}+")
_RUN_LENGTH_ROW = re.compile(f"{any_of(_ROW_SYMBOLS + digits + '()|')}+")
_TILE = re.compile(any_of(TILES))
_PLAYER_OR_BOX = re.compile(any_of(PLAYERS + BOX))
_EMPTY_ROW = re.compile(f"(?:[0-9]*+{any_of(_BLANKS + '|')})++")
# A goal counts only after floor, since it is also a full stop.
_BEGINS_AS_ROW = re.compile(
    f"{any_of(_BLANKS)}*{any_of(WALL)}.*(?:{any_of(all_but(FLOOR + GOAL))}|{re.escape(FLOOR + GOAL)})"
)
# No program writes these counts, so they are a typing slip or a title such as "## 2 ##".
_NEEDLESS_COUNT = re.compile(r"([^0-9()])[0-9]++\1|(?<![0-9])1[^0-9]")
_LURD = re.compile(r"(?=[^lurdLURD]*+[lurdLURD])[lurdLURD0-9()*\[\]{} \t]+")
_RECORDS = re.compile(r"(?=.*?[0-9] ?, ?-?[01] ?, ?-?[01])[-0-9,; \t\"]+")


def read_lines(text: str) -> Iterator[Line]:
    """The lines that say something, without mail quoting."""
    last_number = 0
    has_conflict = False
    for number, line in _filled_lines(text):
        is_marker = _CONFLICT_MARKER.fullmatch(line) and (has_conflict or line.startswith("<"))
        if is_marker:
            has_conflict = not line.startswith(">")  # elsewhere, seven of these are mail's quoting
        else:
            line = unwrapped(line)
        if line and not _is_comment(line):
            kind = LineKind.CONFLICT_MARKER if is_marker else kind_of(line)
            yield Line(number, line, kind, number - last_number - 1)
            last_number = number


def comments_in(text: str) -> list[tuple[int, str]]:
    """Returns the `::` lines, which `read_lines` passes over, with their numbers."""
    lines = ((number, unwrapped(line)) for number, line in _filled_lines(text) if "::" in line)
    return [(number, line) for number, line in lines if _is_comment(line)] if "::" in text else []


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("::")


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").replace("\ufeff", "")
    number = 1
    position = 0
    # Searching skips blank lines at no cost, however many there are.
    for match in _FILLED_LINE.finditer(text.removesuffix("\x1a")):  # DOS ended its files with Ctrl+Z
        number += text.count("\n", position, match.start())
        position = match.end()
        yield number, text[text.rfind("\n", 0, match.start()) + 1 : position].rstrip().lstrip("\f")


def unwrapped(line: str) -> str:
    """Removes mail's quoting, a row's number, and the markup around rows and moves but not other text."""
    if quote := MAIL_QUOTE.match(line):
        line = line[quote.end() :]
    if (number := _ROW_NUMBER.match(line)) and kind_of(line[number.end() :]) in (
        LineKind.ROW,
        LineKind.TILE_ROW,
    ):
        return line[number.end() :]
    if _CODE_FENCE.fullmatch(line):
        return ""
    bare = without_markup(line).rstrip()
    if bare != line and (not bare or kind_of(bare) is not LineKind.TEXT or LABEL.fullmatch(bare)):
        return bare
    return line


def kind_of(line: str) -> LineKind:
    if _PLAIN_ROW.fullmatch(line):
        return LineKind.ROW if WALL in line else LineKind.WALL_LESS_ROW
    if line.count("|") >= 2 and WALL + "|" in line and PLAYER in line:
        return LineKind.ROW  # a whole board, even if it is mistyped
    if _RUN_LENGTH_ROW.fullmatch(line) and is_run_length(line):
        # Demanding a proper end keeps out titles such as "#1." and "2.".
        ends_as_row = line.rstrip(")" + FLOOR_ALIASES + digits).endswith(_ROW_ENDINGS)
        if WALL in line and ("|" in line or (ends_as_row and not _NEEDLESS_COUNT.search(line))):
            return LineKind.ROW
        if _EMPTY_ROW.fullmatch(line):
            return LineKind.WALL_LESS_ROW
    if _is_row_with_tiles(line):
        return LineKind.ROW if WALL + "|" in line and _PLAYER_OR_BOX.search(line) else LineKind.TILE_ROW
    if _LURD.fullmatch(moves := without_remark(line).strip(QUOTES + " \t")) or _RECORDS.fullmatch(moves):
        return LineKind.MOVES
    return LineKind.MISTYPED_ROW if _BEGINS_AS_ROW.match(line) else LineKind.TEXT


def _is_row_with_tiles(line: str) -> bool:
    """Whether the line is a row, plain or with counts, that has tiles and has them all between walls."""
    before, _, rest = line.partition(WALL)
    inside, _, after = rest.rpartition(WALL)
    if not _TILE.search(inside) or _TILE.search(before + after):
        return False
    as_floor = _TILE.sub(FLOOR, line)
    is_ruler = before and not line.strip(WALL + BOX_ON_GOAL + TILES)  # such as *#=#=#*
    return not is_ruler and bool(_RUN_LENGTH_ROW.fullmatch(as_floor)) and is_run_length(as_floor)


def is_run_length(text: str) -> bool:
    """Whether its counts and groups are well formed. Being too large is for others to refuse."""
    try:
        run_length.expanded_length(text, limit=1 << 21)
    except NotationError:
        return False
    except LimitError:
        pass
    return True

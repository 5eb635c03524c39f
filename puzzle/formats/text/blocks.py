"""Grouping the lines of a text pack into boards, moves, comments and single lines of text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from itertools import pairwise

from puzzle.engine.labels_and_markup import LABEL, QUOTES, without_remark
from puzzle.engine.progress import tracked
from puzzle.engine.symbols import (
    BOX,
    BOX_ON_GOAL,
    BOXES,
    FLOOR,
    FLOOR_ALIASES,
    PLAYER,
    PLAYERS,
    TILES,
    WALL,
    all_but,
    any_of,
    with_aliases,
)
from puzzle.engine.wording import printable
from puzzle.formats.text.lines import Line, LineKind, is_run_length, kind_of, read_lines

COMMENT_START = re.compile(r"\s*comment\s*:(.*)", re.IGNORECASE)
COMMENT_END = re.compile(r"\s*comment[-_ ]?end\s*:?$", re.IGNORECASE)
UNFINISHED_BOARD_KEY = "Unfinished board: "
UNFINISHED_VOID = "_"
_UNFINISHED_BOARD = re.compile(
    f"{UNFINISHED_BOARD_KEY}({any_of(all_but(FLOOR) + TILES + FLOOR_ALIASES + '|')}+)"
)
_PIECE = re.compile(any_of(with_aliases(all_but(WALL + FLOOR + BOX_ON_GOAL))))
_REST_OF_MOVES = re.compile(r"[-0-9,;\"()*\[\]{} ]+")
_PLAYER = re.compile(any_of(with_aliases(PLAYERS)))
_BOX = re.compile(any_of(with_aliases(BOXES)))
_WALL_LESS_EDGE = BOX_ON_GOAL + with_aliases(FLOOR) + "\t"
_CLASSIC_ROWS = (LineKind.ROW, LineKind.WALL_LESS_ROW)
_WALLED = (LineKind.ROW, LineKind.TILE_ROW)
_ROW_LIKE = (*_WALLED, LineKind.WALL_LESS_ROW, LineKind.MISTYPED_ROW)


class BlockKind(Enum):
    """What a group of lines was taken for."""

    BOARD = auto()
    MOVES = auto()
    COMMENT = auto()
    TEXT = auto()
    CONFLICT_MARKER = auto()


@dataclass(slots=True)
class Block:
    """Lines that belong together, such as a board's rows.

    `numbers` says where in the file each of them is. A comment has one more, for its `Comment-End:`.
    """

    kind: BlockKind
    lines: list[str]
    numbers: list[int]
    touches_above: bool
    label: str = ""  # what stands before it on its line, such as "Solution:"

    @property
    def number(self) -> int:
        return self.numbers[0]

    @property
    def text(self) -> str:
        """The first line, without the `;` that may start a title or a note."""
        return printable(self.lines[0].strip().lstrip("; \t"))

    @property
    def moves(self) -> str:
        return "".join(without_remark(line).strip(QUOTES + " ") for line in self.lines)


@dataclass(slots=True)
class SourceLines:
    """Where the reader found each part of a pack's header, a level or a recording.

    `body` is the board or the moves. `first` and `last` are the numbers of a level's outermost lines.
    """

    body: Block | None = None
    title_line: Block | None = None
    keys: dict[str, Block] = field(default_factory=dict)
    notes: list[tuple[int, str]] = field(default_factory=list)
    comments: list[Block] = field(default_factory=list)
    recordings: list["SourceLines"] = field(default_factory=list)
    first: int = 0
    last: int = 0


class _Lookahead:
    """The lines not yet grouped. They are read only as far as needed, so a bomb is refused early."""

    def __init__(self, text: str) -> None:
        self._unread = iter(tracked(read_lines(text), "lines read", text.count("\n")))
        self._read: list[Line] = []
        self._start = 0

    def peek(self, index: int) -> Line | None:
        while self._start + index >= len(self._read) and (line := next(self._unread, None)):
            self._read.append(line)
        return self._read[self._start + index] if self._start + index < len(self._read) else None

    def take(self, count: int) -> list[Line]:
        taken = self._read[self._start : self._start + count]
        self._start += count
        if 2 * self._start > len(self._read):  # what was taken need not stay in memory
            self._read, self._start = self._read[self._start :], 0
        return taken

    def count_while(self, continues: Callable[[Line, Line], bool]) -> int:
        """How many lines there are, from the first, of which each continues the one above it."""
        count = 1
        while (line := self.peek(count)) and continues(self._read[self._start + count - 1], line):
            count += 1
        return count


def read_blocks(text: str) -> Iterator[Block]:
    ahead = _Lookahead(text)
    spacing = 0  # of the last board: where its rows are double-spaced, so are its moves
    while line := ahead.peek(0):
        if unfinished := _UNFINISHED_BOARD.fullmatch(line.text):
            yield _block(BlockKind.BOARD, ahead.take(1), [unfinished[1]], UNFINISHED_BOARD_KEY)
        elif line.kind is LineKind.CONFLICT_MARKER:
            yield _block(BlockKind.CONFLICT_MARKER, ahead.take(1), [line.text])
        elif line.kind in _ROW_LIKE:
            rows = ahead.take(_count_rows(ahead))
            spacing = rows[-1].blanks_above if len(rows) > 2 else 0
            for part in _split_at_rulers(rows):
                yield from _board_within(part)
        elif opening := _opening_moves(line, ahead.peek(1)):
            count = ahead.count_while(partial(_continues_moves, spacing))
            yield from _moves_or_text(ahead.take(count), *opening)
        elif COMMENT_START.match(line.text) and (count := _count_comment(ahead)):
            yield _comment(ahead.take(count))
        else:
            yield from _as_text(ahead.take(1))


def _block(kind: BlockKind, lines: list[Line], texts: list[str], label: str = "") -> Block:
    return Block(kind, texts, [line.number for line in lines], lines[0].blanks_above == 0, label)


def _as_text(lines: list[Line]) -> Iterator[Block]:
    return (_block(BlockKind.TEXT, [line], [line.text]) for line in lines)


def _count_comment(ahead: _Lookahead) -> int:
    """Returns a comment's length in lines, or 0 if a comment or a level comes before its `Comment-End:`."""

    def is_inside(above: Line, line: Line) -> bool:
        is_next_level = above.kind is LineKind.ROW and line.text.lower().startswith("title:")
        if line.kind is LineKind.CONFLICT_MARKER:
            return False
        return not (is_next_level or COMMENT_START.match(line.text) or COMMENT_END.match(line.text))

    count = ahead.count_while(is_inside)
    last = ahead.peek(count)
    return count + 1 if last and COMMENT_END.match(last.text) else 0


def _comment(lines: list[Line]) -> Block:
    texts = {lines[0].number: lines[0].text.partition(":")[2].strip()}
    for line in lines[1:-1]:
        if line.blanks_above:
            texts[line.number - 1] = ""
        texts[line.number] = line.text.removeprefix("; ")
    numbers = [*texts, lines[-1].number]
    return Block(BlockKind.COMMENT, list(map(printable, texts.values())), numbers, not lines[0].blanks_above)


def _count_rows(ahead: _Lookahead) -> int:
    if (count := ahead.count_while(_is_touching_row)) > 1:
        return count
    count = ahead.count_while(_is_double_spaced_row)
    last, after = ahead.peek(count - 1), ahead.peek(count)
    last_starts_a_board = count > 1 and last and after and _is_touching_row(last, after)
    return count - 1 if last_starts_a_board else count


def _is_touching_row(_: Line, line: Line) -> bool:
    return line.kind in _ROW_LIKE and line.blanks_above == 0


def _is_double_spaced_row(above: Line, line: Line) -> bool:
    """Whether a row follows another after one empty line, as mail and web pages may make it."""
    return line.kind in _ROW_LIKE and line.blanks_above == 1 and "|" not in above.text + line.text


def _split_at_rulers(lines: list[Line]) -> Iterator[list[Line]]:
    """Parts boards that have only a ruler between them. With no player on one side, it is an empty row."""
    players = [i for i, line in enumerate(lines) if line.kind in _WALLED and _PLAYER.search(line.text)]
    start = 0
    for above, below in pairwise(players):
        if rulers := [index for index in range(above, below) if _is_ruler(lines[index])]:
            yield lines[start : rulers[-1]]
            yield lines[rulers[-1] : rulers[-1] + 1]
            start = rulers[-1] + 1
    yield lines[start:]


def _is_ruler(line: Line) -> bool:
    return line.kind is LineKind.WALL_LESS_ROW and len(set(line.text.replace(" ", ""))) == 1


def _board_within(lines: list[Line]) -> Iterator[Block]:
    # A board's outer row has a wall, or else only boxes on goals.
    outer_rows = [
        index
        for index, line in enumerate(lines)
        if line.kind is LineKind.ROW or (BOX_ON_GOAL in line.text and not line.text.strip(_WALL_LESS_EDGE))
    ]
    first, end = (outer_rows[0], outer_rows[-1] + 1) if outer_rows else (0, 0)
    rows = [line.text for line in lines[first:end]]
    sound = "|".join(line.text for line in lines[first:end] if line.kind in _CLASSIC_ROWS)
    with_tiles = "".join(line.text for line in lines[first:end] if line.kind is LineKind.TILE_ROW)
    has_pieces = (
        _PIECE.search(sound)
        or any(PLAYER in row and BOX in row for row in rows)
        or (_PLAYER.search(with_tiles) and _BOX.search(sound + with_tiles))
    )
    # A line or two of walls alone is a ruler, or the frame of a banner.
    if WALL in sound and (has_pieces or sound.count("|") >= 2):
        yield from _as_text(lines[:first])
        yield _block(BlockKind.BOARD, lines[first:end], rows)
        yield from _as_text(lines[end:])
    else:
        yield from _as_text(lines)


def _opening_moves(line: Line, below: Line | None) -> tuple[str, str] | None:
    """The label and the moves, if the line starts a recording."""
    goes_on = (
        below is not None
        and not below.blanks_above
        and (below.kind is LineKind.MOVES or is_mistyped_moves(below.text))
    )
    if line.kind is LineKind.MOVES or (goes_on and is_mistyped_moves(line.text)):
        return "", line.text
    if (match := LABEL.fullmatch(line.text)) and match[2]:
        moves = match[2].strip()
        if (moves and kind_of(moves) is LineKind.MOVES) or (
            goes_on and "," in moves and _REST_OF_MOVES.fullmatch(moves)
        ):
            return printable(match[1].strip()), moves
    return None


def is_mistyped_moves(text: str) -> bool:
    """Whether the text is nearly all move letters. It then stays with its moves, so the slip is named."""
    return len(text) >= 10 and " " not in text and sum(map(text.lower().count, "lurd")) >= 0.9 * len(text)


def _continues_moves(spacing: int, above: Line, line: Line) -> bool:
    """Whether a line goes on with the moves above it.

    A wrapped line can be too short to look like moves by itself, but so is a title such as `; 2`.
    """
    if line.blanks_above > spacing:
        return False
    if line.kind is not LineKind.MOVES and not _REST_OF_MOVES.fullmatch(without_remark(line.text)):
        return is_mistyped_moves(line.text)
    if "," in above.text:
        last_record_is_cut = above.text.endswith((",", "-"))
        return "," in line.text or last_record_is_cut
    return line.kind is LineKind.MOVES or not line.text.strip(")*]} ")


def _moves_or_text(lines: list[Line], label: str, opening: str) -> Iterable[Block]:
    texts = [printable(text.strip()) for text in (opening, *(line.text for line in lines[1:]))]
    moves = _block(BlockKind.MOVES, lines, texts, label)
    joined = "".join(moves.moves.split())
    return [moves] if "," in joined or is_run_length(joined) else _as_text(lines)

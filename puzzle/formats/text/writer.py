"""Writing a text pack that this reader and other Sokoban programs take the same way."""

import re
from collections.abc import Iterator

from puzzle.engine.labels_and_markup import LABEL
from puzzle.engine.symbols import ALL, FLOOR, PAINTED_FLOOR, TILES, VOID
from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.formats.text import blocks
from puzzle.formats.text.lines import LineKind, kind_of, unwrapped
from puzzle.formats.text.recordings import label_and_moves
from puzzle.formats.text.titles import RULER_SYMBOLS, key_and_value, without_quotes

_MOVES_PER_LINE = 70
# Programs that know hexagonal boards take n, s, e and w for moves too, and so a word such as "Well".
_MOVES_TO_OTHERS = re.compile(r"(?=.*[^0-9 ])[lurdnsew0-9()\[\]{}*| ]+", re.IGNORECASE)


def write_text_pack(pack: Pack) -> bytes:
    header = [*pack.comments, *_keys(Collection=pack.title, Author=pack.author), *comment_lines(pack.notes)]
    parts = [header, *(each.comments + level_lines(each) for each in pack.entries)]
    return ("\n\n".join("\n".join(lines) for lines in parts if lines) + "\n").encode()


def level_lines(entry: Entry) -> list[str]:
    # Some programs read only the line above the board, and others only the key.
    lines = [entry.title, ""] if reads_as_a_title(entry.own_title) else []
    lines += board_lines(entry)
    lines += [*_keys(Title=entry.own_title, Author=entry.author, Tip=entry.tip), *comment_lines(entry.notes)]
    for recording in entry.recordings:
        lines += ["", *recording_lines(recording)]
    return lines


def board_lines(entry: Entry) -> list[str]:
    if entry.canvas:
        return [blocks.UNFINISHED_BOARD_KEY + "|".join(entry.canvas).replace(VOID, blocks.UNFINISHED_VOID)]
    if has_stray_tiles(entry.board):
        return [blocks.UNFINISHED_BOARD_KEY + "|".join(entry.board).replace(FLOOR, PAINTED_FLOOR)]
    return [row or PAINTED_FLOOR for row in entry.board]


def recording_lines(recording: Recording) -> list[str]:
    title = [as_plain_text(recording.title)] if recording.title else []
    return [*title, *wrapped_moves(recording), *comment_lines(recording.notes)]


def wrapped_moves(recording: Recording) -> Iterator[str]:
    """Yields lines that end on a whole move, since not every program joins a count to the next line."""
    text = recording.text
    start = 0
    enders = ";" if "," in text else "lurdLURD"
    for index, character in enumerate(text):
        if index - start >= _MOVES_PER_LINE - 1 and character in enders and len(text) - index > 12:
            yield text[start : index + 1]
            start = index + 1
    yield text[start:]


def _keys(**values: str) -> list[str]:
    return [f"{key}: {value}" for key, value in values.items() if value]


def comment_lines(notes: str) -> list[str]:
    return ["Comment:", *map(as_plain_text, notes.split("\n")), "Comment-End:"] if notes else []


def as_plain_text(line: str) -> str:
    """Returns the line, after a `;` if it could be taken for anything but text."""
    return line if not line or _reads_as_plain_text(line) else f"; {line}"


def has_stray_tiles(rows: list[str]) -> bool:
    """Whether tiles outside the walls would be read as text, or as mail's quoting."""
    if not set(TILES) & (used := set("".join(rows))) or not used <= set(ALL):
        return False
    lines = [row or PAINTED_FLOOR for row in rows]
    return [block.lines for block in blocks.read_blocks("\n".join(lines))] != [lines]


def reads_as_a_title(line: str) -> bool:
    return _reads_as_plain_text(line) and not key_and_value(line)[0] and without_quotes(line) == line


def _reads_as_plain_text(line: str) -> bool:
    label = LABEL.fullmatch(line)
    return (
        bool(line.strip(RULER_SYMBOLS))
        and kind_of(line) is LineKind.TEXT
        and unwrapped(line) == line
        and not blocks.is_mistyped_moves(line.rpartition(" ")[2])
        and not _MOVES_TO_OTHERS.fullmatch(line)
        and not label_and_moves(line)
        and not line.lstrip().startswith((";", "<", ">", "::", "```", "~~~", blocks.UNFINISHED_BOARD_KEY))
        and not (blocks.COMMENT_START.match(line) or blocks.COMMENT_END.match(line))
        and not (label and label[2])
    )

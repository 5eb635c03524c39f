"""Changing the lines of a level or a header that an edit concerns, in the style that they have.

Nothing here is sure to be read as it was meant. The caller reads it back, and asks again with more caution.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile

from puzzle.engine.labels_and_markup import LABEL
from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.formats.passage import Caution, Passage
from puzzle.formats.text import titles, writer
from puzzle.formats.text.blocks import Block, BlockKind, Places
from puzzle.formats.text.board_style import BoardStyle
from puzzle.formats.text.line_edits import LineEdits, pair_up, split_lines
from puzzle.formats.text.reader import LEVEL_KEYS

_KEY = re.compile(r"[^:=]*[:=]\s*|[\s;>]*\w+ ")


@dataclass(eq=False)
class TextPassage(Passage):
    """A passage that starts at the line `first`."""

    first: int
    places: Places

    @property
    def board(self) -> Block:
        assert self.places.body
        return self.places.body

    def edits(self, newline: str) -> LineEdits:
        return LineEdits(split_lines(self.text), self.first, newline)


def edited_header(edits: LineEdits, places: Places, old: Pack, new: Pack, caution: Caution) -> str:
    blocks = [places.title_line, places.keys.get("title"), places.keys.get("author")]
    end = max((block.number for block in blocks if block), default=0)
    if new.title != old.title and not _change_title(edits, places, old.title, new.title, caution):
        edits.add_below(end, [f"Collection: {new.title}"])
    if _needs_author(places, old, new, caution) and not _change_key(edits, places, "author", new.author):
        edits.add_below(end, [f"Author: {new.author}"])
    _change_notes(edits, places, old.notes, new.notes, end, caution, _misleading_notes(places, old, new))
    return edits.text()


def edited_level(
    new: Entry, passage: TextPassage | None, model: TextPassage, newline: str, caution: Caution
) -> str:
    """Returns a level's text. What its passage has no example of is written as the model has it."""
    is_new = passage is None
    passage = passage or _empty_passage(newline)
    edits, places, old, board = passage.edits(newline), passage.places, passage.entry, passage.board
    if (new.board, new.sketch) != (old.board, old.sketch):
        _change_board(edits, passage, model if old.sketch else passage, new)

    own = [block for block in (places.title_line, *map(places.keys.get, LEVEL_KEYS)) if block]
    end = max([board.numbers[-1], *(block.number for block in own)])
    if new.own_title != old.own_title and not _change_title(
        edits, places, old.own_title, new.own_title, caution
    ):
        _add_title(edits, board, new.own_title, model, caution)
    for name in LEVEL_KEYS:
        value, was = (each.own_title if name == "title" else getattr(each, name) for each in (new, old))
        example = model.places.keys.get(name)
        is_above = example is not None and example.number < model.board.number
        is_changed = _needs_author(places, old, new, caution) if name == "author" else value != was
        # Keys are only read above a board if every board has them, so there even an empty one is written.
        if is_new and is_above and not value:
            edits.add_below(board.number - 1, [_key_line(name, "", model)])
        elif name != "title" and is_changed and not _change_key(edits, places, name, value):
            edits.add_below(board.number - 1 if is_above else end, [_key_line(name, value, model)])
    if edits.has_new_top and board.number == passage.first and not model.board.touches_above:
        edits.add_below(board.number - 1, [""])
    starts = [min(_numbers(each)) for each in places.recordings]
    end = min([end, *(start - 1 for start in starts if start > board.number)])  # notes under moves are theirs
    _change_notes(edits, places, old.notes, new.notes, end, caution, _misleading_notes(places, old, new))
    _change_recordings(edits, passage, new.recordings, model, caution)
    return edits.text()


def _needs_author(places: Places, old: Entry | Pack, new: Entry | Pack, caution: Caution) -> bool:
    """Whether the author must be written. A `Copyright:` in the notes names one only if left alone."""
    if new.author != old.author:
        return True
    note = None if "author" in places.keys else places.keys.get("copyright")
    return bool(note and new.notes != old.notes and (caution or note.text not in new.notes.split("\n")))


def _misleading_notes(places: Places, old: Entry | Pack, new: Entry | Pack) -> list[int]:
    """The lines of the notes that would be taken for a title or an author that was removed."""
    numbers = []
    if old.author and not new.author and "copyright" in places.keys:
        numbers.append(places.keys["copyright"].number)
    if (
        isinstance(new, Entry)
        and isinstance(old, Entry)
        and old.own_title
        and not new.own_title
        and places.body
    ):
        numbers += [number for number, _ in places.notes if number < places.body.number]
    return numbers


def _empty_passage(newline: str) -> TextPassage:
    board = Block(BlockKind.BOARD, ["?"], [1], touches_above=False)
    return TextPassage(Entry(0, "", [], sketch="?"), "", f"?{newline}", 1, Places(board, first=1, last=1))


def _change_board(edits: LineEdits, passage: TextPassage, model: TextPassage, new: Entry) -> None:
    numbers = passage.board.numbers
    if new.sketch or model.entry.sketch:
        edits.remove(numbers)
        edits.add_below(numbers[0], writer.board_lines(new))
        return
    written, examples = model.board, model.edits("")
    first = examples[written.number]
    quoting = first[: max(0, first.find(written.lines[0]))] if first.lstrip().startswith(">") else ""
    spacing = [examples[written.number + 1]] if written.numbers[1:2] == [written.number + 2] else []
    spacing = [line for line in spacing if not line.strip("> ")]
    rows = BoardStyle(written.lines, model.entry.board).lines_for(new.board)
    old_lines = [edits[number] for number in numbers]
    lines = []
    for index, line in rows:
        if model is not passage or index is None:
            lines.append(quoting + line)
        elif line == written.lines[index].expandtabs():
            lines.append(old_lines[index])
        else:
            lines.append(_with_value(old_lines[index], written.lines[index], line, quoting))
    for number, line in zip(numbers, lines, strict=False):
        edits[number] = line
    edits.add_below(numbers[-1], (each for line in lines[len(numbers) :] for each in (*spacing, line)))
    edits.remove(numbers[len(lines) :])
    edits.remove(number - 1 for number in numbers[len(lines) :] if spacing)


def _change_title(edits: LineEdits, places: Places, old: str, new: str, caution: Caution) -> bool:
    """Changes the lines that hold the title. Returns false if the new one still needs a line."""
    has_key = "title" in places.keys
    if has_key:
        _change_key(edits, places, "title", new)
    if places.title_line:
        line = edits[places.title_line.number]
        if new and not caution and _fits_a_title_line(new, _margin(line)):
            edits[places.title_line.number] = _with_value(line, old, new, _margin(line))
            return True
        edits.remove(places.title_line.numbers)
    return has_key or not new


def _add_title(edits: LineEdits, board: Block, title: str, model: TextPassage, caution: Caution) -> None:
    line, key = model.places.title_line, model.places.keys.get("title")
    margin = _margin(model.edits("")[line.number]) if line else ""
    has_line = line is not None and not caution and _fits_a_title_line(title, margin)
    if line and has_line:
        is_above = line.number < model.board.number
        edits.add_below(board.number - 1 if is_above else board.numbers[-1], [margin + title])
    if key or not has_line:
        is_above = key is not None and key.number < model.board.number
        edits.add_below(
            board.number - 1 if is_above else board.numbers[-1], [_key_line("title", title, model)]
        )


def _fits_a_title_line(title: str, margin: str) -> bool:
    return ";" in margin or writer.reads_as_a_title(title)


def _change_key(edits: LineEdits, places: Places, name: str, value: str) -> bool:
    """Changes or removes a key's line. Returns false if the value still needs one."""
    if not (block := places.keys.get(name)):
        return not value
    line = edits[block.number]
    if value or (places.body and block.number < places.body.number):
        edits[block.number] = _with_value(line, titles.keyed(block)[1], value, _key_of(line))
    else:
        edits.remove(block.numbers)
    return True


def _key_line(name: str, value: str, model: TextPassage) -> str:
    example = model.places.keys.get(name)
    key = _key_of(model.edits("")[example.number]) if example else ""
    return f"{key or f'{name.title()}: '}{value}".rstrip()


def _change_notes(
    edits: LineEdits,
    places: Places,
    old: str,
    new: str,
    end: int,
    caution: Caution,
    misleading: Collection[int] = (),
) -> None:
    """Changes the lines of the notes that differ. `end` is the line under which notes would start.

    With caution, all from the first line that differs or is `misleading` goes into a comment.
    """
    if new == old and not (caution and misleading):
        return
    numbers, had = [number for number, _ in places.notes], [text.strip() for _, text in places.notes]
    wanted = new.split("\n") if new else []
    pairs = pair_up(had, [line.strip() for line in wanted])
    if caution:
        same = (
            a == b.strip() and at not in misleading for a, b, at in zip(had, wanted, numbers, strict=False)
        )
        count = len(list(takewhile(bool, same)))
        pairs = [index if index < count else None for index in range(len(wanted))]

    def comment_at(number: int) -> Block | None:
        return next((each for each in places.comments if each.number <= number < each.numbers[-1]), None)

    top = places.body.number if places.body else 0
    above = 0
    gone = dict(zip(numbers, had, strict=True))
    filled: list[Block | None] = []  # the comments that still hold notes
    loose: list[str] = []  # new lines that follow no line of the notes, or that need a comment of their own

    def add_loose(below: int) -> None:
        if comment_at(below):
            filled.append(comment_at(below))
            edits.add_below(below, map(writer.as_plain_text, loose))
        elif above > top and not caution and all(map(_is_safe_outside_a_comment, loose)):
            edits.add_below(below, (_margin(edits[above]) + line if line else "" for line in loose))
        else:
            edits.add_below(below, writer.comment_lines("\n".join(loose).rstrip()))
            edits.add_below(below, [] if loose[-1] else [""])
        loose.clear()

    for index, line in zip(pairs, wanted, strict=True):
        if index is None or (had[index] != line.strip() and not (had[index] and line)):
            loose.append(line)
            continue
        if loose:
            add_loose(above or numbers[index] - 1)
        above = numbers[index]
        if had[index] != line.strip():
            margin = _margin(edits[above])
            edits[above] = _with_value(
                edits[above], had[index], line if ";" in margin else writer.as_plain_text(line), margin
            )
        gone.pop(above, None)
        filled.append(comment_at(above))
    if loose:
        add_loose(above if above > top else end)
    for number, text in gone.items():
        comment = comment_at(number)
        if comment and number == comment.number:
            edits[number] = _key_of(edits[number]).rstrip()
        elif text or not edits[number].strip():
            edits.remove([number])
    for comment in places.comments:
        if any(comment.lines) and comment not in filled:
            edits.remove(comment.numbers)


def _is_safe_outside_a_comment(line: str) -> bool:
    return writer.as_plain_text(line) == line and titles.key_and_value(line)[0] not in LEVEL_KEYS


def _change_recordings(
    edits: LineEdits, passage: TextPassage, new: list[Recording], model: TextPassage, caution: Caution
) -> None:
    old, places = passage.entry.recordings, passage.places.recordings
    pairs = pair_up(list(map(_identity, old)), list(map(_identity, new)))
    examples = [each.body for each in places or model.places.recordings if each.body]
    is_on_one_line = bool(examples and examples[-1].label and len(examples[-1].lines) == 1)
    above = min(_numbers(places[0])) - 1 if places else passage.places.last
    while above > passage.first and not edits[above].strip() and places:
        above -= 1
    gone = set(range(len(old)))
    for index, recording in zip(pairs, new, strict=True):
        if index is not None:
            above = max(_numbers(places[index]))
            if old[index] == recording or (
                not caution and _change_recording(edits, places[index], old[index], recording)
            ):
                gone.remove(index)
                continue
        if is_on_one_line and not caution and LABEL.fullmatch(recording.title) and not recording.notes:
            blank = [] if examples[-1].touches_above else [""]
            edits.add_below(above, [*blank, f"{recording.title}: {recording.text}"])
        else:
            is_in_its_place = index is not None and not edits[min(_numbers(places[index])) - 1].strip()
            edits.add_below(above, [*([] if is_in_its_place else [""]), *writer.recording_lines(recording)])
    for index in gone:
        edits.remove(_numbers(places[index]))


def _change_recording(edits: LineEdits, places: Places, old: Recording, new: Recording) -> bool:
    """Changes a recording where it stands. Returns false if it must be written anew instead."""
    moves = places.body
    assert moves
    line = edits[moves.number]
    shares_its_line = bool(moves.label) and not places.title_line
    if new.title != old.title:
        number = places.title_line.number if places.title_line else moves.number
        if not (new.title and old.title and old.title in edits[number]):
            return False
        edits[number] = edits[number].replace(old.title, new.title, 1)
        line = edits[moves.number]
    if new.text != old.text:
        texts = [new.text] if shares_its_line or len(moves.lines[0]) > 80 else list(writer.wrapped_moves(new))
        edits[moves.number] = _with_value(
            line, moves.lines[0], texts[0], f"{new.title}: " if shares_its_line else ""
        )
        edits.remove(moves.numbers[1:])
        edits.add_below(moves.number, texts[1:])
    _change_notes(edits, places, old.notes, new.notes, moves.numbers[-1], Caution.NONE)
    return True


def _identity(recording: Recording) -> str:
    return f"{recording.title}\n{recording.text}\n{recording.notes}"


def _numbers(recording: Places) -> list[int]:
    """The numbers of a recording's lines."""
    blocks = [recording.title_line, recording.body, *recording.comments]
    notes = [number for number, text in recording.notes if text]
    return [number for block in blocks if block for number in block.numbers] + notes


def _with_value(line: str, old: str, new: str, start: str) -> str:
    """Puts `new` where the line has `old`, or else after `start`. A tab or a tag may hide the old value."""
    before, found, after = line.rpartition(old) if old else ("", "", "")
    return f"{before}{new}{after}" if found else start + new


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip("; \t>"))]


def _key_of(line: str) -> str:
    """The start of a key's line, up to its value."""
    match = _KEY.match(line)
    return match[0] if match else ""

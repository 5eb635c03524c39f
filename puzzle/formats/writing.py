"""A pack's bytes, in the format that a file's ending names."""

import gzip
import re
from collections import Counter
from collections.abc import Container
from dataclasses import replace
from pathlib import Path

from puzzle.engine.errors import PuzzleError
from puzzle.engine.labels_and_markup import LABEL
from puzzle.engine.run_length import compress
from puzzle.engine.solution_string import format_lurd, is_records, tidy
from puzzle.engine.solutions.lurd import format_saved_game, is_backward
from puzzle.engine.solutions.replay import Replay
from puzzle.engine.wording import counted
from puzzle.formats.files import check_size, errors_naming_file, lines_in
from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.formats.text.reader import read_text_pack
from puzzle.formats.text.writer import level_lines, write_text_pack

TEXT_ENDINGS = (".sok", ".xsb", ".txt")


def pack_bytes(pack: Pack, path: Path, *, run_length: bool = False) -> tuple[bytes, list[str]]:
    """Returns a new file's bytes, and sentences on anything that could not be kept as it was."""
    remarks: list[str] = []
    if names_slc(path):
        from puzzle.formats.slc import write_slc  # the XML modules are slow to import

        data = write_slc(pack)
        remarks = without_a_place_in_slc(pack)
    else:
        entries = [in_lurd(entry, remarks, run_length=run_length) for entry in pack.entries]
        data = write_text_pack(replace(pack, entries=entries))
    with errors_naming_file(path):
        check_size(len(data), lines_in(data))  # or it could never be read
    return gzip.compress(data, mtime=0) if names_gzip(path) else data, remarks


def holds_solutions(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(TEXT_ENDINGS)


def names_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def names_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def names_slc(path: Path) -> bool:
    """Whether the ending names SLC rather than text. One that names neither is refused."""
    ending = Path(path.stem if names_gzip(path) else path).suffix.lower()
    if ending not in (".slc", *TEXT_ENDINGS):
        with errors_naming_file(path):
            raise PuzzleError("the name must end in .sok, .xsb, .txt or .slc, which says the format")
    return ending == ".slc"


def in_lurd(
    entry: Entry, remarks: list[str], *, run_length: bool = False, but: Container[Recording] = ()
) -> Entry:
    """Returns the entry with its recordings in LURD, and adds to `remarks`. Those in `but` are spared."""
    recordings = [
        each if each in but else _in_lurd(entry, each, run_length, remarks) for each in entry.recordings
    ]
    return replace(entry, recordings=[_recognisable(entry, each) for each in recordings])


def _recognisable(entry: Entry, recording: Recording) -> Recording:
    """Starts the title with a label where moves such as "Ur" would otherwise be read as a word."""
    if not recording.title or LABEL.fullmatch(recording.title):
        return recording
    alone = Entry(1, "A level", entry.board, recordings=[recording], canvas=entry.canvas)
    read = read_text_pack("\n".join(level_lines(alone))).entries
    if [each.title for one in read for each in one.recordings] == [recording.title]:
        return recording
    label = "Solution" if entry.is_solution(recording) else "Saved game"
    return replace(recording, title=f"{label} ({re.sub('[:=]', '', recording.title)})")


def _in_lurd(entry: Entry, recording: Recording, run_length: bool, remarks: list[str]) -> Recording:
    """Returns the recording in LURD, as other programs need. What cannot be replayed stays as it is."""
    title = entry.title_of(recording)
    if entry.level is None or is_backward(tidy(recording.text)):
        return replace(recording, title=title)
    try:
        replay = Replay(entry.level, recording.text)
    except PuzzleError as error:
        remarks.append(f"Level {entry.number}: '{title}' is copied as it stands ({error}).")
        return replace(recording, title=title)
    if replay.extra_moves and not is_records(tidy(recording.text)):
        return replace(recording, title=title)  # what follows the win may be a second solution
    if replay.extra_moves:
        remarks.append(f"Level {entry.number}: left out {counted(replay.extra_moves, 'move')} after the win.")
    if replay.saved_position is None:
        text = format_lurd(entry.level.player, reversed(replay.game.redo_stack))
    else:
        replay.game.seek(replay.saved_position)
        text = format_saved_game(replay.game)
    return Recording(compress(text) if run_length else text, title, recording.notes)


def without_a_place_in_slc(pack: Pack) -> list[str]:
    lost = Counter(comment=len(pack.comments))
    for entry in pack.entries:
        lost["comment"] += len(entry.comments)
        lost.update("solution" if entry.is_solution(each) else "saved game" for each in entry.recordings)
        for noun, text in (("level note", entry.notes), ("tip", entry.tip), ("unwalled floor", entry.canvas)):
            lost[noun] += 1 if text else 0
    parts = [counted(number, noun) for noun, number in lost.items() if number]
    return [f"SLC has no place for these, so they are left out: {', '.join(parts)}."] if parts else []

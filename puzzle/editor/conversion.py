"""From a pack to a document, and back."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any

from puzzle.editor import painting
from puzzle.editor.document import Attachment, LevelDraft, PackDraft, properties_of
from puzzle.engine.board_text import plain_rows
from puzzle.engine.errors import PuzzleError
from puzzle.engine.progress import tracked
from puzzle.engine.solution_string import format_lurd, is_records
from puzzle.engine.solutions.replay import Replay
from puzzle.engine.symbols import BOX_ON_GOAL, FLOOR, PAINTED_FLOOR, VOID, WALL
from puzzle.formats.pack import Entry, Pack, Recording
from puzzle.formats.text.blocks import BlockKind, read_blocks
from puzzle.formats.text.writer import has_stray_tiles


def document_of(pack: Pack) -> PackDraft:
    return PackDraft(
        **_from_file(PackDraft, pack), levels=tuple(map(draft_of, tracked(pack.entries, "levels made ready")))
    )


def draft_of(entry: Entry) -> LevelDraft:
    rows = entry.canvas or entry.board
    if not entry.canvas and (level := entry.level):
        rows = [
            "".join(
                PAINTED_FLOOR if symbol == VOID and (x, y) in level.floor else symbol
                for x, symbol in enumerate(row)
            )
            for y, row in enumerate(rows)
        ]
    width = max([1, *map(len, rows)])
    return LevelDraft(
        **_from_file(LevelDraft, replace(entry, title=entry.own_title)),
        rows=tuple(row.ljust(width) for row in rows or [""]),
        attachments=tuple(_attachment(entry, recording) for recording in entry.recordings),
    )


def header_of(document: PackDraft) -> Pack:
    """Returns a pack with the document's properties and no levels."""
    return Pack(**_for_file(document))


def pack_of(document: PackDraft) -> Pack:
    pack = header_of(document)
    pack.entries = [entry_of(draft, number) for number, draft in enumerate(document.levels, 1)]
    return pack


def entry_of(draft: LevelDraft, number: int) -> Entry:
    """Returns the draft as a pack's entry. A level with no title is called by its number."""
    entry = Entry(number, **_for_file(draft), board=[row.rstrip() for row in draft.rows])
    entry.set_title(draft.title)
    entry.recordings = list(map(_as_recording, draft.attachments))
    try:
        entry.board = plain_rows(draft.rows)
    except PuzzleError as error:
        entry.reading_problems.append(str(error))  # it came from a file like this, and goes back unchanged
        return entry
    if not _survives_as_a_board(draft, entry):
        entry.canvas = list(draft.rows)
    return entry


def edited_entry(entry: Entry, was: LevelDraft, draft: LevelDraft, number: int) -> Entry:
    """Returns the draft as an entry. What is still as in `was`, the draft of `entry`, keeps its spelling."""
    if draft == was:
        return entry if entry.number == number else _renumbered(entry, number)
    edited = replace(entry_of(draft, number), comments=entry.comments)
    if draft.rows == was.rows:
        edited = replace(edited, board=entry.board, canvas=entry.canvas)
    spellings = [(_as_recording(_attachment(edited, each)), each) for each in entry.recordings]
    for index, recording in enumerate(edited.recordings):
        if spelling := next((pair for pair in spellings if pair[0] == recording), None):
            spellings.remove(spelling)
            edited.recordings[index] = spelling[1]
    return edited


def _renumbered(entry: Entry, number: int) -> Entry:
    moved = copy(entry)
    moved.number = number
    moved.set_title(entry.own_title)
    return moved


def _as_recording(attachment: Attachment) -> Recording:
    return Recording(attachment.text, attachment.title, attachment.notes)


def _survives_as_a_board(draft: LevelDraft, entry: Entry) -> bool:
    """Whether the draft would be read back unchanged from plain rows.

    A reader needs a wall in the outer rows, and finds floor only where walls enclose it.
    """
    rows = entry.board
    if len(rows) < 3 or not all(
        WALL in row or not row.strip(BOX_ON_GOAL + FLOOR) for row in (rows[0], rows[-1])
    ):
        return False
    if has_stray_tiles(rows):
        return False
    if entry.level:
        return True
    blocks = read_blocks("\n".join(row or PAINTED_FLOOR for row in rows))
    if [block.kind for block in blocks] != [BlockKind.BOARD]:
        return False
    bare = painting.without_floor(draft)
    return painting.with_enclosed_floor(bare) == painting.with_enclosed_floor(draft)


def _from_file(kind: type, source: object) -> dict[str, Any]:
    """Returns a pack's or an entry's properties. An empty text becomes None where that means inherited."""
    return {
        each.name: getattr(source, each.name) or (None if each.can_inherit else "")
        for each in properties_of(kind)
    }


def _for_file(source: PackDraft | LevelDraft) -> dict[str, Any]:
    kind: type = type(source)
    return {each.name: getattr(source, each.name) or "" for each in properties_of(kind)}


def _attachment(entry: Entry, recording: Recording) -> Attachment:
    text = recording.text
    is_solution = entry.is_solution(recording)
    if entry.level and is_records(text):
        with suppress(PuzzleError):
            text = format_lurd(entry.level.player, reversed(Replay(entry.level, text).game.redo_stack))
    # Under its title it stays a solution, even when an edit leaves it legal but unfinished.
    return Attachment(text, entry.title_of(recording), recording.notes, is_solution)

"""The server's decision on one proposal."""

import time
from collections.abc import Iterable

import msgspec

from puzzle.editor import overlap
from puzzle.editor.applying import applied
from puzzle.editor.comparing import between
from puzzle.editor.delta import Delta, Numbered, Paint, Proposal, Restore, Turn, is_near
from puzzle.editor.document import PackDraft, properties_of
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import printable
from puzzle.together import limits


def put_in_order(
    document: PackDraft,
    number: int,
    name: str,
    proposal: Proposal,
    unseen: Iterable[Delta],
    spare_bytes: int = limits.PACK_BYTES,
) -> tuple[PackDraft, Numbered]:
    """Makes the proposal edit `number`, and returns the document after it.

    For an undo or a redo, `unseen` is other authors' edits after `proposal.seen`. Otherwise it is not read.
    """
    delta, label = proposal.delta, printable(proposal.label)
    try:
        _require_little_work(delta)
        if proposal.seen is not None:
            taken = {part for each in unseen for part in overlap.parts_of(each)}
            delta = overlap.without(delta, taken.__contains__)
        after = applied(document, delta)
        _require_room(after, {change.level for change in delta}, growth(document, after, delta), spare_bytes)
    except PuzzleError as error:
        return document, Numbered(number, proposal.key, name, label, (), str(error), time.time())
    return after, Numbered(number, proposal.key, name, label, delta, "", time.time())


def lost_edits(document: PackDraft, held: PackDraft, newer: Iterable[Delta]) -> Delta:
    """Returns the delta to the pack that an author holds, less what would overwrite newer edits."""
    taken = {part for each in newer for part in overlap.parts_of(each)}
    touched = {level for level, _ in taken}
    delta = overlap.without(between(document, held), taken.__contains__)
    return tuple(each for each in delta if not (isinstance(each, Restore) and each.level in touched))


def require_shareable(document: PackDraft) -> None:
    """Raises `PuzzleError` for a pack that is past a limit."""
    _require_room(document, (*document.indexes, *document.removed), size_of(document), limits.PACK_BYTES)


def size_of(document: PackDraft) -> int:
    """Returns the bytes of JSON in a pack's levels and properties."""
    return sum(_size_of_part(document, key) for key in (None, *document.indexes, *document.removed))


def growth(before: PackDraft, after: PackDraft, delta: Delta) -> int:
    """Returns what a delta added to `size_of`, measuring only what it touched."""
    touched = {change.level for change in delta}
    return sum(_size_of_part(after, key) - _size_of_part(before, key) for key in touched)


def _size_of_part(document: PackDraft, level: str | None) -> int:
    if level is None:
        return len(msgspec.json.encode([getattr(document, each.name) for each in properties_of(PackDraft)]))
    draft = document.find(level)
    return len(msgspec.json.encode(draft)) if draft else 0


def _require_little_work(delta: Delta) -> None:
    """Refuses an edit that would keep the database's other writers waiting."""
    paints = [change for change in delta if isinstance(change, Paint)]
    turns = sum(isinstance(change, Turn) for change in delta)
    cells = sum(len(symbols) for paint in paints for _, _, symbols in paint.runs)
    for count, most, what in (
        (len(delta), limits.CHANGES_AT_ONCE, "things"),
        (max(len(paints), turns), limits.BOARDS_PAINTED_AT_ONCE, "boards"),
        (cells, limits.CELLS_PAINTED_AT_ONCE, "cells"),
    ):
        if count > most:
            raise PuzzleError(f"one edit of a shared pack may change {most:,} {what} at most")


def _require_room(
    document: PackDraft, levels: Iterable[str | None], added_bytes: int, spare_bytes: int
) -> None:
    """Refuses a pack that is past a limit, as a whole or in one of these levels."""
    if len(document.levels) + len(document.removed) > limits.LEVELS:
        raise PuzzleError(f"a shared pack may have {limits.LEVELS:,} levels at most, counting removed ones")
    if added_bytes > spare_bytes:
        raise PuzzleError(
            f"a shared pack may be {limits.PACK_BYTES >> 20} MiB at most, counting removed levels"
        )
    for draft in filter(None, map(document.find, levels)):
        if len(draft.attachments) > (most := limits.ATTACHMENTS_OF_A_LEVEL):
            raise PuzzleError(f"a shared level may have {most} solutions and saved games at most")
        if not is_near((draft.left, draft.top)):  # no editor would accept the pack
            raise PuzzleError("the board has moved too far from where it began")

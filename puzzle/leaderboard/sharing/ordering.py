"""The server's decision on one proposal."""

from collections.abc import Iterable

import msgspec

from puzzle.editor import overlap
from puzzle.editor.applying import applied
from puzzle.editor.delta import Delta, Numbered, Paint, Proposal, is_near
from puzzle.editor.document import PackDraft, properties_of
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import printable
from puzzle.leaderboard.sharing import limits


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
        require_few_levels(after)
        _require_near(after, delta)
        if growth(document, after, delta) > max(spare_bytes, 0):
            raise PuzzleError(
                f"a shared pack may be {limits.PACK_BYTES >> 20} MiB at most, with removed levels"
            )
    except PuzzleError as error:
        return document, Numbered(number, proposal.key, name, label, (), str(error))
    return after, Numbered(number, proposal.key, name, label, delta)


def require_few_levels(document: PackDraft) -> None:
    if len(document.levels) + len(document.removed) > limits.LEVELS:
        raise PuzzleError(f"a shared pack may have {limits.LEVELS:,} levels at most, with removed ones")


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
    if len(delta) > limits.CHANGES_AT_ONCE:
        raise PuzzleError(f"one edit of a shared pack may make {limits.CHANGES_AT_ONCE:,} changes at most")
    if sum(isinstance(change, Paint) for change in delta) > limits.BOARDS_PAINTED_AT_ONCE:
        raise PuzzleError(
            f"one edit of a shared pack may paint {limits.BOARDS_PAINTED_AT_ONCE} boards at most"
        )


def _require_near(document: PackDraft, delta: Delta) -> None:
    """Refuses a canvas that has crept so far that no editor would accept the pack."""
    drafts = (document.find(change.level) for change in delta if isinstance(change, Paint))
    if not all(is_near((draft.left, draft.top)) for draft in drafts if draft):
        raise PuzzleError("the board has moved too far from where it began")

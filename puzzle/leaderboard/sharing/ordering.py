"""The server's decision on one proposal."""

from collections.abc import Iterable

from puzzle.editor import overlap
from puzzle.editor.applying import applied
from puzzle.editor.delta import Delta, Numbered, Proposal
from puzzle.editor.document import PackDraft
from puzzle.engine.errors import PuzzleError


def put_in_order(
    document: PackDraft, number: int, name: str, proposal: Proposal, unseen: Iterable[Delta]
) -> tuple[PackDraft, Numbered]:
    """Makes the proposal edit `number`, and returns the document after it.

    For an undo or a redo, `unseen` is other authors' edits after `proposal.seen`. Otherwise it is not read.
    """
    delta = proposal.delta
    if proposal.seen is not None:
        taken = {part for each in unseen for part in overlap.parts_of(each)}
        delta = overlap.without(delta, taken.__contains__)
    try:
        return applied(document, delta), Numbered(number, proposal.key, name, proposal.label, delta)
    except PuzzleError as error:
        return document, Numbered(number, proposal.key, name, proposal.label, (), str(error))

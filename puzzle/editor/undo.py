"""The one path of every change: construct a command from the current state, execute it, record it.

A command only says what the next document is. The forward and inverse deltas are worked out here, so no edit
has undo code of its own. A **scope** records all its commands as one edit.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from puzzle.editor import delta
from puzzle.editor.delta import Delta
from puzzle.editor.document import PackDraft


class Command(NamedTuple):
    """A labelled change to the document. `change` raises `PuzzleError` if it is not valid."""

    label: str
    change: Callable[[PackDraft], PackDraft]


class Edit(NamedTuple):
    """One entry of the history: the deltas that redo and undo it."""

    label: str
    forward: Delta
    inverse: Delta


class EditHistory:
    """The document, and the edits that can be undone and redone. "Saved" is a position among them."""

    def __init__(self, document: PackDraft) -> None:
        self.document = document
        self.edits: list[Edit] = []
        self.position = 0
        self.saved_position: int | None = 0
        self._is_in_scope = False

    @property
    def is_saved(self) -> bool:
        return self.position == self.saved_position

    def execute(self, command: Command) -> None:
        with self.scope(command.label):
            self.document = command.change(self.document)

    @contextmanager
    def scope(self, label: str) -> Iterator[None]:
        """Records the commands inside as one edit, or on an error none. An inner scope joins the outer."""
        before = self.document
        was_in_scope = self._is_in_scope
        self._is_in_scope = True
        try:
            yield
        except BaseException:
            self.document = before
            raise
        finally:
            self._is_in_scope = was_in_scope
        if not was_in_scope and (forward := delta.between(before, self.document)):
            if self.saved_position is not None and self.saved_position > self.position:
                self.saved_position = None
            self.edits[self.position :] = [Edit(label, forward, delta.between(self.document, before))]
            self.position += 1

    def seek(self, position: int) -> Delta:
        """Undoes or redoes until `position` edits are applied. Returns the last delta that it played."""
        position = max(0, min(position, len(self.edits)))
        played = []
        while self.position != position:
            is_undo = position < self.position
            played = self.edits[self.position - 1].inverse if is_undo else self.edits[self.position].forward
            self.document = delta.applied(self.document, played)
            self.position += -1 if is_undo else 1
        return played


def level_changed_by(played: Delta) -> int | None:
    """Returns the index of the first level that a delta changes, or None for the pack's own fields."""
    path, *change = played[0]
    if path[0] != "levels":
        return None
    is_splice_of_levels = len(path) == 1
    return int(change[0] if is_splice_of_levels else path[1])

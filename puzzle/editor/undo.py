"""The one path of every change: construct a command from the current state, execute it, record it.

A command only says what the next document is. Its delta and the way back are worked out here, so no edit
has undo code of its own.
"""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import count, islice
from operator import attrgetter
from typing import NamedTuple

from puzzle.editor.comparing import between
from puzzle.editor.delta import Delta, Numbered, level_of
from puzzle.editor.document import PackDraft
from puzzle.editor.ledger import Ledger, Visit
from puzzle.engine.wording import printable

_OTHERS_EDITS_LISTED = 500


class Command(NamedTuple):
    """A labelled change to the document. `change` raises `PuzzleError` if it is not valid."""

    label: str
    change: Callable[[PackDraft], PackDraft]


class Edit(NamedTuple):
    """One entry of the history. `level` is a key, `name` is another author's, and `order` rises with time."""

    key: str
    label: str
    level: str | None
    order: int
    name: str = ""


class EditHistory:
    """The document, and this author's edits to undo and redo. "Saved" is a position among them."""

    def __init__(self, document: PackDraft, visit: Visit | None = None) -> None:
        self.ledger = Ledger(document, visit)
        self.edits: list[Edit] = []
        self.others_edits: deque[Edit] = deque(maxlen=_OTHERS_EDITS_LISTED)
        self.position = 0
        self._saved_position: int | None = 0
        self._orders = count()

    @property
    def document(self) -> PackDraft:
        return self.ledger.document

    @property
    def is_saved(self) -> bool:
        return self.position == self._saved_position

    @property
    def latest(self) -> Edit | None:
        """The newest edit that stands, whoever made it."""
        newest = [*self.edits[self.position - 1 : self.position], *islice(reversed(self.others_edits), 1)]
        return max(newest, key=attrgetter("order"), default=None)

    def set_saved(self, is_saved: bool) -> None:
        """Says whether the file holds the document as it stands. If not, no undo or redo leads to it."""
        self._saved_position = self.position if is_saved else None

    def execute(self, command: Command) -> None:
        """Records a command as one edit, unless it changes nothing."""
        if delta := between(self.document, command.change(self.document)):
            key = self.ledger.make(command.label, delta)
            if self._saved_position is not None and self._saved_position > self.position:
                self._saved_position = None
            self.edits[self.position :] = [Edit(key, command.label, level_of(delta), next(self._orders))]
            self.position += 1

    def seek(self, position: int) -> tuple[Delta, bool]:
        """Undoes or redoes until `position` edits are applied.

        Returns the last delta that it played, and whether it left anything alone that others had changed.
        """
        position = max(0, min(position, len(self.edits)))
        played: Delta = ()
        has_left_some = False
        while self.position != position:
            is_undo = position < self.position
            edit = self.edits[self.position - 1 if is_undo else self.position]
            played, is_whole = self.ledger.reverse(edit.key, f"{'Undo' if is_undo else 'Redo'}: {edit.label}")
            self.position += -1 if is_undo else 1
            if not is_whole:
                has_left_some, self._saved_position = True, None
        return played, has_left_some

    def receive(self, edits: Iterable[Numbered]) -> list[Numbered]:
        """Takes edits from the server. Returns those of this author's that it could not apply."""
        refused = []
        for edit, is_own in self.ledger.receive(edits):
            if is_own and edit.problem:
                refused.append(edit)
            elif not is_own and edit.delta:
                self.list_others_edit(edit.name, edit.label, level_of(edit.delta))
            else:
                continue
            self._saved_position = None
        return refused

    def list_others_edit(self, name: str, label: str, level: str | None) -> None:
        self.others_edits.append(Edit("", printable(label), level, next(self._orders), printable(name)))

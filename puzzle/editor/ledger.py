"""One author's view of the order of edits: what is confirmed, and their own proposals on top of it.

The server's order is the truth. When others' edits arrive, the author's waiting proposals are played again on
top of them. Working alone is the same, except that each proposal is confirmed as it is made.

Playing a proposal records its **reversal**, the delta back to the document before it. An undo or a redo plays
its edit's latest reversal, less what others have changed since.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from dataclasses import replace as copied
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from puzzle.editor import overlap
from puzzle.editor.applying import applied
from puzzle.editor.authorship import Authorship, Displaced
from puzzle.editor.comparing import between
from puzzle.editor.delta import Add, Delta, Numbered, Proposal, Restore, Stamp
from puzzle.editor.document import PackDraft, RemovedLevel, new_key
from puzzle.engine.errors import PuzzleError


class _Reversal(NamedTuple):
    """The way back from an edit's latest playing. `number` is its first, and infinite until confirmed."""

    delta: Delta
    number: float


@dataclass
class Waiting:
    """A proposal, and the key of the edit that it makes, undoes or redoes.

    It `is_blocked` while it cannot be applied on top of others' edits. The server still has the last word.
    """

    edit: str
    proposal: Proposal
    is_blocked: bool = False


class Visit(Struct):
    """How far an author has got in the order of edits, and whose work is where."""

    number: int = 0
    stamp: Stamp = Stamp()
    authorship: Authorship = field(default_factory=Authorship)


class Ledger:
    """`confirmed` is the document after edit `number`, and `document` is that with the waiting proposals."""

    def __init__(self, document: PackDraft, visit: Visit | None = None) -> None:
        visit = visit or Visit()
        self.document = self.confirmed = document
        self.number, self.stamp, self.authorship = visit.number, visit.stamp, visit.authorship
        self.origin = object()
        """Is replaced whenever `confirmed` changes by anything but a delta."""
        self.is_shared = False
        self.unstored: list[Delta] = []
        """The deltas confirmed since the recovery file last took them."""
        self.touched: set[str | None] = set()
        """The keys of the levels that may have changed since the search for duplicates last took them."""
        self._waiting: dict[str, Waiting] = {}
        self._reversals: dict[str, _Reversal] = {}
        self._waiting_reversals: dict[str, _Reversal] = {}
        self._changed_by_others: dict[overlap.Part, int] = {}
        self._withheld: dict[str, RemovedLevel] = {}
        """Removed levels that the server does not have, and that an undo may still bring back."""

    @property
    def visit(self) -> Visit:
        return Visit(self.number, self.stamp, self.authorship)

    @property
    def waiting(self) -> list[Waiting]:
        return list(self._waiting.values())

    @property
    def waiting_count(self) -> int:
        return len(self._waiting)

    def to_send(self) -> Iterator[Proposal]:
        """Yields the waiting proposals, up to an undo of one, which depends on what that overwrites."""
        edits = set()
        for each in self._waiting.values():
            if each.edit in edits:
                return
            edits.add(each.edit)
            yield each.proposal

    def make(self, label: str, delta: Delta) -> str:
        """Plays a new edit, and returns its key."""
        key = new_key()
        self._propose(Waiting(key, Proposal(key, label, delta)))
        return key

    def reverse(self, edit: str, label: str) -> tuple[Delta, bool]:
        """Undoes an edit, or if it is undone redoes it. Returns the delta, and whether that is all of it."""
        whole = self._latest_reversal(edit).delta
        self._propose(waiting := Waiting(edit, Proposal(new_key(), label, (), self.number)))
        return waiting.proposal.delta, waiting.proposal.delta == whole

    def resume(self, stopped: Iterable[Waiting]) -> None:
        """Takes up the proposals that were waiting when an editor stopped."""
        for waiting in stopped:
            proposal = waiting.proposal
            if proposal.seen is not None and waiting.edit not in self._waiting:
                self._reversals.setdefault(waiting.edit, _Reversal(proposal.delta, self.number))
            if proposal.delta:
                self._waiting[proposal.key] = waiting
        self._play_again()

    def receive(self, edits: Iterable[Numbered]) -> list[tuple[Numbered, bool]]:
        """Takes edits from the server. Returns those that were new, each with whether it is this author's."""
        taken, is_as_expected = [], True
        for edit in edits:
            if edit.number != self.number + 1:
                continue
            own = self._waiting.pop(edit.key, None)
            self._touch(edit.delta + (own.proposal.delta if own else ()))
            before = self.confirmed
            self._confirm(applied(before, edit.delta), edit.delta)
            self.stamp = edit.stamp
            if own:
                self.authorship.note_own(edit.delta)
                if own.proposal.seen is None and not edit.delta:
                    self.authorship.displaced.append(
                        Displaced(f"{edit.label} was refused", own.proposal.delta)
                    )
                self._reversals[own.edit] = self._reversal(
                    own.edit, between(self.confirmed, before), self.number
                )
            else:
                self._note_others(edit.name, before, edit.delta, self.number)
            is_as_expected &= own is not None and not own.is_blocked and own.proposal.delta == edit.delta
            taken.append((edit, own is not None))
        if not (is_as_expected and self._waiting):
            self._play_again()
        else:
            still_waiting = {each.edit for each in self._waiting.values()}
            self._waiting_reversals = {edit: self._waiting_reversals[edit] for edit in still_waiting}
        return taken

    def share(self) -> None:
        """Starts a new order, from what the author can see of the document."""
        self.is_shared, self.authorship = True, Authorship()
        self.start_from(copied(self.confirmed, removed={}), 0, Stamp())

    def start_from(self, document: PackDraft, number: int, stamp: Stamp) -> None:
        """Changes to another order of edits, and plays the waiting proposals on top of it."""
        self._reversals = {edit: _Reversal(self._free(each), 0) for edit, each in self._reversals.items()}
        self._changed_by_others.clear()
        self._withheld |= self.confirmed.removed
        self._touch(difference := between(self.confirmed, document))
        self._note_others("Someone", self.confirmed, difference, 1)
        self.confirmed, self.number, self.stamp, self.origin = document, number, stamp, object()
        self._play_again()

    def go_on_alone(self) -> None:
        """Confirms what is waiting, since nobody else will."""
        self.is_shared = False
        self._confirm_waiting()

    def _note_others(self, name: str, before: PackDraft, delta: Delta, number: int) -> None:
        self._changed_by_others.update(dict.fromkeys(overlap.parts_of(delta), number))
        waiting = (each.proposal.delta for each in self._waiting.values())
        self.authorship.note_others(name, before, delta, waiting)

    def _propose(self, waiting: Waiting) -> None:
        self._play(waiting)
        self._touch(waiting.proposal.delta)
        self._waiting[waiting.proposal.key] = waiting
        if not self.is_shared:
            self._confirm_waiting()

    def _confirm_waiting(self) -> None:
        for waiting in self._waiting.values():
            self._confirm(self.document, () if waiting.is_blocked else waiting.proposal.delta)
        for edit, reversal in self._waiting_reversals.items():
            self._reversals[edit] = self._reversal(edit, reversal.delta, self.number)
        self._waiting.clear()
        self._waiting_reversals.clear()

    def _confirm(self, document: PackDraft, delta: Delta) -> None:
        self.confirmed = document
        self.number += 1
        self.unstored.append(delta)

    def _play(self, waiting: Waiting) -> None:
        if waiting.proposal.seen is not None:
            delta = self._free(self._latest_reversal(waiting.edit))
            try:
                applied(self.document, delta)
            except PuzzleError:  # such as taking back a level that is now the only one
                delta = ()
            waiting.proposal = replace(waiting.proposal, delta=delta, seen=self.number)
        before, self.document = self.document, applied(self.document, waiting.proposal.delta)
        self._waiting_reversals[waiting.edit] = self._reversal(
            waiting.edit, between(self.document, before), math.inf
        )

    def _play_again(self) -> None:
        self.document = self.confirmed
        self._waiting_reversals.clear()
        for waiting in self._waiting.values():
            self._touch(waiting.proposal.delta)
            try:
                self._play(waiting)
                waiting.is_blocked = False
            except PuzzleError:
                waiting.is_blocked = True
                self._waiting_reversals[waiting.edit] = _Reversal((), math.inf)

    def _touch(self, delta: Delta) -> None:
        self.touched.update(change.level for change in delta)

    def _reversal(self, edit: str, delta: Delta, number: float) -> _Reversal:
        return _Reversal(delta, self._reversals[edit].number if edit in self._reversals else number)

    def _latest_reversal(self, edit: str) -> _Reversal:
        delta, number = self._waiting_reversals.get(edit) or self._reversals[edit]
        changes = (
            Add(self._withheld[each.level].draft, each.after)
            if isinstance(each, Restore)
            and each.level in self._withheld
            and not self.document.find(each.level)
            else each
            for each in delta
        )
        return _Reversal(tuple(changes), number)

    def _free(self, reversal: _Reversal) -> Delta:
        return overlap.without(
            reversal.delta, lambda part: self._changed_by_others.get(part, 0) > reversal.number
        )

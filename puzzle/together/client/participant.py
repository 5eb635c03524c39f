"""One author's side of the conversation about a shared pack, with no connection or clock of its own."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from queue import SimpleQueue
from typing import NamedTuple

import msgspec

from puzzle.editor.delta import Numbered, Proposal, check_delta, check_document, is_near
from puzzle.editor.undo import EditHistory
from puzzle.engine.errors import PuzzleError
from puzzle.engine.move import Cell
from puzzle.engine.wording import excerpt
from puzzle.protocol.names import LONGEST_NAME
from puzzle.together import limits
from puzzle.together.messages import (
    POINTER_SECONDS,
    CaughtUp,
    FromEditor,
    FromServer,
    Goodbye,
    Hello,
    Left,
    Lost,
    Pointer,
    Snapshot,
)

_MOST_UNCONFIRMED = 32
_SECONDS_BETWEEN_POINTERS = 0.06
_SECONDS_UNTIL_GONE = 4 * POINTER_SECONDS


class Connected(NamedTuple):
    """A new connection is open. What is put in `outbox` is sent on it, and lost if it has closed."""

    outbox: "SimpleQueue[FromEditor | None]"


class Dropped(NamedTuple):
    """The connection has closed, or could not be made."""

    cause: str


class Participant:
    """Decides what to send, and gives what arrives to the history. `others` are the authors who are there."""

    def __init__(self, history: EditHistory, author: str, name: str) -> None:
        self._history, self.author, self.name = history, author, name
        self.is_online = False
        self.goodbye: Goodbye | None = None
        self.others: dict[str, Pointer] = {}
        self.problems: list[str] = []
        """A sentence for each edit that was refused, or lost. Whoever shows them takes them out."""
        self._now = 0.0
        self._heard_at: dict[str, float] = {}
        self._sent: set[str] = set()
        self._is_asked_for_pack = False
        self._pointer: tuple[Pointer | None, float] = None, 0.0

    def connected(self) -> Hello:
        self.dropped()
        self.goodbye = None
        ledger = self._history.ledger
        return Hello(self.author, self.name, ledger.number, ledger.stamp.key)

    def dropped(self) -> None:
        self.is_online, self._pointer = False, (None, 0.0)
        self._is_asked_for_pack = False
        self._sent.clear()
        self.others.clear()

    def take(self, messages: Iterable[FromServer]) -> None:
        edits = []
        for message in messages:
            match message:
                case Numbered():
                    edits.append(message)
                    self._sent.discard(message.key)
                case Pointer() if message.author != self.author:
                    name = excerpt(message.name, LONGEST_NAME)
                    self.others[message.author] = msgspec.structs.replace(message, name=name)
                    self._heard_at[message.author] = self._now
                case Left(author):
                    self.others.pop(author, None)
                case Lost():
                    self._is_asked_for_pack = True
                case Snapshot():
                    self._start_from(message)
                case CaughtUp():
                    self.is_online = True
                case Goodbye():
                    self.goodbye = message
        if edits:
            self._receive(edits)

    def to_send(self, seconds: float, level: str | None, cell: Cell | None) -> Iterator[FromEditor]:
        """Lets time pass, and yields the proposals and the pointer that are due."""
        self._now += seconds
        for author in [
            each for each in self.others if self._now - self._heard_at[each] > _SECONDS_UNTIL_GONE
        ]:
            del self.others[author]
        if self._is_asked_for_pack:
            self._is_asked_for_pack, ledger = False, self._history.ledger
            held = Snapshot(ledger.number, ledger.confirmed, [], ledger.stamp)
            if len(msgspec.json.encode(held)) <= limits.PACK_BYTES:
                yield held
            else:
                self.goodbye = Goodbye(
                    "the server has lost edits, and the pack is too large to send again", True
                )
        if not self.is_online:
            return
        for proposal in list(islice(self._history.ledger.to_send(), _MOST_UNCONFIRMED)):
            if proposal.key not in self._sent:
                self._sent.add(proposal.key)
                yield self._sendable(proposal)
        pointer, (last, sent_at) = Pointer(level, cell if cell and is_near(cell) else None), self._pointer
        if not last or self._now - sent_at >= (
            POINTER_SECONDS if pointer == last else _SECONDS_BETWEEN_POINTERS
        ):
            self._pointer = pointer, self._now
            yield pointer

    def colour_numbers(self, count: int) -> dict[str, int]:
        """Gives each author a number below `count`: the same in every editor, and unique if one is free."""
        numbers: dict[str, int] = {}
        names = {self.author: self.name} | {author: each.name for author, each in self.others.items()}
        for author, name in sorted(names.items()):
            wanted = [(zlib.crc32(name.encode()) + step) % count for step in range(count)]
            numbers[author] = next((each for each in wanted if each not in numbers.values()), wanted[0])
        return numbers

    def _start_from(self, snapshot: Snapshot) -> None:
        try:
            check_document(snapshot.document)
        except ValueError as error:
            self.goodbye = Goodbye(f"the server sent a faulty pack ({error})", True)
            return
        self._history.ledger.start_from(snapshot.document, snapshot.number, snapshot.stamp)
        self._history.set_saved(False)
        self.problems.append("The server had lost edits, as when a backup is restored. They are put back.")

    def _receive(self, edits: list[Numbered]) -> None:
        try:
            for edit in edits:
                check_delta(edit.delta)
            for edit in self._history.receive(edits):
                self.problems.append(f"{edit.label} is taken back: {edit.problem}.")
        except (PuzzleError, ValueError) as error:
            self.goodbye = Goodbye(f"the server sent an edit that does not fit this pack ({error})", True)

    def _sendable(self, proposal: Proposal) -> Proposal:
        """Returns the proposal, or an empty one if the server would hang up on it again and again."""
        try:
            data = msgspec.json.encode(proposal)
            if len(data) > limits.MESSAGE_BYTES:
                raise ValueError(f"one edit of a shared pack may be {limits.MESSAGE_BYTES >> 20} MiB at most")
            check_delta(msgspec.json.decode(data, type=Proposal).delta)
        except ValueError as error:
            self.problems.append(f"{proposal.label} is taken back: {error}.")
            self._history.set_saved(False)
            return Proposal(proposal.key, proposal.label, ())
        return proposal

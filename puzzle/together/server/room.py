"""A shared pack that is open in this process: its latest state, and who is there.

The database decides the order, so any number of processes may each have a room for one pack. Nothing is
queued for an author: their connection compares what it has sent with what the room holds.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct, structs
from starlette.concurrency import run_in_threadpool

from puzzle.editor.delta import Proposal
from puzzle.leaderboard.storage.database import UNAVAILABLE, Database, unavailable
from puzzle.protocol.errors import RefusedError
from puzzle.together import limits
from puzzle.together.messages import POINTER_SECONDS, Left, Pointer, Snapshot
from puzzle.together.server import shared_edits, shared_packs
from puzzle.together.server.shared_edits import Messages, Offer, State

_log = logging.getLogger(__name__)
_KEPT_BYTES = 64_000
_SECONDS_UNTIL_GONE = 3 * POINTER_SECONDS
_THIS_PROCESS = ""


class Changed(Struct, tag=True):
    """The pack has new edits, or has ended."""


class Arrived(Struct, tag=True):
    """An author has connected."""

    author: str


News = Changed | Arrived | Pointer | Left
"""What a room tells the pack's rooms in other processes."""


@dataclass(eq=False)
class Member:
    """An author's connection. `has_news` is set when there may be something to send it."""

    author: str
    name: str
    address: str
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    dismissal: RefusedError | None = None

    def dismiss(self, cause: RefusedError) -> None:
        self.dismissal = self.dismissal or cause
        self.has_news.set()


class Presence(NamedTuple):
    """An author's last pointer, and the process that they are connected to."""

    pointer: Pointer
    process: str
    heard_at: float


class Room:
    """Takes its members' proposals to the database, all that are waiting in one transaction."""

    def __init__(self, database: Database, pack: str, announce: Callable[[News], None]) -> None:
        self._database, self.pack, self._announce = database, pack, announce
        self.members: dict[str, Member] = {}
        self.present: dict[str, Presence] = {}
        self.latest: Messages = {}
        self.is_closed = False
        self._state: State | None = None
        self._offers: list[Offer] = []
        self._next_turn: asyncio.Event | None = None
        self._worker: asyncio.Task[None] | None = None

    @property
    def number(self) -> int:
        return self._state.number if self._state else 0

    @property
    def size(self) -> int:
        return self._state.size if self._state else 0

    def enter(self, member: Member) -> None:
        if len({member.author, *self.members, *self.present}) > limits.AUTHORS:
            raise RefusedError(
                429, "full", f"the pack has {limits.AUTHORS} authors already, which is the limit"
            )
        self._replace(member.author)
        self.members[member.author] = member
        self._announce(Arrived(member.author))

    def leave(self, member: Member) -> None:
        if self.members.get(member.author) is member:
            del self.members[member.author]
            self._forget(member.author, _THIS_PROCESS)
            self._announce(Left(member.author))

    def point(self, member: Member, pointer: Pointer) -> None:
        if not member.dismissal:
            pointer = structs.replace(pointer, author=member.author, name=member.name)
            self._show(pointer, _THIS_PROCESS)
            self._announce(pointer)

    async def propose(self, member: Member, proposal: Proposal | Snapshot) -> None:
        """Returns once the proposal is stored, or the member is dismissed."""
        if not member.dismissal:
            self._offers.append(Offer(member.author, member.name, proposal))
            await self.refresh().wait()

    def refresh(self) -> asyncio.Event:
        """Asks for a turn at the database, and returns what is set after it."""
        self._next_turn = self._next_turn or asyncio.Event()
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return self._next_turn

    async def has_edit(self, number: int, key: str | None) -> bool:
        """Whether the log reaches this number, and has this key there if one is given."""
        return await run_in_threadpool(self._number_of, key) == number if key else number <= self.number

    def merged_for(self, member: Member, after: int) -> Snapshot:
        """Reads the pack once a member's lost edits are in it. Raises `RefusedError` if they did not fit."""
        with self._database.reading(snapshot=True) as connection:
            if problem := shared_edits.last_problem(connection, self.pack, member.author, after):
                cause = f"the server has lost edits, and cannot take them back ({problem})"
                raise RefusedError(409, "diverged", cause)
            return shared_edits.snapshot(connection, shared_packs.by_id(connection, self.pack))

    async def edits_after(self, number: int) -> Messages:
        """Returns the next few edits, from the database if they are no longer at hand."""
        if number + 1 in self.latest:
            return {each: self.latest[each] for each in range(number + 1, self.number + 1)}
        return await run_in_threadpool(self._read_page, number)

    def hear(self, news: News, process: str) -> None:
        match news:
            case Changed():
                self.refresh()
            case Arrived(author):
                self._replace(author)
                self._forget(author, _THIS_PROCESS)
                for each in self.present.values():
                    if each.process == _THIS_PROCESS:
                        self._announce(each.pointer)
            case Pointer() if news.author not in self.members:
                self._show(news, process)
            case Left(author):
                self._forget(author, process)

    def forget_the_silent(self) -> None:
        """Forgets the authors of a process that has died."""
        for author, (_, process, heard_at) in list(self.present.items()):
            if author not in self.members and time.monotonic() - heard_at > _SECONDS_UNTIL_GONE:
                self._forget(author, process)

    def close(self, cause: RefusedError) -> None:
        self.is_closed = True
        for member in self.members.values():
            member.dismiss(cause)

    async def _work(self) -> None:
        while turn := self._next_turn:
            offers, self._offers, self._next_turn = self._offers, [], None
            try:
                if not self.is_closed:  # or an author's later edit could be stored without an earlier one
                    self._take(*await run_in_threadpool(self._visit_database, offers))
                    if offers:
                        self._announce(Changed())
            except RefusedError as refusal:
                self.close(refusal)
            except UNAVAILABLE as error:
                self.close(unavailable(error))
            except Exception:
                _log.exception("a shared pack could not be edited")
                self.close(RefusedError(500, "failed", "the server failed"))
            turn.set()

    def _visit_database(self, offers: list[Offer]) -> tuple[State, Messages]:
        if offers:
            with self._database.writing() as connection:
                return shared_edits.append(connection, self.pack, self._state, offers)
        with self._database.reading(snapshot=True) as connection:
            return shared_edits.catch_up(connection, shared_packs.by_id(connection, self.pack), self._state)

    def _number_of(self, key: str) -> int | None:
        with self._database.reading() as connection:
            return shared_edits.number_of(connection, self.pack, key)

    def _read_page(self, after: int) -> Messages:
        with self._database.reading(snapshot=True) as connection:
            if messages := shared_edits.page(connection, self.pack, after):
                return messages
        raise shared_edits.gone_back()

    def _take(self, state: State, messages: Messages) -> None:
        follows_on = state.number - len(messages) == self.number
        if not follows_on or sum(map(len, self.latest.values())) > _KEPT_BYTES:
            self.latest = {}
        self._state = state
        self.latest |= messages
        self._wake_members()

    def _replace(self, author: str) -> None:
        if earlier := self.members.pop(author, None):
            earlier.dismiss(RefusedError(429, "replaced", "the same author has connected again"))

    def _show(self, pointer: Pointer, process: str) -> None:
        self.present[pointer.author] = Presence(pointer, process, time.monotonic())
        self._wake_members()

    def _forget(self, author: str, process: str) -> None:
        if author in self.present and self.present[author].process == process:
            del self.present[author]
            self._wake_members()

    def _wake_members(self) -> None:
        for member in self.members.values():
            member.has_news.set()

"""This process's rooms, and keeping them in step with the database and with other processes."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

import msgspec
from starlette.concurrency import run_in_threadpool

from puzzle.editor.document import new_key
from puzzle.leaderboard.storage.database import UNAVAILABLE, Database, unavailable
from puzzle.protocol.errors import RefusedError
from puzzle.together import limits
from puzzle.together.server import shared_packs
from puzzle.together.server.room import Changed, Member, News, Room

if TYPE_CHECKING:
    from puzzle.together.server.notifications import Notifications

_CHECK_SECONDS = 1
_SWEEP_SECONDS = _MARK_USED_SECONDS = 3600
_NOTIFICATIONS = msgspec.json.Decoder(tuple[str, str, News])


class Rooms:
    """Opens a room for a pack's first author, and drops it after the last. It lives on the event loop."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._process = new_key()
        self._rooms: dict[str, Room] = {}
        self._notifications: Notifications | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with ExitStack() as stack:
            if not self._database.is_sqlite:
                from puzzle.together.server import notifications  # needs the `postgres` extra

                loop = asyncio.get_running_loop()
                self._notifications = notifications.Notifications(
                    self._database, lambda payload: loop.call_soon_threadsafe(self._hear, payload)
                )
                stack.enter_context(closing(self._notifications))
            for chore in (self._keep_checking, self._keep_sweeping):
                stack.callback(asyncio.create_task(chore()).cancel)
            yield

    @contextmanager
    def entered(self, pack: str, member: Member) -> Iterator[Room]:
        room = self._rooms.get(pack)
        if not room and len(self._rooms) >= limits.OPEN_PACKS:
            raise RefusedError(
                429, "full", f"the server has {limits.OPEN_PACKS} packs open, which is the limit"
            )
        addresses = [each.address for one in self._rooms.values() for each in one.members.values()]
        if member.address and addresses.count(member.address) >= (most := limits.CONNECTIONS_BY_ADDRESS):
            raise RefusedError(429, "full", f"this address has {most} editors connected, which is the limit")
        if not room or room.is_closed:
            room = self._rooms[pack] = Room(self._database, pack, partial(self._announce, pack))
        room.enter(member)
        try:
            yield room
        finally:
            room.leave(member)
            if not room.members and self._rooms.get(pack) is room:
                del self._rooms[pack]

    def note_change(self, pack: str) -> None:
        """Has a pack's rooms, here and elsewhere, look at the database."""
        self._announce(pack, Changed())
        if pack in self._rooms:
            self._rooms[pack].refresh()

    def _announce(self, pack: str, news: News) -> None:
        if self._notifications:
            subject = pack, type(news), getattr(news, "author", None)
            self._notifications.send(subject, msgspec.json.encode((self._process, pack, news)).decode())

    def _hear(self, payload: str) -> None:
        with suppress(msgspec.DecodeError):  # from another version
            process, pack, news = _NOTIFICATIONS.decode(payload)
            if process != self._process and pack in self._rooms:
                self._rooms[pack].hear(news, process)

    async def _keep_checking(self) -> None:
        """Finds what no notification told of, such as the operator turning sharing off."""
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            if not (rooms := list(self._rooms.values())):
                continue
            try:
                numbers = await run_in_threadpool(self._numbers_of, [room.pack for room in rooms])
            except UNAVAILABLE as error:
                refusal = unavailable(error)
                for room in rooms:
                    room.close(refusal)
                continue
            for room in rooms:
                room.forget_the_silent()
                if numbers.get(room.pack) != room.number:
                    room.refresh()

    def _numbers_of(self, packs: list[str]) -> dict[str, int]:
        """Returns the last edit's number for those that are usable, and keeps them from lying idle."""
        with self._database.reading() as connection:
            heads = shared_packs.usable_among(connection, packs).values()
        for head in heads:
            if head.used_at < time.time() - _MARK_USED_SECONDS:
                with self._database.writing() as connection:
                    shared_packs.mark_used(connection, head.id)
        return {head.id: head.number for head in heads}

    async def _keep_sweeping(self) -> None:
        while True:
            with suppress(*UNAVAILABLE):
                await run_in_threadpool(shared_packs.sweep, self._database)
            await asyncio.sleep(_SWEEP_SECONDS)

"""One editor's WebSocket, from its `Hello` to the server's `Goodbye`."""

import asyncio
import time
from contextlib import suppress
from typing import TypeVar

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from puzzle.editor.delta import Proposal, check_delta, check_document
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import excerpt, printable
from puzzle.leaderboard.rate_limits import Rate
from puzzle.leaderboard.service import Leaderboard
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.json_values import require_few_values
from puzzle.protocol.names import LONGEST_NAME
from puzzle.together import limits
from puzzle.together.messages import (
    CaughtUp,
    FromEditor,
    Goodbye,
    Hello,
    Left,
    Lost,
    Pointer,
    Snapshot,
)
from puzzle.together.ordering import require_shareable
from puzzle.together.server.room import Member, Presence, Room
from puzzle.together.server.rooms import Rooms
from puzzle.together.server.shared_edits import ROW_BYTES

PATH = "/api/v1/shared/live"

_HELLO_SECONDS, _GOODBYE_SECONDS = 10, 2
_BURST_SECONDS = 1
_BYTES_DECODED_ON_THE_LOOP = 2_000
_DECODER = msgspec.json.Decoder(FromEditor)
_Message = TypeVar("_Message")


class Conversation:
    """Passes an editor's messages to its room, and the room's news back."""

    def __init__(self, socket: WebSocket, leaderboard: Leaderboard) -> None:
        self._socket, self._leaderboard = socket, leaderboard
        self._is_limited = leaderboard.rate_limiter.is_on
        self._paid_until = 0.0

    async def hold(self, rooms: Rooms, pack: str) -> None:
        """Goes on until the editor leaves, or raises the `RefusedError` that it should be told."""
        hello = await self._expect(Hello, _HELLO_SECONDS, "the first must be Hello")
        await run_in_threadpool(self._charge, 0)  # so that an editor past the limit waits offline
        address = self._leaderboard.address if self._is_limited else ""
        member = Member(hello.author, printable(hello.name[:LONGEST_NAME]), address)
        with rooms.entered(pack, member) as room:
            await room.refresh().wait()
            if member.dismissal:
                raise member.dismissal
            seen = hello.seen
            if not await room.has_edit(seen, hello.seen_key):
                seen = await self._take_lost_edits(room, member)
            sides = self._listen(room, member), self._tell(room, member, seen)
            tasks = list(map(asyncio.create_task, sides))
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
            done.pop().result()

    async def _expect(self, kind: type[_Message], seconds: int, fault: str) -> _Message:
        try:
            async with asyncio.timeout(seconds):
                message = await self._receive(limits.PACK_BYTES if kind is Snapshot else limits.MESSAGE_BYTES)
        except TimeoutError:
            raise RefusedError(408, "silent", f"the editor said nothing for {seconds} seconds") from None
        if not isinstance(message, kind):
            raise _malformed(fault)
        return message

    async def _take_lost_edits(self, room: Room, member: Member) -> int:
        """Merges the editor's pack into the server's, and sends the result. Returns its number."""
        leaderboard, before = self._leaderboard, room.number
        await run_in_threadpool(leaderboard.rate_limiter.spend, Rate.SHARES_BY_ADDRESS, leaderboard.address)
        await _send(self._socket, msgspec.json.encode(Lost()))
        held = await self._expect(Snapshot, limits.SLOWEST_MESSAGE_SECONDS, "a Snapshot must answer Lost")
        await self._propose(room, member, held)
        if member.dismissal:
            raise member.dismissal
        merged = await run_in_threadpool(room.merged_for, member, before)
        await _send(self._socket, msgspec.json.encode(merged))
        return merged.number

    async def _listen(self, room: Room, member: Member) -> None:
        while True:
            match message := await self._receive(limits.MESSAGE_BYTES):
                case Proposal():
                    await self._propose(room, member, message)
                case Pointer():
                    room.point(member, message)
                case _:
                    raise _malformed("only a Proposal or a Pointer may come now")

    async def _propose(self, room: Room, member: Member, proposal: Proposal | Snapshot) -> None:
        cost = len(msgspec.json.encode(proposal)) + ROW_BYTES
        await run_in_threadpool(self._charge, cost)
        paid_for = room.size + cost
        await room.propose(member, proposal)
        if room.size > paid_for:  # a few bytes can make a board much larger
            await run_in_threadpool(self._charge, room.size - paid_for)

    def _charge(self, size: int) -> None:
        with self._leaderboard.database.reading() as connection:
            self._leaderboard.charge(connection, size)

    async def _tell(self, room: Room, member: Member, seen: int) -> None:
        seen = await self._send_edits(room, seen, room.number)
        await _send(self._socket, msgspec.json.encode(CaughtUp()))
        told: dict[str, Presence] = {}
        while True:
            member.has_news.clear()
            if dismissal := member.dismissal:
                if seen + 1 in room.latest:
                    await self._send_edits(room, seen, room.number)
                raise dismissal
            seen = await self._send_edits(room, seen, room.number)
            present = {author: each for author, each in room.present.items() if author != member.author}
            moved = [each.pointer for author, each in present.items() if told.get(author) is not each]
            for message in (*map(Left, told.keys() - present.keys()), *moved):
                await _send(self._socket, msgspec.json.encode(message))
            told = present
            await member.has_news.wait()

    async def _send_edits(self, room: Room, seen: int, last: int) -> int:
        """Sends the edits after `seen`, at least up to `last`. Returns the number of the last one sent."""
        while seen < last:
            messages = await room.edits_after(seen)
            for message in messages.values():
                await _send(self._socket, message)
            seen += len(messages)
        return seen

    async def _receive(self, most_bytes: int) -> FromEditor:
        event = await self._socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        data = event.get("bytes") or (event.get("text") or "").encode()
        if len(data) > most_bytes:
            raise RefusedError(413, "limit", f"a message may be {most_bytes >> 20} MiB at most")
        await asyncio.sleep(self._seconds_to_wait(len(data)))  # even 0 gives other connections a turn
        if len(data) > _BYTES_DECODED_ON_THE_LOOP:
            return await run_in_threadpool(_decode, data)
        return _decode(data)

    def _seconds_to_wait(self, size: int) -> float:
        """Charges a message its share of a second, and returns how far that runs ahead of the clock."""
        if not self._is_limited:
            return 0
        now = time.monotonic()
        cost = max(1 / limits.MESSAGES_A_SECOND, size / limits.BYTES_A_SECOND)
        self._paid_until = max(self._paid_until, now) + cost
        return max(0, self._paid_until - now - _BURST_SECONDS)


async def say_goodbye(socket: WebSocket, refusal: RefusedError) -> None:
    """Tells an accepted socket why it is being closed, and closes it."""
    with suppress(WebSocketDisconnect, TimeoutError):
        async with asyncio.timeout(_GOODBYE_SECONDS):
            await _send(socket, msgspec.json.encode(Goodbye(str(refusal), not refusal.is_temporary)))
            await socket.close()


async def _send(socket: WebSocket, data: bytes) -> None:
    try:
        async with asyncio.timeout(limits.SLOWEST_MESSAGE_SECONDS):
            await socket.send_bytes(data)
    except (TimeoutError, RuntimeError):  # the second is for a socket that uvicorn has begun to close
        raise WebSocketDisconnect from None


def _decode(data: bytes) -> FromEditor:
    try:
        if len(data) > limits.MESSAGE_BYTES:
            require_few_values(data, limits.JSON_VALUES)
        message: FromEditor = _DECODER.decode(data)
        if isinstance(message, Proposal):
            check_delta(message.delta)
        elif isinstance(message, Snapshot):
            require_shareable(message.document)
            check_document(message.document)
    except (ValueError, RecursionError, PuzzleError) as error:
        raise _malformed(excerpt(str(error), 200)) from None
    return message


def _malformed(fault: str) -> RefusedError:
    return RefusedError(422, "invalid_request", f"the server refused a malformed message ({fault})")

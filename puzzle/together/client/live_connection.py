"""The editor's WebSocket to a shared pack. Its threads do the waiting, and connect again by themselves.

On a slow link a pong waits behind whatever is on its way. So any byte that arrives is a sign of life, and a
large message goes in pieces, each answered before the next.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue

import msgspec
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from puzzle.client.api import server_address
from puzzle.client.connection import Connection
from puzzle.engine.errors import UserError
from puzzle.protocol.links import SharedLink
from puzzle.together.client.participant import Connected, Dropped
from puzzle.together.messages import CaughtUp, FromEditor, FromServer

_FIRST_WAIT, _LONGEST_WAIT = 0.25, 4.0
_PING_SECONDS, _SILENT_SECONDS = 2, 10
_PIECE_BYTES = 16_000
_LARGEST_MESSAGE = 64 << 20

_DECODER = msgspec.json.Decoder(FromServer)


Event = Connected | Dropped | FromServer


class LiveConnection:
    """Keeps a connection open until `close`, and hands what happens to the window's thread."""

    def __init__(self, link: SharedLink) -> None:
        self._link = link
        self._events: SimpleQueue[Event] = SimpleQueue()
        self._outbox: SimpleQueue[FromEditor | None] = SimpleQueue()
        self._closed = threading.Event()
        self._wait = _FIRST_WAIT
        threading.Thread(target=self._keep_connected, daemon=True).start()

    def events(self, most: int) -> Iterator[Event]:
        for _ in range(min(most, self._events.qsize())):
            yield self._events.get()

    def close(self) -> None:
        self._closed.set()
        self._outbox.put(None)

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            try:
                self._read()
                cause = "the connection was closed"
            except ConnectionClosed:
                cause = "the connection was lost"
            except (OSError, WebSocketException, UserError, ValueError) as error:
                cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
            self._outbox.put(None)
            self._events.put(Dropped(cause))
            self._closed.wait(self._wait)
            self._wait = min(2 * self._wait, _LONGEST_WAIT)

    def _read(self) -> None:
        outbox: SimpleQueue[FromEditor | None] = SimpleQueue()
        self._outbox = outbox
        with (
            Connection(server_address(self._link.server)) as route,
            connect(
                f"ws{route.server.removeprefix('http')}/api/v1/shared/live",
                ssl=route.certificates if route.server.startswith("https:") else None,
                proxy=route.proxy,
                additional_headers={"Authorization": f"Bearer {self._link.secret}"},
                ping_interval=None,
                close_timeout=1,
                max_size=_LARGEST_MESSAGE,
            ) as socket,
        ):
            if self._closed.is_set():
                return
            threading.Thread(target=_write, args=[socket, outbox], daemon=True).start()
            self._events.put(Connected(outbox))
            for text in _messages(socket):
                self._events.put(message := _DECODER.decode(text))
                if isinstance(message, CaughtUp):
                    self._wait = _FIRST_WAIT


def _messages(socket: ClientConnection) -> Iterator[str | bytes]:
    """Yields what arrives. Raises `TimeoutError` once the server has fallen silent."""
    heard_at, receive_data = time.monotonic(), socket.protocol.receive_data

    def hear(data: bytes | bytearray) -> None:
        nonlocal heard_at
        heard_at = time.monotonic()
        receive_data(data)

    socket.protocol.receive_data = hear  # type: ignore[method-assign]
    while time.monotonic() - heard_at < _SILENT_SECONDS:
        try:
            yield socket.recv(_PING_SECONDS)
        except TimeoutError:
            socket.ping()
    raise TimeoutError("the server does not answer")


def _write(socket: ClientConnection, outbox: "SimpleQueue[FromEditor | None]") -> None:
    unanswered = 0

    def pieces(data: bytes) -> Iterator[bytes]:
        nonlocal unanswered
        for start in range(0, len(data), _PIECE_BYTES):
            if unanswered >= _PIECE_BYTES:
                socket.ping(ack_on_close=True).wait()
                unanswered = 0
            yield (piece := data[start : start + _PIECE_BYTES])
            unanswered += len(piece)

    with suppress(OSError, WebSocketException):  # the reading thread hears of it too
        while message := outbox.get():
            socket.send(pieces(msgspec.json.encode(message)))
    socket.close()

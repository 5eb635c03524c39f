"""What every request and WebSocket passes before any route: the address's limits and the body limit."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from puzzle.engine.limits import MAX_SUBMITTED_BYTES
from puzzle.leaderboard import clock
from puzzle.leaderboard.rate_limits import Rate, RateLimiter, network_of
from puzzle.protocol.errors import RefusedError
from puzzle.server import help_api
from puzzle.site import static_files
from puzzle.site.responses import POLICY, refusal_response
from puzzle.together.server import conversation

_AT_ONCE = 4  # fewer than the places in the verifier's queue, so one address cannot fill it
_SLOW_MILLISECONDS = 100
_LARGE_BYTES = 64 << 10
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),  # with no-referrer, a form's Origin would be "null"
]


class LimitsMiddleware:
    """Applies the rate and body limits to each request, and compresses its answer and adds headers to it."""

    def __init__(self, app: ASGIApp, rate_limiter: RateLimiter) -> None:
        self._app = app
        self._compressing_app = GZipMiddleware(app, compresslevel=6)
        self._rate_limiter = rate_limiter
        self._version_header = b"pushback-version", static_files.version().encode()
        self._turns: WeakValueDictionary[tuple[str, bool], asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._pass_request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._pass_socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _pass_socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket = WebSocket(scope, receive, send)
        if scope["path"] != conversation.PATH:
            await socket.close()
            return
        try:
            await self._spend(Rate.REQUESTS_BY_ADDRESS, scope)
        except RefusedError as refusal:
            await socket.accept()
            await conversation.say_goodbye(socket, refusal)
        else:
            await self._app(scope, receive, send)

    async def _spend(self, rate: Rate, scope: Scope, cost: int = 1) -> None:
        if self._rate_limiter.is_on:
            await run_in_threadpool(self._rate_limiter.spend, rate, network_of(scope.get("client")), cost)

    @asynccontextmanager
    async def _turn(self, scope: Scope) -> AsyncIterator[None]:
        """Waits until few of the address's requests are running, and charges it for a slow one's time."""
        queue = network_of(scope.get("client")), scope["method"] == "POST"  # no page waits behind a replay
        async with self._turns.setdefault(queue, asyncio.Semaphore(_AT_ONCE)):
            await self._spend(Rate.TIME_BY_ADDRESS, scope, 0)
            start = time.monotonic()
            yield
            if (milliseconds := int(1000 * (time.monotonic() - start))) >= _SLOW_MILLISECONDS:
                with suppress(RefusedError):  # this one has had its answer
                    await self._spend(Rate.TIME_BY_ADDRESS, scope, milliseconds)

    async def _pass_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "HEAD":  # on a copy, so that the server still leaves out the body
            scope = {**scope, "method": "GET"}
        is_write = scope["method"] == "POST"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, self._version_header]
                # The answer to a POST may hold a token, and any page may hold the visitor's name.
                caching = "no-store" if is_write else "private, no-cache"
                headers = MutableHeaders(scope=message)
                headers.setdefault("cache-control", caching)
                headers.setdefault("content-security-policy", POLICY)
            await send(message)

        is_help = is_write and help_api.PATHS.fullmatch(scope["path"])
        is_limited = self._rate_limiter.is_on and scope["path"] != "/healthz" and not is_help
        try:
            if is_limited:
                await self._spend(Rate.WRITES_BY_ADDRESS if is_write else Rate.REQUESTS_BY_ADDRESS, scope)
            if is_write:  # no other method's body is ever read
                receive = await self._with_whole_body(Request(scope, receive))
                # Not sooner, or a solution could be sent slowly until the others' had been shown.
                scope["arrived"] = clock.now()
            async with self._turn(scope) if is_limited else nullcontext():
                app = self._app if _may_answer_with_a_secret(scope) else self._compressing_app
                await app(scope, receive, send_with_headers)
        except RefusedError as refusal:
            await refusal_response(Request(scope), refusal)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass

    async def _with_whole_body(self, request: Request) -> Receive:
        """Reads the body up to the limit, counting as it comes, since a chunked one declares no length."""
        too_large = RefusedError(
            413, "limit", f"the body is larger than the limit of {MAX_SUBMITTED_BYTES >> 20} MiB"
        )
        if int(request.headers.get("content-length", 0)) > MAX_SUBMITTED_BYTES:
            raise too_large
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_SUBMITTED_BYTES:
                raise too_large
        if len(body) >= _LARGE_BYTES:  # it is held in memory until its turn
            await self._spend(Rate.UPLOADS_BY_ADDRESS, request.scope, len(body))
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def receive() -> Message:
            return unread.pop() if unread else await request.receive()

        return receive


def _may_answer_with_a_secret(scope: Scope) -> bool:
    """Whether it must go uncompressed, or its size would tell how much of a secret other text repeats."""
    return scope["method"] == "POST" or scope["path"] == "/join" or "authorization" in Headers(scope=scope)

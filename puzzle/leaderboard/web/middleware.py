"""What every request and WebSocket passes before any route: the address's rate limit and the body limit."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from puzzle.engine.limits import MAX_SUBMITTED_BYTES
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.web.rate_limits import Rate, RateLimiter, network_of
from puzzle.leaderboard.web.responses import refusal_response
from puzzle.leaderboard.web.sharing import conversation

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),  # with no-referrer, a form's Origin would be "null"
]


class LimitsMiddleware:
    """Applies the rate and body limits to each request, and adds the security headers to its answer."""

    def __init__(self, app: ASGIApp, rate_limiter: RateLimiter) -> None:
        self._app = app
        self._rate_limiter = rate_limiter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._pass_request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._pass_socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _pass_socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket = WebSocket(scope, receive, send)
        if scope["path"] != conversation.PATH:  # the static files would fail on one
            await socket.close()
            return
        try:
            await self._spend(Rate.REQUESTS_BY_ADDRESS, scope)
        except RefusedError as refusal:
            await socket.accept()
            await conversation.say_goodbye(socket, refusal)
        else:
            await self._app(scope, receive, send)

    async def _spend(self, rate: Rate, scope: Scope) -> None:
        if self._rate_limiter.is_on:
            await run_in_threadpool(self._rate_limiter.spend, rate, network_of(scope.get("client")))

    async def _pass_request(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "HEAD":  # on a copy, so that the server still leaves out the body
            scope = {**scope, "method": "GET"}
        is_write = scope["method"] == "POST"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
                # The answer to a POST may hold a token, and any page may hold the visitor's name.
                caching = "no-store" if is_write else "private, no-cache"
                MutableHeaders(scope=message).setdefault("cache-control", caching)
            await send(message)

        try:
            if scope["path"] != "/healthz":
                await self._spend(Rate.WRITES_BY_ADDRESS if is_write else Rate.REQUESTS_BY_ADDRESS, scope)
            if is_write:  # no other method's body is ever read
                receive = await _with_whole_body(Request(scope, receive))
        except RefusedError as refusal:
            await refusal_response(Request(scope), refusal)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        else:
            await self._app(scope, receive, send_with_headers)


async def _with_whole_body(request: Request) -> Receive:
    """Reads the body up to the limit, counting bytes as they come, since a chunked one declares no length."""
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
    unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    return receive

"""Telling the request log and the metrics of each answer, in words that no visitor can choose."""

import re
import time
from collections.abc import Callable, Iterable, Sequence
from http import HTTPMethod
from typing import NamedTuple

from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_METHODS = frozenset(HTTPMethod)
_UNKNOWN = "(unknown)"
_PLAIN_PATH = re.compile(r"[\w./-]{1,200}", re.ASCII)
_SOCKET_STATUSES = {"websocket.accept": 101, "websocket.close": 403}
_NO_ANSWER = 499  # as nginx logs a client that left


class Answered(NamedTuple):
    """One request. Its `route` is a template, such as "/levels/{level_id}"."""

    method: str
    route: str
    path: str
    status: int
    seconds: float


Observer = Callable[[Answered], None]


class ObservingMiddleware:
    """Calls each observer when an answer starts."""

    def __init__(self, app: ASGIApp, routes: Iterable[BaseRoute], observers: Sequence[Observer]) -> None:
        self._app, self._observers = app, observers
        # Matched here, since a request that passes a limit never reaches the router.
        self._routes = [each for each in routes if isinstance(each, Route | WebSocketRoute)]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        start, is_answered = time.perf_counter(), False

        async def send_and_tell(message: Message) -> None:
            nonlocal is_answered
            if not is_answered:
                is_answered = True
                self._tell(scope, message.get("status") or _SOCKET_STATUSES[message["type"]], start)
            await send(message)

        status = 500
        try:
            await self._app(scope, receive, send_and_tell)
            status = _NO_ANSWER
        finally:
            if not is_answered:
                self._tell(scope, status, start)

    def _tell(self, scope: Scope, status: int, start: float) -> None:
        method, path = scope.get("method", "GET"), scope["path"]
        route = next((each.path for each in self._routes if each.path_regex.match(path)), _UNKNOWN)
        # A path that was served names something public. Any other may be a mangled link with its secret, and
        # a `path` parameter may be a publisher's own name for a file.
        is_public = status < 400 and method != "OPTIONS" and route != _UNKNOWN and ":path}" not in route
        answered = Answered(
            method if method in _METHODS else _UNKNOWN,
            route,
            path if is_public and _PLAIN_PATH.fullmatch(path) else route,
            status,
            time.perf_counter() - start,
        )
        for observer in self._observers:
            observer(answered)

"""Letting pages of other sites read what is public."""

import re

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

_PUBLIC = re.compile(r"/api/v1/(?!(me|shared)(/|$)).*|/openapi\.json|.*\.atom")


class OtherOriginsMiddleware:
    """Answers other origins on the reading routes. It allows no token and no cookie."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open_app = CORSMiddleware(
            app, allow_origins=["*"], allow_methods=["GET", "HEAD"], expose_headers=["Retry-After"]
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_public = scope.get("method") in ("GET", "HEAD", "OPTIONS") and _PUBLIC.fullmatch(scope["path"])
        await (self._open_app if is_public else self._app)(scope, receive, send)

"""Putting the application together, and serving it."""

import socket
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from typing import Any
from urllib.parse import quote

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from puzzle.engine.errors import UserError
from puzzle.engine.limits import MAX_SUBMITTED_BYTES
from puzzle.formats.pack import Pack
from puzzle.leaderboard.daily_maker import DailyMaker
from puzzle.leaderboard.help_queue import HelpQueue
from puzzle.leaderboard.rate_limits import RateLimiter
from puzzle.leaderboard.service import Leaderboard
from puzzle.leaderboard.storage import catalog, listings, scheduling
from puzzle.leaderboard.storage.database import UNAVAILABLE, Database, unavailable
from puzzle.protocol.errors import MovedError, RefusedError, not_found
from puzzle.server import api, contest_api, daily_api, feedback_api, help_api
from puzzle.server.metrics import Metrics
from puzzle.server.middleware import LimitsMiddleware
from puzzle.server.observing import ObservingMiddleware
from puzzle.server.other_origins import OtherOriginsMiddleware
from puzzle.server.request_log import RequestLog
from puzzle.site import (
    account_pages,
    contest_pages,
    daily_pages,
    home_screen,
    level_pages,
    offline,
    pack_pages,
    pictures,
    report_pages,
    static_routes,
)
from puzzle.site.responses import refusal_response
from puzzle.together.server import routes as sharing
from puzzle.together.server.rooms import Rooms

_SITE = (
    pack_pages,
    level_pages,
    contest_pages,
    daily_pages,
    account_pages,
    report_pages,
    pictures,
    static_routes,
    offline,
    home_screen,
)
ROUTERS = [part.router for part in (api, contest_api, daily_api, feedback_api, help_api, *_SITE, sharing)]


def create_app(
    database: Database,
    packs: Mapping[str, Pack | None],
    rate_limiter: RateLimiter,
    *,
    hides_solutions: bool = False,
    makes_daily_levels: bool = False,
    looks: Mapping[str, str] | None = None,
    log: RequestLog | None = None,
    metrics: Metrics | None = None,
) -> FastAPI:
    """Stores the packs, and returns the application. A pack that is None is served as it was last stored."""
    database.migrate()
    served = {**packs, catalog.COMMUNITY: Pack("Community levels")}
    with database.writing(alone=True) as connection:
        for name, pack in served.items():
            if scheduling.has_contest(connection, name):
                raise UserError(f"there is a contest named {name}, so no pack can be served under that name")
            if pack:
                listings.store_own_pack(connection, name, pack)
    database.set_deadlines()
    leaderboard = Leaderboard(database, list(served), rate_limiter, hides_solutions, looks=dict(looks or {}))
    rooms = Rooms(database)
    # Only bundled levels have a look, and only their solutions are public.
    pars = (entry.par for pack in packs.values() if pack for entry in pack.entries)
    help_queue = HelpQueue(
        {par.level.id: par.solution for par in pars if par and par.level.id in leaderboard.looks}
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with (
            DailyMaker(database).running() if makes_daily_levels else nullcontext(),
            log.running() if log else nullcontext(),
        ):
            async with rooms.running():
                yield
        help_queue.close()
        leaderboard.verifier.close()
        database.close()

    # The stock documentation pages load scripts from elsewhere, so only /openapi.json is served.
    app = FastAPI(title="Pushback leaderboard", version="1", docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.leaderboard, app.state.rooms, app.state.help_queue = leaderboard, rooms, help_queue

    @app.get("/healthz")
    def health() -> dict[str, str]:
        """Fails when this process cannot reach its database, so that a proxy can route round it."""
        with database.reading() as connection:
            connection.exec_driver_sql("SELECT 1")
        return {"status": "ok"}

    for router in ROUTERS:
        app.include_router(router)
    app.add_middleware(LimitsMiddleware, rate_limiter=rate_limiter)
    app.add_middleware(OtherOriginsMiddleware)
    if observers := [each for each in (log, metrics) if each]:
        routes = [route for router in (*ROUTERS, app.router) for route in router.routes]
        app.add_middleware(ObservingMiddleware, routes=routes, observers=observers)
    for kind in (RefusedError, RequestValidationError, HTTPException, *UNAVAILABLE):
        app.add_exception_handler(kind, _answer_error)
    return app


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    # asyncio does not set this on a socket that it is handed, and each answer would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: FastAPI, listener: socket.socket, trusted_proxies: Sequence[str]) -> None:
    uvicorn.Server(configuration(app, trusted_proxies)).run([listener])


def configuration(app: FastAPI, trusted_proxies: Sequence[str] = (), **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_level="warning",
        proxy_headers=bool(trusted_proxies),  # left to itself, uvicorn believes any client on loopback
        forwarded_allow_ips=list(trusted_proxies),
        timeout_graceful_shutdown=10,
        ws="websockets-sansio",
        ws_max_size=MAX_SUBMITTED_BYTES,  # above a message's limit, so that a near miss is told the cause
        ws_ping_timeout=300,  # on a slow link, a ping waits behind a large edit
        ws_per_message_deflate=False,  # or one small packet could unpack into hundreds of messages that size
        **options,
    )


async def _answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, MovedError) and request.method == "GET" and error.old_id in request.url.path:
        return _lead_on(request, error)
    if isinstance(error, RefusedError):
        refusal = error
    elif isinstance(error, RequestValidationError) and not request.url.path.startswith("/api/"):
        return _answer_bad_address(request, error)
    elif isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])
        refusal = RefusedError(422, "invalid_request", "; ".join(faults))
    elif isinstance(error, HTTPException):
        is_unknown_path = error.status_code == 404
        code = "not_found" if is_unknown_path else "invalid_request"
        refusal = RefusedError(error.status_code, code, error.detail)
        response = refusal_response(request, refusal, is_unknown_path=is_unknown_path)
        response.headers.update(error.headers or {})
        return response
    else:
        refusal = unavailable(error)
    return refusal_response(request, refusal)


def _lead_on(request: Request, moved: MovedError) -> Response:
    """Redirects to the same page of an edited level. Not for good, since the edit may be taken back."""
    response = refusal_response(request, moved)
    response.status_code = 307
    path = quote(request.url.path.replace(moved.old_id, moved.new_id))
    response.headers["location"] = f"{path}?{request.url.query}".removesuffix("?")
    return response


def _answer_bad_address(request: Request, error: RequestValidationError) -> Response:
    """Returns the page for an address that failed validation. The validator's own words are for programs."""
    faults = error.errors()
    if any(fault["loc"][0] == "path" for fault in faults):
        return refusal_response(request, not_found("page"), is_unknown_path=True)
    name = faults[0]["loc"][-1]
    problem = f"lacks a {name}" if faults[0]["type"] == "missing" else f"has no valid {name}"
    if name == "page":
        problem = "has no valid page number"
    return refusal_response(request, RefusedError(422, "invalid_request", f"this address {problem}"))

"""The routes under /api/v1."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from fastapi.routing import APIRoute
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.service import LeaderboardDep, leaderboard_of
from puzzle.leaderboard.storage import accounts, catalog, contest_standings, contests, rankings
from puzzle.protocol import json_values, shapes
from puzzle.protocol.errors import RefusedError, unknown_token
from puzzle.server import downloads

Limit = Annotated[int, Query(ge=1, le=1000)]
Offset = Annotated[int, Query(ge=0, le=1_000_000_000)]

_SMALL_BYTES = 16 << 10
_bearer = HTTPBearer(auto_error=False)
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


async def _token(bearer: _Bearer) -> str:
    if bearer is None:
        raise unknown_token()
    return bearer.credentials


def _asker(bearer: _Bearer, leaderboard: LeaderboardDep) -> accounts.Player | None:
    if bearer:
        with leaderboard.database.reading() as connection, suppress(RefusedError):
            return accounts.by_token(connection, bearer.credentials)
    return None


Token = Annotated[str, Depends(_token)]
Asker = Annotated[accounts.Player | None, Depends(_asker)]
"""The token's player, on a route that anyone may read."""


class _CheckedRoute(APIRoute):
    """Checks the token and the number of values first. FastAPI parses a body before any dependency runs."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        takes_token = any(dependency.call is _token for dependency in self.dependant.dependencies)
        takes_pack = shapes.NewPack in self.endpoint.__annotations__.values()
        # `submit` starts by reading the token, and a small body costs less to parse than reading it twice.
        takes_solution = shapes.Submission in self.endpoint.__annotations__.values()
        most_values = json_values.MOST_VALUES_IN_A_PACK if takes_pack else json_values.MOST_VALUES

        async def require_token(request: Request) -> None:
            if takes_token:
                leaderboard = await leaderboard_of(request)
                await run_in_threadpool(leaderboard.require_token, await _token(await _bearer(request)))

        async def check_and_handle(request: Request) -> Response:
            body = await request.body()
            if not (takes_solution and len(body) <= _SMALL_BYTES):
                await require_token(request)
            try:
                json_values.require_few_values(body, most_values)
                return await handle(request)
            except (RefusedError, RequestValidationError, HTTPException):
                await require_token(request)  # a wrong token is the first thing to tell
                raise

        return check_and_handle if self.body_field else handle


def new_router() -> APIRouter:
    problem = {"model": shapes.Problem, "description": "Refused"}
    responses: dict[int | str, dict[str, Any]] = {422: problem, "4XX": problem, 503: problem}
    return APIRouter(prefix="/api/v1", route_class=_CheckedRoute, responses=responses)


router = new_router()


@router.post("/levels/{id}/solutions")
async def submit_solution(
    id: str, body: shapes.Submission, token: Token, leaderboard: LeaderboardDep
) -> shapes.Receipt:
    """Replays the solution, and takes every count from that replay. Sending it again changes nothing."""
    # FastAPI would go to a thread twice for a plain function: to call it, and to check its answer.
    return await run_in_threadpool(leaderboard.submit, token, id, body.solution)


@router.post("/players", status_code=201)
def register(body: shapes.NewPlayer, leaderboard: LeaderboardDep) -> shapes.Account:
    return shapes.Account(*leaderboard.register(body.name, body.token))


@router.get("/me")
def get_identity(token: Token, leaderboard: LeaderboardDep) -> shapes.Identity:
    with leaderboard.database.reading() as connection:
        player = accounts.by_token(connection, token)
        return shapes.Identity(player.name, accounts.names_before(connection, player.id))


@router.post("/levels", status_code=201)
def publish_level(body: shapes.NewLevel, token: Token, leaderboard: LeaderboardDep) -> shapes.PublishedLevel:
    """Adds a level to the community pack, if the solution solves it."""
    return shapes.PublishedLevel(id=leaderboard.publish(token, body))


@router.post("/packs", status_code=201)
def publish_pack(body: shapes.NewPack, token: Token, leaderboard: LeaderboardDep) -> shapes.Publication:
    """Publishes a pack, if every solution solves its level. Sending the same `name` again updates it."""
    return leaderboard.publish_pack(token, body)


@router.post("/packs/{name:path}/withdraw")
def withdraw_pack(name: str, token: Token, leaderboard: LeaderboardDep) -> shapes.Name:
    """Hides the token's own pack until it is published again. `name` may be the publisher's key for it."""
    return shapes.Name(name=leaderboard.withdraw_pack(token, name))


@router.get("/levels/{id}/ranking")
def get_ranking(
    id: str,
    leaderboard: LeaderboardDep,
    by: Metric = Metric.MOVES,
    limit: Limit = 50,
    offset: Offset = 0,
    player: str = "",
) -> shapes.Ranking:
    """One row a player. The earlier submission wins a tie."""
    own = None
    with leaderboard.database.reading(snapshot=True) as connection:
        catalog.level(connection, leaderboard.packs, id)
        total, entries = rankings.ranking(connection, id, by, limit, offset)
        if player:
            with suppress(RefusedError):
                own = rankings.place_of(connection, id, by, accounts.by_name(connection, player).id)
        return shapes.Ranking(total, entries, own, leaderboard.is_secret(connection, id))


@router.get("/levels/{id}")
def get_level(id: str, leaderboard: LeaderboardDep, pack: str = "") -> shapes.LevelDetail:
    """The level as `pack` lists it, if that holds it."""
    with leaderboard.database.reading() as connection:
        level = catalog.level(connection, leaderboard.packs, id, pack)
    return replace(level, par=None) if leaderboard.hides_solutions else level


@router.get("/levels/{id}/level.sok", response_class=PlainTextResponse)
def download_level(id: str, leaderboard: LeaderboardDep, pack: str = "") -> Response:
    """The level alone as a pack, with its title, author and tip."""
    with leaderboard.database.reading() as connection:
        return downloads.level_file(catalog.level(connection, leaderboard.packs, id, pack))


@router.get("/packs")
def list_packs(leaderboard: LeaderboardDep) -> list[shapes.PackSummary]:
    with leaderboard.database.reading() as connection:
        return leaderboard.listed_packs(connection)


@router.get("/published")
def list_published_packs(
    leaderboard: LeaderboardDep,
    search: str = "",
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Offset = 0,
) -> shapes.Published:
    """The published packs and lone levels that hold every word of `search`, newest first."""
    with leaderboard.database.reading(snapshot=True) as connection:
        return leaderboard.published(connection, search, limit, offset)


@router.get("/packs/{name}")
def get_pack(
    name: str,
    leaderboard: LeaderboardDep,
    limit: Annotated[int, Query(ge=1, le=5000)] = 5000,
    offset: Offset = 0,
) -> shapes.PackDetail:
    with leaderboard.database.reading() as connection:
        pack = catalog.pack(connection, leaderboard.packs, name)
        levels = catalog.levels_of(connection, name, limit, offset)
    shown = [replace(level, par=None) for level in levels] if leaderboard.hides_solutions else levels
    return shapes.PackDetail(
        name, pack.title, pack.author, pack.description, pack.publisher, pack.levels, shown
    )


@router.get("/packs/{name}/levels.sok", response_class=PlainTextResponse)
def download_pack(name: str, leaderboard: LeaderboardDep, offset: Offset = 0) -> Response:
    """The pack's boards, titles, authors and tips. Never a solution."""
    with leaderboard.database.reading(snapshot=True) as connection:
        return downloads.pack_file(connection, catalog.pack(connection, leaderboard.packs, name), offset)


@router.get("/packs/{name}/standings")
def get_standings(
    name: str, leaderboard: LeaderboardDep, limit: Limit = 50, offset: Offset = 0
) -> shapes.Standings:
    """Players by most levels solved, then fewest moves in all, then earliest. A contest has its own."""
    with leaderboard.database.reading(snapshot=True) as connection:
        catalog.pack(connection, leaderboard.packs, name)
        if contest := contests.find(connection, name):
            page = contest_standings.standings(connection, contest, limit, offset)
            return shapes.Standings(page.total, list(page.entries))
        return shapes.Standings(*rankings.pack_standings(connection, name, limit, offset))


@router.get("/solutions/{solution_id}")
def get_solution(solution_id: int, leaderboard: LeaderboardDep, asker: Asker) -> shapes.Solution:
    """While its level is in an open contest, only its own player's token gets it."""
    return leaderboard.solution(solution_id, asker)[0]

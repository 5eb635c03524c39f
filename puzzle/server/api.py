"""The routes under /api/v1."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.routing import APIRoute
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.publication import SentLevel, SentPack
from puzzle.leaderboard.service import LeaderboardDep, leaderboard_of
from puzzle.leaderboard.storage import accounts, catalog, publishing, rankings
from puzzle.protocol import json_values
from puzzle.protocol import shapes as models
from puzzle.protocol.errors import RefusedError, not_found, unknown_token
from puzzle.server import downloads

Limit = Annotated[int, Query(ge=1, le=1000)]
Offset = Annotated[int, Query(ge=0, le=1_000_000_000)]

_bearer = HTTPBearer(auto_error=False)


async def _token(bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    if bearer is None:
        raise unknown_token()
    return bearer.credentials


Token = Annotated[str, Depends(_token)]


class _CheckedRoute(APIRoute):
    """Checks the token and the number of values first. FastAPI parses a body before any dependency runs."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        takes_token = any(dependency.call is _token for dependency in self.dependant.dependencies)
        takes_pack = models.NewPack in self.endpoint.__annotations__.values()
        most_values = json_values.MOST_VALUES_IN_A_PACK if takes_pack else json_values.MOST_VALUES

        async def check_and_handle(request: Request) -> Response:
            if takes_token:
                leaderboard = await leaderboard_of(request)
                await run_in_threadpool(leaderboard.require_token, await _token(await _bearer(request)))
            json_values.require_few_values(await request.body(), most_values)
            return await handle(request)

        return check_and_handle if self.body_field else handle


_PROBLEM = {"model": models.Problem, "description": "Refused"}
router = APIRouter(
    prefix="/api/v1", route_class=_CheckedRoute, responses={422: _PROBLEM, "4XX": _PROBLEM, 503: _PROBLEM}
)


@router.post("/levels/{id}/solutions")
def submit_solution(
    id: str, body: models.Submission, token: Token, leaderboard: LeaderboardDep
) -> models.Receipt:
    """Replays the solution, and takes every count from that replay. Sending it again changes nothing."""
    return models.Receipt.model_validate(leaderboard.submit(token, id, body.solution)._asdict())


@router.post("/players", status_code=201)
def register(body: models.NewPlayer, leaderboard: LeaderboardDep) -> models.Account:
    name, token = leaderboard.register(body.name, body.token)
    return models.Account(name=name, token=token)


@router.get("/me")
def get_identity(token: Token, leaderboard: LeaderboardDep) -> models.Identity:
    with leaderboard.database.reading() as connection:
        return models.Identity(name=accounts.by_token(connection, token).name)


@router.get("/me/packs/{name}")
def get_own_pack(name: str, token: Token, leaderboard: LeaderboardDep) -> models.PackName:
    """The server's name for the token's own pack, given the `name` that it was sent under."""
    with leaderboard.database.reading() as connection:
        if found := publishing.by_key(connection, name, accounts.by_token(connection, token)):
            return models.PackName(name=found.name)
    raise not_found("pack")


@router.post("/levels", status_code=201)
def publish_level(body: models.NewLevel, token: Token, leaderboard: LeaderboardDep) -> models.Published:
    """Adds a level to the community pack, if the solution solves it."""
    return models.Published(id=leaderboard.publish(token, body.title, body.board, body.solution))


@router.post("/packs", status_code=201)
def publish_pack(body: models.NewPack, token: Token, leaderboard: LeaderboardDep) -> models.PublishedPack:
    """Publishes a pack, if every solution solves its level. Sending the same `name` again updates it."""
    levels = [
        SentLevel(level.title, level.author, level.tip, "\n".join(level.board), level.solution)
        for level in body.levels
    ]
    sent = SentPack(
        body.name, body.title, body.author, body.description, levels, body.source or "", body.replace
    )
    return models.PublishedPack(**leaderboard.publish_pack(token, sent)._asdict())


@router.post("/packs/{name:path}/withdraw")
def withdraw_pack(name: str, token: Token, leaderboard: LeaderboardDep) -> models.PackName:
    """Hides the token's own pack until it is published again. `name` may be the publisher's key for it."""
    return models.PackName(name=leaderboard.withdraw_pack(token, name))


@router.get("/levels/{id}/ranking")
def get_ranking(
    id: str,
    leaderboard: LeaderboardDep,
    by: Metric = Metric.MOVES,
    limit: Limit = 50,
    offset: Offset = 0,
    player: str = "",
) -> models.Ranking:
    """One row a player. The earlier submission wins a tie."""
    own = None
    with leaderboard.database.reading(snapshot=True) as connection:
        catalog.level(connection, leaderboard.packs, id)
        total, entries = rankings.ranking(connection, id, by, limit, offset)
        if player:
            with suppress(RefusedError):
                own = rankings.place_of(connection, id, by, accounts.by_name(connection, player).id)
    return models.Ranking(
        total=total,
        entries=[models.RankingEntry(**entry._asdict()) for entry in entries],
        player_entry=models.RankingEntry(**own._asdict()) if own else None,
        hides_solutions=leaderboard.hides_solutions,
    )


@router.get("/levels/{id}")
def get_level(id: str, leaderboard: LeaderboardDep, pack: str = "") -> models.LevelDetail:
    """The level as `pack` lists it, if that holds it."""
    with leaderboard.database.reading() as connection:
        level = catalog.level(connection, leaderboard.packs, id, pack)
    par = None if leaderboard.is_contest else level.par
    return models.LevelDetail(**{**level._asdict(), "board": level.board.split("\n"), "par": par})


@router.get("/levels/{id}/level.sok", response_class=PlainTextResponse)
def download_level(id: str, leaderboard: LeaderboardDep, pack: str = "") -> Response:
    """The level alone as a pack, with its title, author and tip."""
    with leaderboard.database.reading() as connection:
        return downloads.level_file(catalog.level(connection, leaderboard.packs, id, pack))


@router.get("/packs")
def list_packs(leaderboard: LeaderboardDep) -> list[models.PackSummary]:
    with leaderboard.database.reading() as connection:
        return [models.PackSummary(**pack) for pack in leaderboard.listed_packs(connection)]


@router.get("/published")
def list_published_packs(
    leaderboard: LeaderboardDep,
    search: str = "",
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Offset = 0,
) -> models.PublishedPacks:
    """The published packs and lone levels that hold every word of `search`, newest first."""
    with leaderboard.database.reading(snapshot=True) as connection:
        return models.PublishedPacks.model_validate(
            leaderboard.published(connection, search, limit, offset)._asdict()
        )


@router.get("/packs/{name}")
def get_pack(
    name: str,
    leaderboard: LeaderboardDep,
    limit: Annotated[int, Query(ge=1, le=5000)] = 5000,
    offset: Offset = 0,
) -> models.PackDetail:
    with leaderboard.database.reading() as connection:
        pack = catalog.pack(connection, leaderboard.packs, name)
        levels = catalog.levels_of(connection, name, limit, offset)
    shown = [{**level, "par": None if leaderboard.is_contest else level["par"]} for level in levels]
    return models.PackDetail.model_validate({**pack, "total": pack["levels"], "levels": shown})


@router.get("/packs/{name}/levels.sok", response_class=PlainTextResponse)
def download_pack(name: str, leaderboard: LeaderboardDep, offset: Offset = 0) -> Response:
    """The pack's boards, titles, authors and tips. Never a solution."""
    with leaderboard.database.reading(snapshot=True) as connection:
        return downloads.pack_file(connection, catalog.pack(connection, leaderboard.packs, name), offset)


@router.get("/packs/{name}/standings")
def get_standings(
    name: str, leaderboard: LeaderboardDep, limit: Limit = 50, offset: Offset = 0
) -> models.Standings:
    """Players by most levels solved, then fewest moves in all, then earliest."""
    with leaderboard.database.reading(snapshot=True) as connection:
        catalog.pack(connection, leaderboard.packs, name)
        total, entries = rankings.pack_standings(connection, name, limit, offset)
    return models.Standings(
        total=total, entries=[models.StandingsEntry(**entry._asdict()) for entry in entries]
    )


@router.get("/solutions/{solution_id}")
def get_solution(solution_id: int, leaderboard: LeaderboardDep) -> models.Solution:
    row, _ = leaderboard.solution(solution_id)
    return models.Solution.model_validate({**row, "solution_id": solution_id})

"""The routes under /api/v1."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.errors import RefusedError, not_found, unknown_token
from puzzle.leaderboard.storage import accounts, catalog, rankings
from puzzle.leaderboard.web import models
from puzzle.leaderboard.web.bodies import require_few_values
from puzzle.leaderboard.web.rate_limits import network_of
from puzzle.leaderboard.web.service import LeaderboardDep, leaderboard_of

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

        async def check_and_handle(request: Request) -> Response:
            if takes_token:
                leaderboard = await leaderboard_of(request)
                await run_in_threadpool(leaderboard.require_token, await _token(await _bearer(request)))
            require_few_values(await request.body())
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
def register(body: models.NewPlayer, request: Request, leaderboard: LeaderboardDep) -> models.Account:
    name, token = leaderboard.register(body.name, network_of(request.client))
    return models.Account(name=name, token=token)


@router.post("/levels", status_code=201)
def publish_level(body: models.NewLevel, token: Token, leaderboard: LeaderboardDep) -> models.Published:
    """Adds a level to the community pack, if the solution solves it."""
    return models.Published(id=leaderboard.publish(token, body.title, body.board, body.solution))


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
def get_level(id: str, leaderboard: LeaderboardDep) -> models.LevelDetail:
    with leaderboard.database.reading() as connection:
        level = catalog.level(connection, leaderboard.packs, id)
    return models.LevelDetail(**{**level._asdict(), "board": level.board.split("\n")})


@router.get("/packs")
def list_packs(leaderboard: LeaderboardDep) -> list[models.PackSummary]:
    with leaderboard.database.reading() as connection:
        return [
            models.PackSummary(**pack) for pack in catalog.packs_with_levels(connection, leaderboard.packs)
        ]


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
    return models.PackDetail.model_validate(
        {**pack, "total": pack["levels"], "levels": list(map(dict, levels))}
    )


@router.get("/packs/{name}/standings")
def get_standings(
    name: str, leaderboard: LeaderboardDep, limit: Limit = 50, offset: Offset = 0
) -> models.Standings:
    """Players by most levels solved, then fewest moves in all, then earliest."""
    if name not in leaderboard.packs:
        raise not_found("pack")
    with leaderboard.database.reading(snapshot=True) as connection:
        total, entries = rankings.pack_standings(connection, name, limit, offset)
    return models.Standings(
        total=total, entries=[models.StandingsEntry(**entry._asdict()) for entry in entries]
    )


@router.get("/solutions/{solution_id}")
def get_solution(solution_id: int, leaderboard: LeaderboardDep) -> models.Solution:
    row, _ = leaderboard.solution(solution_id)
    return models.Solution.model_validate({**row, "solution_id": solution_id})

"""The pages. Forms carry the token themselves, so there are no cookies and nothing to forge."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from puzzle.engine.level import Level
from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.storage import accounts, catalog, closed_features, rankings
from puzzle.leaderboard.web.bodies import read_form
from puzzle.leaderboard.web.rate_limits import network_of
from puzzle.leaderboard.web.responses import html
from puzzle.leaderboard.web.service import Leaderboard, LeaderboardDep
from puzzle.render import thumbnails

router = APIRouter(include_in_schema=False)

PAGE_SIZE = 48
Page = Annotated[int, Query(ge=1, le=10_000_000)]
Form = Annotated[dict[str, str], Depends(read_form)]
_PREVIEWS = 4
_LONGEST_REFILL = 200_000


@router.get("/")
def home(leaderboard: LeaderboardDep) -> Response:
    with leaderboard.database.reading() as connection:
        packs = catalog.packs_with_levels(connection, leaderboard.packs)
        previews = [catalog.levels_of(connection, pack["name"], _PREVIEWS) for pack in packs]
    return html("home", packs=list(zip(packs, previews, strict=True)))


@router.get("/packs/{name}")
def pack(name: str, leaderboard: LeaderboardDep, page: Page = 1) -> Response:
    with leaderboard.database.reading() as connection:
        found = catalog.pack(connection, leaderboard.packs, name)
        levels = catalog.levels_of(connection, name, *_window(page))
    return html("pack", pack=found, levels=levels, **_pager(page, found["levels"]))


@router.get("/packs/{name}/standings")
def standings(name: str, leaderboard: LeaderboardDep, page: Page = 1) -> Response:
    with leaderboard.database.reading() as connection:
        found = catalog.pack(connection, leaderboard.packs, name)
        total, entries = rankings.pack_standings(connection, name, *_window(page))
    return html("standings", pack=found, entries=entries, **_pager(page, total))


@router.get("/levels/{level_id}")
def level(level_id: str, leaderboard: LeaderboardDep, page: Page = 1) -> Response:
    return _level_page(leaderboard, level_id, page)


@router.post("/levels/{level_id}")
def submit(level_id: str, leaderboard: LeaderboardDep, form: Form) -> Response:
    token, solution = form.get("token", ""), form.get("solution", "")
    try:
        receipt = leaderboard.submit(token, level_id, solution)
    except RefusedError as refusal:
        return _level_page(leaderboard, level_id, 1, refusal, **_refill(token=token, solution=solution))
    return _level_page(leaderboard, level_id, 1, receipt=receipt, **_refill(token=token))


@router.get("/player")
def player(name: str, leaderboard: LeaderboardDep, page: Page = 1) -> Response:
    """Shows a player's solutions. The name is in the query, since it may hold a slash or be two dots."""
    with leaderboard.database.reading() as connection:
        found = accounts.by_name(connection, name)
        rows = rankings.solved_by(connection, leaderboard.packs, found.id, PAGE_SIZE + 1, _window(page)[1])
    pager = _pager(page, _window(page)[1] + len(rows))
    return html("player", player=found, rows=rows[:PAGE_SIZE], hidden=leaderboard.hides_solutions, **pager)


@router.get("/solutions/{solution_id}")
def replay(solution_id: int, leaderboard: LeaderboardDep) -> Response:
    solution, listed = leaderboard.solution(solution_id)
    start = Level.from_text(listed.board)
    position = {
        "width": start.width,
        "player": start.player,
        "boxes": sorted(start.boxes),
        "goals": sorted(start.goals),
    }
    return html("replay", solution=solution, level=listed, position=position)


@router.get("/join")
def join_form() -> Response:
    return html("join")


@router.post("/join")
def join(request: Request, leaderboard: LeaderboardDep, form: Form) -> Response:
    name = form.get("name", "")
    try:
        shown_name, token = leaderboard.register(name, network_of(request.client))
    except RefusedError as refusal:
        return html("join", refusal=refusal, **_refill(name=name))
    return html("join", name=shown_name, token=token)


@router.get("/levels/{level_id}/thumbnail.png")
def thumbnail(level_id: str, leaderboard: LeaderboardDep) -> Response:
    return _picture_of(leaderboard, level_id, thumbnails.thumbnail_png)


@router.get("/levels/{level_id}/empty.png")
def empty_board(level_id: str, leaderboard: LeaderboardDep) -> Response:
    return _picture_of(leaderboard, level_id, thumbnails.empty_board_png)


@router.get("/pieces.png")
def pieces() -> Response:
    return _png(thumbnails.pieces_png())


def _level_page(
    leaderboard: Leaderboard, level_id: str, page: int, refusal: RefusedError | None = None, **form: object
) -> Response:
    with leaderboard.database.reading() as connection:
        listed = catalog.level(connection, leaderboard.packs, level_id)
        both = {metric: rankings.ranking(connection, level_id, metric, *_window(page)) for metric in Metric}
        return html(
            "level",
            refusal=refusal,
            level=listed,
            pack=catalog.pack(connection, leaderboard.packs, listed.pack),
            rankings={metric: entries for metric, (_, entries) in both.items()},
            hidden=leaderboard.hides_solutions,
            is_open=closed_features.is_open(connection, Feature.SUBMISSIONS),
            **_pager(page, both[Metric.MOVES][0]),
            **form,
        )


def _refill(**fields: str) -> dict[str, Any]:
    """Returns the fields that are short enough to send back. Escaping can make one five times as long."""
    return {name: text for name, text in fields.items() if len(text) <= _LONGEST_REFILL}


def _window(page: int) -> tuple[int, int]:
    return PAGE_SIZE, (page - 1) * PAGE_SIZE


def _pager(page: int, total: int) -> dict[str, int]:
    return {"page": page, "has_more": page * PAGE_SIZE < total}


def _picture_of(leaderboard: Leaderboard, level_id: str, draw: Callable[[Level], bytes]) -> Response:
    with leaderboard.database.reading() as connection:
        board = catalog.level(connection, leaderboard.packs, level_id).board
    return _png(_drawn(draw, board))


@lru_cache(maxsize=1024)
def _drawn(draw: Callable[[Level], bytes], board: str) -> bytes:
    return draw(Level.from_text(board))


def _png(data: bytes) -> Response:
    return Response(data, media_type="image/png", headers={"Cache-Control": "public, max-age=86400"})

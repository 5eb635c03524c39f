"""The pages of contests and seasons, and the contests' feed."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from puzzle.leaderboard import clock
from puzzle.leaderboard.service import LeaderboardDep
from puzzle.leaderboard.storage import accounts, catalog, contest_standings, contests, seasons
from puzzle.protocol.shapes import Contest, ContestEntry, ContestStanding, ContestState
from puzzle.site.paging import PAGE_SIZE, PageNumber, Pages, window
from puzzle.site.rendering import rendered
from puzzle.site.visitors import VisitorDep

router = APIRouter(include_in_schema=False)

_WINNERS = 3


@router.get("/contests")
def all_contests(leaderboard: LeaderboardDep, visitor: VisitorDep, page: PageNumber = 1) -> Response:
    with leaderboard.database.reading(snapshot=True) as connection:
        listed = contests.listed(connection, *window(page))
    return visitor.page("contests", contests=listed.contests, pages=Pages(page, listed.total))


@router.get("/contests.atom")
def feed(request: Request, leaderboard: LeaderboardDep) -> Response:
    """Has an entry for each contest, whose id changes when it opens and when it closes."""
    with leaderboard.database.reading(snapshot=True) as connection:
        listed = contests.listed(connection, PAGE_SIZE, 0).contests
        entries = [(each, _winners(connection, each, 1)) for each in listed]
    times = [time for each in listed for time in (each.opens, each.closes) if time <= clock.now()]
    origin, updated = str(request.base_url).rstrip("/"), max(times, default=clock.now())
    text = rendered("feed.xml", entries=entries, origin=origin, updated=updated)
    return Response(text, media_type="application/atom+xml; charset=utf-8")


@router.get("/contests/{name}")
def contest(name: str, leaderboard: LeaderboardDep, visitor: VisitorDep, page: PageNumber = 1) -> Response:
    with leaderboard.database.reading(snapshot=True) as connection:
        found = contests.contest(connection, name)
        has_opened = found.state is not ContestState.COMING
        entries = contest_standings.standings(connection, found, *window(page)).entries
        player = visitor.player
        if entries and player and (own := contest_standings.standing_of(connection, found, player)):
            entries = sorted({*entries, own})
        return visitor.page(
            "contest",
            contest=found,
            pack=catalog.pack(connection, leaderboard.packs, found.name) if has_opened else None,
            levels=catalog.levels_of(connection, found.name, PAGE_SIZE) if has_opened else [],
            own=_by_level(connection, found, player.id) if player else {},
            winners=[
                (each, _by_level(connection, found, accounts.by_name(connection, each.player).id))
                for each in _winners(connection, found, _WINNERS)
            ],
            entries=entries,
            pages=Pages(page, found.players),
        )


@router.get("/seasons/{name}")
def season(name: str, leaderboard: LeaderboardDep, visitor: VisitorDep, page: PageNumber = 1) -> Response:
    with leaderboard.database.reading(snapshot=True) as connection:
        standings = leaderboard.seasons.standings(connection, name, *window(page))
        listed = contests.listed(connection, 1000, 0, name).contests
    values = {"season": name, "rule": seasons.RULE, "entries": standings.entries, "contests": listed}
    return visitor.page("season", pages=Pages(page, standings.total), **values)


def _winners(connection: Connection, contest: Contest, count: int) -> list[ContestStanding]:
    is_over = contest.state is ContestState.CLOSED
    return contest_standings.standings(connection, contest, count, 0).entries if is_over else []


def _by_level(connection: Connection, contest: Contest, player_id: int) -> dict[str, ContestEntry]:
    return {each.level_id: each for each in contest_standings.entries_of(connection, contest, player_id)}

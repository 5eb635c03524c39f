"""Today's level, the level of any day, and the list of past days."""

from datetime import date

from fastapi import APIRouter, Response

from puzzle.leaderboard import clock, daily
from puzzle.leaderboard.service import LeaderboardDep
from puzzle.leaderboard.storage import days
from puzzle.protocol.errors import RefusedError
from puzzle.site import level_pages
from puzzle.site.paging import PageNumber, Pages, window
from puzzle.site.visitors import VisitorDep

router = APIRouter(include_in_schema=False)


@router.get("/daily")
def todays_level(leaderboard: LeaderboardDep, visitor: VisitorDep) -> Response:
    try:
        with leaderboard.database.reading(snapshot=True) as connection:
            level_id = daily.todays(connection, leaderboard, None).id
    except RefusedError as refusal:
        if refusal.code != daily.NOT_READY:
            raise
        # Not with its 503, which the service worker would take for a server that is down.
        response = visitor.page("daily_coming")
        response.headers["Refresh"] = str(refusal.retry_after)
        return response
    return level_pages.level(level_id, leaderboard, visitor)


@router.get("/daily/{day}")
def level_of_day(day: date, leaderboard: LeaderboardDep, visitor: VisitorDep) -> Response:
    with leaderboard.database.reading() as connection:
        daily.require_offered(connection, leaderboard)
        found = days.find(connection, day, None)
    if not found:
        cause = "opens at midnight UTC on that day" if day > clock.today() else "does not exist"
        raise RefusedError(404, "not_found", f"the level of {day} {cause}")
    return level_pages.level(found.id, leaderboard, visitor)


@router.get("/days")
def past_days(leaderboard: LeaderboardDep, visitor: VisitorDep, page: PageNumber = 1) -> Response:
    with leaderboard.database.reading(snapshot=True) as connection:
        daily.require_offered(connection, leaderboard)
        listed = days.listed(connection, visitor.player.id if visitor.player else None, *window(page))
    return visitor.page("days", days=listed.days, today=str(clock.today()), pages=Pages(page, listed.total))
